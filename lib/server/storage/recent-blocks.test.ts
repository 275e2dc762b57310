import { randomBytes } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { RecentBlocks } from './recent-blocks';

const MB = 2 ** 20;

test('any range is the blob’s own bytes, each block is asked for once, and a failure is not kept', async () => {
  const blob = randomBytes(2 * MB + 5);
  const readRange = vi.fn(async (_: string, start: number, end: number) => blob.subarray(start, end));
  const blocks = new RecentBlocks(readRange);
  readRange.mockRejectedValueOnce(new Error('away'));
  await expect(blocks.read('a', 0, 1, blob.length)).rejects.toThrow('away');

  const edges = [0, 1, MB - 1, MB, MB + 1, 2 * MB, blob.length];
  const ranges = edges.flatMap((start) => edges.filter((end) => end > start).map((end) => [start, end]));
  const read = await Promise.all(ranges.map(([start, end]) => blocks.read('a', start, end, blob.length)));
  expect(ranges.filter(([start, end], n) => !read[n].equals(blob.subarray(start, end)))).toEqual([]);
  expect(readRange.mock.calls.slice(1)).toEqual([
    ['a', 0, MB],
    ['a', MB, 2 * MB],
    ['a', 2 * MB, blob.length],
  ]);
});
