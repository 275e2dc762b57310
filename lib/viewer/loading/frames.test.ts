import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { ReadScan } from '@/lib/contracts/case-images';
import { indexToPatient, LPS_AXES } from '@/lib/domain/imaging/grid';
import { PADDING_HU } from '@/lib/domain/imaging/stack-slices';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import { PARALLEL_LOADS } from './background';
import { coarseGrid, coarseSlice, coarseStep } from './coarse';
import { frameLoader } from './frames';
import { ASKED_SLICES, NEAR_SLICES } from './scan-slices';

const LATENCY_MS = 10;

const scanOf = (framesUrl: string, size: Vec3, missingSlices: number[] = []) =>
  ({
    framesUrl,
    grid: { size, spacingMm: [0.5, 0.75, 2], originMm: [10, 20, 30], axes: LPS_AXES },
    facts: { missingSlices },
  }) as ReadScan;

/** A line on which slice k holds the value k. */
function line() {
  const asked: string[] = [];
  const broken = new Set<number | 'all'>();
  const open = frameLoader(async ({ framesUrl }, k) => {
    asked.push(`${framesUrl}${k}`);
    await new Promise((resolve) => setTimeout(resolve, LATENCY_MS));
    if (broken.has(k) || broken.has('all')) throw new Error('No connection.');
    return { hu: Int16Array.of(k), whole: Int16Array.of(k) };
  });
  return { asked, broken, open };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('slices load outward from the one on show, once each, and the next case waits for this one', async () => {
  const { asked, open } = line();
  const [shown, next] = [open(scanOf('a', [1, 1, 9])), open(scanOf('b', [1, 1, 9]))];
  shown.focus(4);
  next.fetchAhead(0, 2);
  await vi.advanceTimersByTimeAsync(100);
  expect(asked.join(' ')).toBe('a4 a3 a5 a2 a6 a1 a7 a0 a8 b0 b1 b2');
  expect(shown.loadedFraction).toBe(1);
});

test('a slice that is asked for does not wait for the background', async () => {
  const frames = line().open(scanOf('a', [1, 1, 300]));
  frames.focus(0);
  void frames.load(250);
  await vi.advanceTimersByTimeAsync(LATENCY_MS);
  expect(frames.peek(250)).toEqual(Int16Array.of(250));
});

test('a page takes over what was fetched ahead, and the last holder frees it', async () => {
  const { asked, open } = line();
  const scan = scanOf('a', [1, 1, 6]);
  const ahead = open(scan);
  ahead.fetchAhead(3, Infinity);
  await vi.advanceTimersByTimeAsync(100);
  const page = open(scan);
  ahead.close();
  ahead.close();
  page.focus(3);
  expect(await page.load(5)).toEqual(Int16Array.of(5));
  expect(asked).toHaveLength(6);
  page.close();
  expect([page.peek(5), open(scan).peek(5)]).toEqual([undefined, undefined]);
});

test('a failed slice is absent, holds up no other, and arrives when it can', async () => {
  const { broken, open } = line();
  const frames = open(scanOf('a', [1, 1, 20]));
  const arrived = vi.fn();
  frames.subscribe(arrived);
  broken.add(10);
  const refusal = expect(frames.load(10)).rejects.toThrow('No connection');
  frames.focus(10);
  await vi.advanceTimersByTimeAsync(200);
  await refusal;
  expect([frames.peek(10), frames.whole.peek(10), frames.loadedFraction]).toEqual([
    undefined,
    undefined,
    19 / 20,
  ]);
  broken.clear();
  await vi.advanceTimersByTimeAsync(3000);
  expect(arrived).toHaveBeenLastCalledWith(10);
  expect(frames.loadedFraction).toBe(1);
});

test('a server that is down is asked little, and loading resumes when it is back', async () => {
  const { asked, broken, open } = line();
  const frames = open(scanOf('a', [1, 1, 300]));
  broken.add('all');
  frames.focus(150);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(asked.length).toBeLessThan(12 * PARALLEL_LOADS);
  broken.clear();
  await vi.advanceTimersByTimeAsync(35_000);
  expect(frames.loadedFraction).toBe(1);
});

test('a slice that the source lacked is never fetched, and is padding in a copy of the volume', async () => {
  const { asked, open } = line();
  const frames = open(scanOf('a', [1, 1, 5], [2]));
  await expect(frames.load(2)).rejects.toThrow('lacks slice 3');
  const copying = frames.volume(new AbortController().signal, () => {});
  frames.focus(2);
  await vi.advanceTimersByTimeAsync(100);
  expect([...(await copying).hu]).toEqual([0, 1, PADDING_HU, 3, 4]);
  expect([asked.includes('a2'), frames.peek(2), frames.loadedFraction]).toEqual([false, undefined, 1]);
});

test('a 1024×1024×600 scan keeps all slices coarse, and originals only near the one on show', async () => {
  const frames = line().open(scanOf('a', [1024, 1024, 600]));
  const held = () => Array.from({ length: 600 }, (_, k) => k).filter((k) => frames.peek(k));
  for (let k = 300; k < 400; k++) void frames.load(k);
  for (const k of [300, 20, 599]) {
    frames.focus(k);
    await vi.advanceTimersByTimeAsync(5000);
    expect(held()).toEqual(expect.arrayContaining([k, k - 20]));
    expect(held().length).toBeLessThanOrEqual(2 * NEAR_SLICES + 1 + ASKED_SLICES);
  }
  expect([frames.whole.step, frames.whole.grid.size, frames.loadedFraction]).toEqual([2, [512, 512, 600], 1]);
  expect(frames.whole.peek(150)).toEqual(Int16Array.of(150));
  expect(coarseStep(scanOf('a', [512, 512, 1000]).grid)).toBe(1);
});

test.each([2, 3])('a voxel made of %i² holds the value at its own place', (step) => {
  const { grid } = scanOf('a', [12, 6, 1]);
  const ramp = ([x, y]: Vec3) => 16 * x - 32 * y;
  const sample = (on: typeof grid) =>
    Int16Array.from({ length: on.size[0] * on.size[1] }, (_, at) =>
      ramp(indexToPatient(on, [at % on.size[0], Math.floor(at / on.size[0]), 0])),
    );
  expect(coarseSlice(sample(grid), 12, 6, step)).toEqual(sample(coarseGrid(grid, step)));
});
