import type { Grid } from '../imaging/grid';
import { PADDING_HU } from '../imaging/stack-slices';
import { isPadding } from '../imaging/volume';
import { binnedGrid, binsFor, LOWEST_HU } from './sampling';

export interface SliceBinning {
  grid: Grid;
  /** Fills `means`, which is one slice of `grid`. */
  reduce(slice: Int16Array, means: Int16Array): void;
}

/**
 * Does the in-plane part of `binned` a slice at a time, so that a page need not copy a whole scan for the model.
 * Padding stays padding, since it marks what was not scanned. Undefined where there is nothing to gain.
 */
export function sliceBinning(full: Grid, spacingMm: number): SliceBinning | undefined {
  const [bi, bj] = binsFor(full, spacingMm);
  if (bi * bj === 1) return undefined;
  const grid = binnedGrid(full, [bi, bj, 1]);
  const [nx, ny] = grid.size;
  const stride = full.size[0];
  function meanAt(slice: Int16Array, first: number): number {
    let sum = 0;
    for (let row = first; row < first + bj * stride; row += stride) {
      for (let at = row; at < row + bi; at++) {
        const hu = slice[at];
        if (isPadding(hu)) return PADDING_HU;
        sum += hu < LOWEST_HU ? LOWEST_HU : hu;
      }
    }
    return Math.round(sum / (bi * bj));
  }
  function reduce(slice: Int16Array, means: Int16Array): void {
    for (let j = 0, at = 0; j < ny; j++) {
      for (let i = 0; i < nx; i++) means[at++] = meanAt(slice, i * bi + j * bj * stride);
    }
  }
  return { grid, reduce };
}
