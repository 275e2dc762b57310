import type { Grid } from '../imaging/grid';
import type { Runs } from './mask-set';
import { countVoxels, indexOfVoxel, NO_RUNS, RunWriter, seek } from './runs';

function unionOfTwo(a: Runs, b: Runs, { size }: Grid): Runs {
  if (a.length === 0 || b.length === 0) return a.length === 0 ? b : a;
  const writer = new RunWriter(size[0]);
  for (let p = 0, q = 0; p < a.length || q < b.length;) {
    if (q === b.length || (p < a.length && a[p] <= b[q])) writer.add(a[p++], a[p++]);
    else writer.add(b[q++], b[q++]);
  }
  return writer.finish();
}

export function union(sets: Runs[], grid: Grid): Runs {
  if (sets.length < 2) return sets[0] ?? NO_RUNS;
  const half = sets.length >> 1;
  return unionOfTwo(union(sets.slice(0, half), grid), union(sets.slice(half), grid), grid);
}

/** Quickest with the smaller set first. */
export function intersection(a: Runs, b: Runs, { size }: Grid): Runs {
  const writer = new RunWriter(size[0]);
  for (let p = 0; p < a.length; p += 2) {
    for (let q = seek(b, a[p]); q < b.length && b[q] < a[p + 1]; q += 2)
      writer.add(Math.max(a[p], b[q]), Math.min(a[p + 1], b[q + 1]));
  }
  return writer.finish();
}

export const countShared = (a: Runs, b: Runs, grid: Grid): number => countVoxels(intersection(a, b, grid));

/** The voxels of `a` that are not in `b`. */
export function difference(a: Runs, b: Runs, { size }: Grid): Runs {
  if (b.length === 0) return a;
  const writer = new RunWriter(size[0]);
  for (let p = 0; p < a.length; p += 2) {
    let start = a[p];
    for (let q = seek(b, start); q < b.length && b[q] < a[p + 1]; q += 2) {
      writer.add(start, b[q]);
      start = b[q + 1];
    }
    writer.add(start, a[p + 1]);
  }
  return writer.finish();
}

/** Moved by one voxel along an axis. What leaves the grid is lost. */
export function shifted(runs: Runs, { size }: Grid, axis: number, step: 1 | -1): Runs {
  const writer = new RunWriter(size[0]);
  const stride = step * [1, size[0], size[0] * size[1]][axis];
  for (let r = 0; r < runs.length; r += 2) {
    const index = indexOfVoxel(runs[r], size);
    const [start, end] = [runs[r] + stride, runs[r + 1] + stride];
    const rowStart = runs[r] - index[0];
    if (axis === 0) writer.add(Math.max(start, rowStart), Math.min(end, rowStart + size[0]));
    else if (index[axis] + step >= 0 && index[axis] + step < size[axis]) writer.add(start, end);
  }
  return writer.finish();
}

/** With every voxel that touches it by a face, an edge or a corner. */
export function dilated(runs: Runs, grid: Grid): Runs {
  return [0, 1, 2].reduce(
    (grown, axis) => union([grown, shifted(grown, grid, axis, 1), shifted(grown, grid, axis, -1)], grid),
    runs,
  );
}
