import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { numberedPhantom } from '@/lib/testing/cohort-files';
import { dicomFiles } from '@/lib/testing/write-dicom';
import { temporaryFolder } from '@/lib/testing/write-temporary';
import { pullStudy, readPacsConfig, searchPacs } from '.';
import { TAGS } from './query';

// Orthanc shows the ordinary path (imports/cohort/sources.test.ts). This stand-in has the faults that it lacks.
const IMAGES = Object.values(
  dicomFiles(numberedPhantom(1), { sliceTags: (k) => ({ SOPInstanceUID: `1.9.${k}` }) }),
);
const valued = (fields: Record<string, unknown>) =>
  Object.fromEntries(Object.entries(fields).map(([tag, value]) => [tag, { Value: [value] }]));
const multipart = (k: number) =>
  Buffer.concat([
    Buffer.from('--B\r\nContent-Type: application/dicom\r\n\r\n'),
    IMAGES[k],
    Buffer.from('\r\n--B--'),
  ]);

/** It lists three images a page. `fault` may answer a request in its place. */
async function standIn(
  fault: (url: URL, reply: ServerResponse) => unknown = () => false,
  count = IMAGES.length,
) {
  const asked: string[] = [];
  const server = createServer((request, reply) => {
    const url = new URL(request.url!, 'http://127.0.0.1');
    asked.push(url.pathname);
    reply.setHeader('content-type', 'multipart/related; type="application/dicom"; boundary=B');
    if (fault(url, reply)) return;
    const image = /instances\/1\.9\.(\d)$/.exec(url.pathname);
    if (image) return void reply.end(multipart(Number(image[1])));
    const offset = Number(url.searchParams.get('offset'));
    const instances = IMAGES.map((_, k) =>
      valued({ [TAGS.seriesUid]: '1.8', [TAGS.sopInstanceUid]: `1.9.${k}` }),
    );
    const study = valued({ [TAGS.studyUid]: '1.7', [TAGS.studyInstances]: count });
    reply.end(JSON.stringify(url.pathname === '/studies' ? [study] : instances.slice(offset, offset + 3)));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return {
    asked,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    authorization: 'Bearer secret',
  };
}

test('an exam is pulled whole through short pages and a reply that breaks off, and only once', async () => {
  let broken = false;
  const pacs = await standIn(
    (url, reply) =>
      url.pathname.endsWith('1.9.5') &&
      !broken &&
      (broken = true) &&
      reply.end(multipart(5).subarray(0, 700)),
  );
  const folder = temporaryFolder();
  await pullStudy(pacs, '1.7', folder);
  expect(readdirSync(folder).map((name) => readFileSync(path.join(folder, name)))).toEqual(
    IMAGES.map((image) => Buffer.from(image)),
  );
  pacs.asked.length = 0;
  await pullStudy(pacs, '1.7', folder);
  expect(pacs.asked.filter((resource) => resource.includes('/series/'))).toEqual([]);
});

test('an exam with a missing or a wrong image is refused', async () => {
  await expect(pullStudy(await standIn(undefined, 9), '1.7', temporaryFolder())).rejects.toThrow(
    /counts 9 images in this exam, but lists 8/,
  );
  const wrong = await standIn((url, reply) => url.pathname.endsWith('1.9.5') && reply.end(multipart(4)));
  await expect(pullStudy(wrong, '1.7', temporaryFolder())).rejects.toThrow(
    /another image than the one asked for\. The exam is incomplete/,
  );
});

test('a redirect to another server is not followed, and silence ends', async () => {
  const other = await standIn();
  const moved = await standIn((_, reply) => reply.writeHead(302, { location: `${other.url}/studies` }).end());
  await expect(searchPacs(moved, {})).rejects.toThrow(/redirected to another address/);
  expect(other.asked).toEqual([]);
  await expect(searchPacs({ ...(await standIn(() => true)), timeoutMs: 50 }, {})).rejects.toThrow(
    /was silent/,
  );
});

test('there is no PACS unless one is named, and its address holds no password', () => {
  expect(readPacsConfig({})).toBeNull();
  expect(() => readPacsConfig({ DELTAREAD_DICOMWEB_URL: 'https://a:b@pacs.invalid/' })).toThrow(
    /put the user and password in/,
  );
});
