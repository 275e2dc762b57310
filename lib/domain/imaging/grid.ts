import { add, dot, scale, subtract, type Vec3 } from './vector';

/**
 * A regular voxel grid in LPS millimetres. Index i runs fastest, then j, then k.
 * A scan's grid is canonical: its axes are those nearest to the patient's left, back and head, in that order.
 */
export interface Grid {
  size: Vec3;
  spacingMm: Vec3;
  /** The centre of voxel (0, 0, 0). */
  originMm: Vec3;
  /** Orthonormal directions of increasing i, j and k. */
  axes: [Vec3, Vec3, Vec3];
}

export const LPS_AXES: Grid['axes'] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

export const voxelCount = ({ size }: Grid): number => size[0] * size[1] * size[2];

export function indexToPatient({ originMm, spacingMm, axes }: Grid, index: Vec3): Vec3 {
  return axes.reduce((point, axis, a) => add(point, scale(axis, index[a] * spacingMm[a])), originMm);
}

/** The continuous index; it may lie outside the grid. */
export function patientToIndex({ originMm, spacingMm, axes }: Grid, pointMm: Vec3): Vec3 {
  const offset = subtract(pointMm, originMm);
  return [
    dot(offset, axes[0]) / spacingMm[0],
    dot(offset, axes[1]) / spacingMm[1],
    dot(offset, axes[2]) / spacingMm[2],
  ];
}

export function centreMm(grid: Grid): Vec3 {
  return indexToPatient(grid, scale(subtract(grid.size, [1, 1, 1]), 0.5));
}

/** Whether the point lies in one of the grid's voxels. */
export function covers(grid: Grid, pointMm: Vec3): boolean {
  return patientToIndex(grid, pointMm).every((index, a) => index >= -0.5 && index < grid.size[a] - 0.5);
}
