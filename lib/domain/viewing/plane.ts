import { indexToPatient, patientToIndex, type Grid } from '../imaging/grid';
import { add, dot, scale, subtract, type Vec3 } from '../imaging/vector';

export const PLANES = ['axial', 'coronal', 'sagittal'] as const;
export type Plane = (typeof PLANES)[number];
export const PLANE_LABELS: Record<Plane, string> = {
  axial: 'Axial',
  coronal: 'Coronal',
  sagittal: 'Sagittal',
};

/** The grid axes that run across a pane, down it and through it. The head is up, so k runs against a pane's rows. */
export const PLANE_AXES: Record<Plane, { across: number; down: number; normal: number }> = {
  axial: { across: 0, down: 1, normal: 2 },
  coronal: { across: 0, down: 2, normal: 1 },
  sagittal: { across: 1, down: 2, normal: 0 },
};

export type Vec2 = [number, number];

/** Where a flat image lies in the patient. */
export interface Sheet {
  /** The centre of the top left pixel. */
  originMm: Vec3;
  right: Vec3;
  down: Vec3;
  size: Vec2;
  spacingMm: Vec2;
}

export function sheetOf(grid: Grid, plane: Plane, slice: number): Sheet {
  const { across, down, normal } = PLANE_AXES[plane];
  const corner: Vec3 = [0, 0, grid.size[2] - 1];
  corner[normal] = slice;
  return {
    originMm: indexToPatient(grid, corner),
    right: grid.axes[across],
    down: scale(grid.axes[down], plane === 'axial' ? 1 : -1),
    size: [grid.size[across], grid.size[down]],
    spacingMm: [grid.spacingMm[across], grid.spacingMm[down]],
  };
}

export function pixelToPatient({ originMm, right, down, spacingMm }: Sheet, [x, y]: Vec2): Vec3 {
  return add(originMm, add(scale(right, x * spacingMm[0]), scale(down, y * spacingMm[1])));
}

/** Continuous, of the point's foot on the sheet. */
export function patientToPixel({ originMm, right, down, spacingMm }: Sheet, pointMm: Vec3): Vec2 {
  const offset = subtract(pointMm, originMm);
  return [dot(offset, right) / spacingMm[0], dot(offset, down) / spacingMm[1]];
}

export const sliceCount = (grid: Grid, plane: Plane): number => grid.size[PLANE_AXES[plane].normal];
export const sliceSpacingMm = (grid: Grid, plane: Plane): number => grid.spacingMm[PLANE_AXES[plane].normal];
export const clampSlice = (grid: Grid, plane: Plane, slice: number): number =>
  Math.max(0, Math.min(sliceCount(grid, plane) - 1, slice));

/** Radiologists count axial slices from the head; the grid counts from the feet. */
export const sliceNumber = (grid: Grid, plane: Plane, slice: number): number =>
  plane === 'axial' ? grid.size[2] - slice : slice + 1;

/** A scan with an even count has its centre between two slices; rounding error must not decide which is shown. */
const TIE_BREAK = 1e-3;

/** The nearest slice, and whether the point lies beyond the scan's ends. */
export function sliceAt(grid: Grid, plane: Plane, pointMm: Vec3): { slice: number; beyond: boolean } {
  const nearest = Math.round(patientToIndex(grid, pointMm)[PLANE_AXES[plane].normal] + TIE_BREAK);
  const slice = clampSlice(grid, plane, nearest);
  return { slice, beyond: slice !== nearest };
}

/** The nearest point that the scan covers. */
export function withinScan(grid: Grid, pointMm: Vec3): Vec3 {
  const index = patientToIndex(grid, pointMm);
  return indexToPatient(
    grid,
    index.map((at, axis) => Math.max(0, Math.min(grid.size[axis] - 1, at))) as Vec3,
  );
}

/** The point moved along the plane's normal onto a slice. */
export function onSlice(grid: Grid, plane: Plane, pointMm: Vec3, slice: number): Vec3 {
  const index = patientToIndex(grid, pointMm);
  index[PLANE_AXES[plane].normal] = slice;
  return indexToPatient(grid, index);
}

/** The point moved along the plane's normal to the depth of another. */
export function levelWith(grid: Grid, plane: Plane, pointMm: Vec3, depthMm: Vec3): Vec3 {
  return onSlice(grid, plane, pointMm, patientToIndex(grid, depthMm)[PLANE_AXES[plane].normal]);
}
