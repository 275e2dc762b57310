import { describe, expect, it } from 'vitest';
import { seededRandom } from '@/lib/domain/random';
import { readScan } from '@/lib/formats/scans/read-scan';
import { hasRealData, realData } from '@/lib/testing/optional';
import { decodeFrame, encodeFrame } from './frame-codec';

const same = (a: Int16Array, b: Int16Array) => a.length === b.length && a.every((value, n) => value === b[n]);
const extreme = (high: boolean) => (high ? 32767 : -32768);

describe('the stored frame', () => {
  const random = seededRandom(1);
  const patterns: Record<string, (i: number, j: number) => number> = {
    noise: () => random() * 65536,
    'extremes at random': () => extreme(random() < 0.5),
    'a chequerboard of extremes': (i, j) => extreme((i + j) % 2 === 0),
    'blocks of extremes': (i, j) => extreme(((i + 2) >> 2) % 2 === ((j + 2) >> 2) % 2),
    'wide blocks of extremes': (i, j) => extreme(((i + 4) >> 3) % 2 === ((j + 4) >> 3) % 2),
    'the lowest value': () => -32768,
    zero: () => 0,
    'every value': (i, j) => j * 256 + i,
  };

  it.each(Object.keys(patterns))('round-trips %s at odd, tiny and usual sizes', async (name) => {
    for (const [columns, rows] of [
      [1, 1],
      [1, 7],
      [7, 1],
      [2, 2],
      [3, 5],
      [65, 33],
      [256, 256],
      [513, 511],
    ]) {
      const hu = new Int16Array(columns * rows).map((_, n) =>
        patterns[name](n % columns, Math.floor(n / columns)),
      );
      expect(same(await decodeFrame(await encodeFrame(hu, columns, rows)), hu), `${columns} × ${rows}`).toBe(
        true,
      );
    }
  });

  it('declares signed 16-bit samples, by which the viewer chooses its array', async () => {
    const bytes = await encodeFrame(new Int16Array(4), 2, 2);
    expect([...bytes.subarray(0, 4), bytes[42]]).toEqual([0xff, 0x4f, 0xff, 0x51, 0x80 | 15]);
  });

  it('refuses a wrong size and a truncated frame', async () => {
    await expect(encodeFrame(new Int16Array(5), 2, 2)).rejects.toThrow('cannot hold');
    const bytes = await encodeFrame(
      new Int16Array(4096).map(() => random() * 999),
      64,
      64,
    );
    await expect(decodeFrame(bytes.subarray(0, -100))).rejects.toThrow('truncated');
  });

  it.runIf(hasRealData())('stores a real pair without loss in at most 45% of its size', async () => {
    for (const name of ['baseline.zip', 'followup.zip']) {
      const { grid, hu } = (await readScan(realData('liver-pair', name))).volume;
      const [columns, rows] = grid.size;
      let stored = 0;
      for (let at = 0; at < hu.length; at += columns * rows) {
        const slice = hu.subarray(at, at + columns * rows);
        const frame = await encodeFrame(slice, columns, rows);
        stored += frame.length;
        expect(same(await decodeFrame(frame), slice)).toBe(true);
      }
      expect(stored / hu.byteLength).toBeLessThanOrEqual(0.45);
    }
  });
});
