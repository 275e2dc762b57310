import { indexToPatient, type Grid } from './grid';
import { add, scale, type Vec3 } from './vector';
import type { Volume } from './volume';

/** New axis `a` is old axis `from[a]`, run backwards where `flip[a]`. */
export interface AxisOrder {
  from: Vec3;
  flip: [boolean, boolean, boolean];
}

/** Old voxel (i, j, k) lies at `start + i * strides[0] + j * strides[1] + k * strides[2]` of the new grid. */
export interface Placement {
  oldSize: Vec3;
  grid: Grid;
  start: number;
  strides: Vec3;
}

export const AXIS_PERMUTATIONS: Vec3[] = [
  [0, 1, 2],
  [1, 0, 2],
  [0, 2, 1],
  [2, 0, 1],
  [1, 2, 0],
  [2, 1, 0],
];

const eachAxis = <T>(value: (a: number) => T): [T, T, T] => [value(0), value(1), value(2)];

/** The order that brings the axes nearest to the patient's left, back and head. */
export function canonicalOrder({ axes }: Grid): AxisOrder {
  const fit = (from: Vec3) => from.reduce((sum, old, a) => sum + Math.abs(axes[old][a]), 0);
  const from = AXIS_PERMUTATIONS.reduce((best, next) => (fit(next) > fit(best) ? next : best));
  return { from, flip: eachAxis((a) => axes[from[a]][a] < 0) };
}

export function placeGrid(old: Grid, { from, flip }: AxisOrder = canonicalOrder(old)): Placement {
  const size = eachAxis((a) => old.size[from[a]]);
  const corner: Vec3 = [0, 0, 0];
  const strides: Vec3 = [0, 0, 0];
  let start = 0;
  [1, size[0], size[0] * size[1]].forEach((stride, a) => {
    strides[from[a]] = flip[a] ? -stride : stride;
    if (!flip[a]) return;
    corner[from[a]] = size[a] - 1;
    start += stride * (size[a] - 1);
  });
  // Adding zero turns −0 into 0, so that a grid equals its own JSON.
  const plain = (vector: Vec3) => add(vector, [0, 0, 0]);
  const grid: Grid = {
    size,
    spacingMm: eachAxis((a) => old.spacingMm[from[a]]),
    originMm: plain(indexToPatient(old, corner)),
    axes: eachAxis((a) => plain(scale(old.axes[from[a]], flip[a] ? -1 : 1))),
  };
  return { oldSize: old.size, grid, start, strides };
}

/** Writes the old grid's slice `k` into the new grid's voxels. */
export function placeSlice(target: Int16Array, placement: Placement, k: number, slice: Int16Array): void {
  const [columns, rows] = placement.oldSize;
  const [strideI, strideJ, strideK] = placement.strides;
  for (let j = 0; j < rows; j++) {
    const row = slice.subarray(j * columns, (j + 1) * columns);
    const first = placement.start + j * strideJ + k * strideK;
    if (strideI === 1) target.set(row, first);
    else for (let i = 0; i < columns; i++) target[first + i * strideI] = row[i];
  }
}

/** The same voxels at the same places in the patient, stored in another order: by default the canonical one. */
export function reorient({ grid, hu }: Volume, order?: AxisOrder): Volume {
  const placement = placeGrid(grid, order);
  const target = new Int16Array(hu.length);
  const area = grid.size[0] * grid.size[1];
  for (let k = 0; k < grid.size[2]; k++)
    placeSlice(target, placement, k, hu.subarray(k * area, (k + 1) * area));
  return { grid: placement.grid, hu: target };
}
