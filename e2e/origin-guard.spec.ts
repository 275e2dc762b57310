import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, test } from '@playwright/test';
import { OriginGuard } from './support/origin-guard';

// Every other test relies on the guard to find nothing. These show that it would.
const servers: Server[] = [];
test.afterEach(() => servers.splice(0).forEach((server) => server.close().closeAllConnections()));

async function serve(answer: RequestListener): Promise<string> {
  const server = createServer(answer);
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** A page that asks `other` for something in each way that a page can, and from a worker and that worker's worker. */
function leakySite(other: string, policy?: string): Promise<string> {
  const scripts: Record<string, string> = {
    '/page.js': `fetch('/own'); fetch('${other}/fetch'); navigator.sendBeacon('${other}/beacon');
      new Worker('/worker.js'); new WebSocket('${other.replace('http', 'ws')}/socket');`,
    '/worker.js': `fetch('${other}/worker'); new Worker('/inner.js');`,
    '/inner.js': `fetch('${other}/inner');`,
  };
  return serve(({ url = '' }, response) => {
    if (policy) response.setHeader('content-security-policy', policy);
    response.setHeader('content-type', url in scripts ? 'text/javascript' : 'text/html');
    response.end(scripts[url] ?? `<img src="${other}/image"><script src="/page.js"></script>`);
  });
}

const WAYS = ['beacon', 'fetch', 'image', 'inner', 'socket', 'worker'];
const waysIn = ({ findings }: OriginGuard) =>
  WAYS.filter((way) => findings.some((finding) => new RegExp(`:\\d+/${way}\\b`).test(finding)));

test('the guard finds each request to another origin, unless the test allows that origin', async ({
  context,
}) => {
  const other = await serve((_, response) => response.end());
  const guard = new OriginGuard();
  guard.watch(context);
  await (await context.newPage()).goto(await leakySite(other));
  await expect.poll(() => waysIn(guard)).toEqual(WAYS);
  expect(guard.findings).toHaveLength(WAYS.length);
  guard.allow(other);
  expect(guard.findings).toEqual([]);
});

test('the guard finds what a content security policy stopped, even to an allowed origin', async ({
  context,
}) => {
  const arrived: unknown[] = [];
  const other = await serve(({ url }, response) => response.end(String(arrived.push(url))));
  const guard = new OriginGuard();
  guard.watch(context);
  guard.allow(other);
  await (await context.newPage()).goto(await leakySite(other, "default-src 'self'"));
  await expect.poll(() => waysIn(guard)).toEqual(WAYS);
  expect(arrived).toEqual([]);
});
