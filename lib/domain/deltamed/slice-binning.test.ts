import { expect, it } from 'vitest';
import { LPS_AXES, voxelCount, type Grid } from '../imaging/grid';
import { isPadding, slicesOf } from '../imaging/volume';
import { binned } from './sampling';
import { sliceBinning } from './slice-binning';

const grid: Grid = { size: [11, 7, 3], spacingMm: [0.5, 0.7, 2], originMm: [5, -3, 40], axes: LPS_AXES };
const hu = new Int16Array(voxelCount(grid)).map((_, voxel) => ((voxel * 7919) % 1400) - 1100);

const binning = sliceBinning(grid, 1.5)!;

function reduce(slice: Int16Array): Int16Array {
  const means = new Int16Array(binning.grid.size[0] * binning.grid.size[1]);
  binning.reduce(slice, means);
  return means;
}

it('gives the model what the command line gives it', () => {
  const reduced = Int16Array.from([...slicesOf({ grid, hu })].flatMap((slice) => [...reduce(slice)]));
  expect(binned({ grid: binning.grid, hu: reduced }, 1.5)).toEqual(binned({ grid, hu }, 1.5));
});

it('keeps a corner that is all padding, on the finest grids too', () => {
  const fine = sliceBinning({ ...grid, size: [32, 16, 1], spacingMm: [0.1, 0.1, 1] }, 1.5)!;
  const means = new Int16Array(2);
  fine.reduce(
    new Int16Array(512).map((_, at) => (at % 32 < 16 ? -2048 : 3000)),
    means,
  );
  expect([isPadding(means[0]), means[1]]).toEqual([true, 3000]);
});

it('keeps padding', () => {
  const reduced = reduce(hu.with(4, -3024));
  expect([...reduced.subarray(0, 3)].map(isPadding)).toEqual([false, true, false]);
});
