import { voxelCount, type Grid } from '@/lib/domain/imaging/grid';
import { seededRandom } from '@/lib/domain/random';
import type { Canvas } from './drawing/canvas';
import { spaced, type Point } from './drawing/curve';
import { Painter, STANDARD_FRAME } from './drawing/painter';

const LOWEST_HU = -1024;
const TILE = 64;

/** A fine, smooth texture with a standard deviation of 32, repeated from one small tile. */
export function tissueGrain(grid: Grid, seed: number): Int8Array {
  const random = seededRandom(seed);
  const tile = new Float32Array(TILE ** 3).map(() => random() - 0.5);
  // Each pass adds a neighbour; slices are thick, so they get one pass to the others' three.
  for (const stride of [1, 1, 2, TILE, TILE, 2 * TILE, TILE ** 2]) {
    const rough = tile.slice();
    for (let at = 0; at < tile.length; at++) tile[at] += rough[(at + stride) % tile.length];
  }
  const gain = 32 / Math.sqrt(tile.reduce((sum, value) => sum + value * value, 0) / tile.length);
  const bytes = new Int8Array(tile.map((value) => Math.max(-127, Math.min(127, value * gain))));

  const [width, height, depth] = grid.size;
  const grain = new Int8Array(voxelCount(grid));
  for (let k = 0; k < depth; k++) {
    for (let j = 0; j < height; j++) {
      const row = ((k % TILE) * TILE + (j % TILE)) * TILE;
      grain.set(bytes.subarray(row, row + width), (k * height + j) * width);
    }
  }
  return grain;
}

/** A mattress on a hollow carbon shell. */
export function paintTable(canvas: Canvas, topMm: number): void {
  const painter = new Painter(canvas, STANDARD_FRAME);
  const edge = (depthMm: number) =>
    spaced(-190, 190, 31).map((x): Point => [x, topMm + depthMm - (x * x) / 1900]);
  const layer = (hu: number, fromMm: number, toMm: number) => {
    const outline = [...edge(fromMm), ...edge(toMm).reverse()];
    painter.loft({ hu }, () => [outline]);
  };
  layer(-950, -4, 20);
  layer(-180, 7, 9.2);
  layer(-180, 19, 21.2);
}

/** Adds quantum noise, then the blur of the reconstruction, which also gives the noise its mottle. */
export function reconstruct({ grid, values }: Canvas, noiseHu: number, seed: number): void {
  const [width, height, depth] = grid.size;
  const area = width * height;
  const [side, middle] = [0.16, 0.68];
  // The sum of four random bytes is nearly normal, with a deviation of 147.8; the blur then damps it.
  const gain = noiseHu / 147.8 / (middle ** 2 + 2 * side ** 2);
  // Fewer photons reach the middle of the body.
  const exposure = new Float32Array(area).map((_, at) => {
    const [x, y] = [(at % width) / width - 0.5, Math.floor(at / width) / height - 0.5];
    return gain * (0.65 + 0.5 * Math.exp(-7 * (x * x + y * y)));
  });
  const [noisy, rowBlurred] = [new Float32Array(area), new Float32Array(area)];
  let below = values.slice(0, area);
  let state = Math.floor(seededRandom(seed)() * 2 ** 31) | 1;

  for (let k = 0; k < depth; k++) {
    const slice = values.slice(k * area, (k + 1) * area);
    const above = Math.min(depth - 1, k + 1) * area;
    for (let at = 0; at < area; at++) {
      // Xorshift in place, because this loop runs for every voxel.
      state ^= state << 13;
      state ^= state >>> 17;
      state ^= state << 5;
      const bytes = (state & 255) + ((state >>> 8) & 255) + ((state >>> 16) & 255) + (state >>> 24);
      noisy[at] = 0.8 * slice[at] + 0.1 * (below[at] + values[above + at]) + (bytes - 510) * exposure[at];
    }
    for (let row = 0; row < area; row += width) {
      const last = row + width - 1;
      for (let at = row; at <= last; at++) {
        rowBlurred[at] =
          middle * noisy[at] + side * (noisy[at > row ? at - 1 : at] + noisy[at < last ? at + 1 : at]);
      }
    }
    for (let at = 0; at < area; at++) {
      const neighbours =
        rowBlurred[at < width ? at : at - width] + rowBlurred[at + width < area ? at + width : at];
      values[k * area + at] = Math.max(
        LOWEST_HU,
        Math.floor(middle * rowBlurred[at] + side * neighbours + 0.5),
      );
    }
    below = slice;
  }
}
