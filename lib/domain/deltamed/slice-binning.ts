import type { Grid } from '../imaging/grid';
import { PADDING_HU } from '../imaging/stack-slices';
import { isPadding } from '../imaging/volume';
import { binnedGrid, binsFor, LOWEST_HU } from './sampling';

/** Padding lies further than this below the lowest value. */
const NOISE_HU = 200;
/** Keeps a bin's sum negative, whatever else is added to it. */
const SPOILT = -(2 ** 28);

export interface SliceBinning {
  grid: Grid;
  /** Fills `means`, which is one slice of `grid`. */
  reduce(slice: Int16Array, means: Int16Array): void;
}

/** Every voxel of both scans passes here on the page's own thread, so it goes row by row and seldom branches. */
function reduceSlice(slice: Int16Array, columns: number, bi: number, bj: number, means: Int16Array): void {
  const [nx, lowest, count] = [Math.floor(columns / bi), LOWEST_HU, bi * bj];
  const sums = new Int32Array(nx * bi);
  for (let at = 0, row = 0; at < means.length;) {
    sums.fill(0);
    for (const end = row + bj; row < end; row++) {
      for (let i = 0, from = row * columns; i < sums.length; i++, from++) {
        const above = slice[from] - lowest;
        // The greater of it and 0. Noise in air would defeat the processor's guess at a branch.
        sums[i] += above & ~(above >> 31);
        if (above < -NOISE_HU && isPadding(slice[from])) sums[i] = SPOILT;
      }
    }
    for (let i = 0; i < sums.length; at++) {
      let sum = 0;
      for (const end = i + bi; i < end; i++) sum += sums[i];
      means[at] = sum < 0 ? PADDING_HU : lowest + (((2 * sum + count) / (2 * count)) | 0);
    }
  }
}

/**
 * Does the in-plane part of `binned` a slice at a time, so that a page need not copy a whole scan for the model.
 * Padding stays padding, since it marks what was not scanned. Undefined where there is nothing to gain.
 */
export function sliceBinning(full: Grid, spacingMm: number): SliceBinning | undefined {
  const [bi, bj] = binsFor(full, spacingMm);
  if (bi * bj === 1) return undefined;
  const grid = binnedGrid(full, [bi, bj, 1]);
  return { grid, reduce: (slice, means) => reduceSlice(slice, full.size[0], bi, bj, means) };
}
