import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { bertScore } from '@/lib/domain/encoders/bert-score';
import { available } from '@/lib/testing/optional';
import expected from './fixture/expected.json';
import { fetchEncoder } from './hub';
import { loadEncoder } from './load-encoder';
import { DEFAULT_ENCODER, encoderFrom } from './open-encoder';

const RATER = path.join(import.meta.dirname, 'fixture');

test("a checkpoint in BLEURT's shape rates pairs as transformers does, also where they are cut", async () => {
  const rater = await loadEncoder(RATER);
  const found = [];
  for (const [first, second] of expected.pairs) found.push(await rater.ratePair(first, second));
  expect(found.map(({ rating }) => rating)).toEqual(
    expected.ratings.map((rating) => expect.closeTo(rating, 4)),
  );
  expect([found[0].isTruncated, found.at(-1)!.isTruncated]).toEqual([false, true]);
  await expect(rater.encode('text')).rejects.toThrow(/no output last_hidden_state/);
  await expect(loadEncoder(RATER, { layer: 9 })).rejects.toThrow(/no layer 9/);
  await expect(loadEncoder(import.meta.dirname)).rejects.toThrow(
    /holds tokenizer.json, and onnx\/model.onnx/,
  );
});

const hasEncoder = await encoderFrom(DEFAULT_ENCODER).then(
  () => true,
  () => false,
);

describe.runIf(available(`${DEFAULT_ENCODER} from the hub`, hasEncoder))('BERTScore', () => {
  test.each([
    ['the last layer', undefined, expected.bertScores[6]],
    ['layer 4', 4, expected.bertScores[4].slice(0, 6)],
  ])('equals bert-score on %s', async (_, layer, scores) => {
    const encoder = await encoderFrom(DEFAULT_ENCODER, layer);
    for (const [at, wanted] of scores.slice(0, 7).entries()) {
      const [reference, prediction] = expected.pairs[at];
      expect(await bertScore(encoder, reference, prediction)).toEqual({
        precision: expect.closeTo(wanted.precision, 5),
        recall: expect.closeTo(wanted.recall, 5),
        f1: expect.closeTo(wanted.f1, 5),
        isTruncated: at === 6,
      });
    }
    expect(await bertScore(encoder, 'New ascites.', ' ')).toMatchObject({ f1: 0 });
  });
});

describe('fetching', () => {
  const asked: string[] = [];
  const hub = createServer(({ url = '' }, reply) => {
    asked.push(url);
    const [, repository, file] = /^\/test\/(\w+)\/resolve\/main\/(.+)$/.exec(url) ?? [];
    if (repository === 'absent' || !readdirSync(RATER).includes(file)) return reply.writeHead(404).end();
    const bytes = readFileSync(path.join(RATER, file));
    reply.writeHead(200, { 'content-length': bytes.length });
    if (repository === 'cut' && file === 'model.onnx')
      return reply.write(bytes.subarray(0, 100), () => reply.destroy());
    return reply.end(bytes);
  });
  const cache = mkdtempSync(path.join(tmpdir(), 'deltaread-encoders-'));
  const useHub = () => vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${(hub.address() as AddressInfo).port}`);
  beforeAll(() => once(hub.listen(0, '127.0.0.1'), 'listening'));
  afterEach(() => vi.unstubAllEnvs());
  afterAll(() => {
    hub.close();
    rmSync(cache, { recursive: true });
  });

  test('keeps nothing of a download that fails, and asks once for one that works', async () => {
    useHub();
    await expect(fetchEncoder('test/absent', cache)).rejects.toThrow(/no public repository test\/absent/);
    await expect(fetchEncoder('test/cut', cache)).rejects.toThrow(/could not be fetched/);
    await expect(fetchEncoder('../test', cache)).rejects.toThrow(/neither a folder nor a repository/);
    expect(readdirSync(cache)).toEqual([]);

    const rater = await loadEncoder(await fetchEncoder('test/whole', cache));
    expect((await rater.ratePair(expected.pairs[0][0], expected.pairs[0][1])).rating).toBeCloseTo(
      expected.ratings[0],
      4,
    );
    asked.length = 0;
    await fetchEncoder('test/whole', cache);
    vi.stubEnv('HF_HUB_OFFLINE', '1');
    await expect(fetchEncoder('test/other', cache)).rejects.toThrow(/HF_HUB_OFFLINE/);
    expect(asked).toEqual([]);
  });
});
