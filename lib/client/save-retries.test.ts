import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { expect, test, vi } from 'vitest';
import { readingApi, type ReadItem } from '@/lib/contracts/reading';
import { memoryStorage } from '@/lib/testing/memory-storage';
import { call } from './api';
import { HeldEdits } from './held-edits';
import { SaveQueue } from './save-queue';

const apiError = (code: string) => JSON.stringify({ error: { code, message: 'Try again.' } });

/** What a proxy or a server in trouble sends. */
const FAULTS: ((response: ServerResponse) => unknown)[] = [
  (response) => response.writeHead(502).end('<h1>Bad Gateway</h1>'),
  (response) => response.writeHead(503).end(),
  (response) => response.writeHead(503).end(apiError('unavailable')),
  (response) => response.writeHead(507).end(apiError('diskFull')),
  (response) => response.destroy(),
  (response) => response.writeHead(200).write('{"outcome":', () => response.destroy()),
];

test('the queue holds an edit through each fault, and sends the same edit again by itself', async () => {
  const received: unknown[] = [];
  const server = createServer(async (request, response) => {
    const fault = FAULTS[received.push(await json(request)) - 1];
    if (fault) fault(response);
    else response.end(JSON.stringify({ outcome: 'saved', revision: 1 }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const send = fetch;
  vi.spyOn(globalThis, 'fetch').mockImplementation((url, init) => send(origin + url, init));

  const held = new HeldEdits(memoryStorage(), 'reader');
  const queue = new SaveQueue(held, (edit) => call(readingApi.save, edit));
  const item = { id: 'item', response: null } as ReadItem;
  queue.edit('read', item, { kind: 'spatialvqa', answer: 'On the right.' });
  for (let tries = 0; tries < FAULTS.length; tries++) {
    await queue.flush();
    expect([queue.status, held.all().length]).toEqual(['held', 1]);
  }
  await vi.waitFor(() => expect(queue.status).toBe('saved'), 60_000);
  expect(received).toEqual(Array(FAULTS.length + 1).fill(received[0]));
  expect(held.all()).toEqual([]);
  server.close().closeAllConnections();
});
