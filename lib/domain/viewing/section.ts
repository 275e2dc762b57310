import { patientToIndex, type Grid } from '../imaging/grid';
import type { Vec3 } from '../imaging/vector';
import { clampSlice, onSlice, PLANE_AXES, sheetOf, sliceSpacingMm, type Plane, type Sheet } from './plane';

/** A scan as the browser holds it: axial slices, of which some may be absent. */
export interface Slices {
  grid: Grid;
  peek(k: number): Int16Array | undefined;
}

/** Stands where a slice is absent. It is never filled in from a neighbour. */
export const NO_DATA = -32768;

export interface Section {
  sheet: Sheet;
  hu: Int16Array;
}

function copyInto(hu: Int16Array, { grid, peek }: Slices, plane: Plane, slice: number): Int16Array {
  const [nx, ny, nz] = grid.size;
  if (plane === 'axial') return peek(slice) ?? hu.fill(NO_DATA);
  const width = plane === 'coronal' ? nx : ny;
  for (let k = 0; k < nz; k++) {
    const source = peek(k);
    const row = (nz - 1 - k) * width;
    if (!source) hu.fill(NO_DATA, row, row + width);
    else if (plane === 'coronal') hu.set(source.subarray(slice * nx, (slice + 1) * nx), row);
    else for (let j = 0; j < ny; j++) hu[row + j] = source[j * nx + slice];
  }
  return hu;
}

/** The scan's own voxels in one plane, with no interpolation. */
export function sectionOf(slices: Slices, plane: Plane, slice: number): Section {
  const sheet = sheetOf(slices.grid, plane, slice);
  const stored = plane === 'axial' ? slices.peek(slice) : undefined;
  return {
    sheet,
    hu: stored ?? copyInto(new Int16Array(sheet.size[0] * sheet.size[1]), slices, plane, slice),
  };
}

export const PROJECTIONS = ['mip', 'minip', 'mean'] as const;
export type Projection = (typeof PROJECTIONS)[number];
export const PROJECTION_LABELS: Record<Projection, string> = { mip: 'MIP', minip: 'MinIP', mean: 'Mean' };

/** The slices of a slab around one, cut short at the scan's ends. */
export function slabLayers(grid: Grid, plane: Plane, slice: number, thicknessMm: number): number[] {
  const count = Math.max(1, Math.round(thicknessMm / sliceSpacingMm(grid, plane)));
  const first = slice - Math.floor((count - 1) / 2);
  const layers = Array.from({ length: count }, (_, place) => first + place);
  return layers.filter((layer) => clampSlice(grid, plane, layer) === layer);
}

function fold(into: Int32Array, hu: Int16Array, projection: Projection): void {
  const count = into.length;
  if (projection === 'mean') for (let at = 0; at < count; at++) into[at] += hu[at];
  else if (projection === 'mip') for (let at = 0; at < count; at++) into[at] = Math.max(into[at], hu[at]);
  else for (let at = 0; at < count; at++) into[at] = Math.min(into[at], hu[at]);
}

/** An axial slab leaves out the slices that are absent, and the caller must say so. In other planes they are rows. */
export function slabOf(
  slices: Slices,
  plane: Plane,
  slice: number,
  layers: number[],
  projection: Projection,
): Section {
  const sheet = sheetOf(slices.grid, plane, slice);
  const present = layers.filter((layer) => plane !== 'axial' || slices.peek(layer));
  const scratch = new Int16Array(sheet.size[0] * sheet.size[1]);
  if (present.length === 0) return { sheet, hu: scratch.fill(NO_DATA) };
  const folded = new Int32Array(copyInto(scratch, slices, plane, present[0]));
  for (const layer of present.slice(1)) fold(folded, copyInto(scratch, slices, plane, layer), projection);
  if (projection !== 'mean') scratch.set(folded);
  else for (let at = 0; at < folded.length; at++) scratch[at] = Math.round(folded[at] / present.length);
  return { sheet, hu: scratch };
}

/** The nearest voxel's value. */
export function huAt({ grid, peek }: Slices, pointMm: Vec3): number | null {
  const index = patientToIndex(grid, pointMm).map(Math.round);
  if (index.some((at, axis) => at < 0 || at >= grid.size[axis])) return null;
  return peek(index[2])?.[index[1] * grid.size[0] + index[0]] ?? null;
}

/** Where in a slab the voxel lies that a MIP or MinIP shows at a point. */
export function sourceOfProjected(
  slices: Slices,
  plane: Plane,
  pointMm: Vec3,
  layers: number[],
  projection: Projection,
): Vec3 {
  const sign = projection === 'mip' ? 1 : -1;
  const found = layers.flatMap((layer) => {
    const atMm = onSlice(slices.grid, plane, pointMm, layer);
    const hu = huAt(slices, atMm);
    return hu === null ? [] : [{ layer, strength: sign * hu }];
  });
  if (projection === 'mean' || found.length === 0) return pointMm;
  const strongest = Math.max(...found.map(({ strength }) => strength));
  const ties = found.filter(({ strength }) => strength === strongest);
  return onSlice(slices.grid, plane, pointMm, ties[ties.length >> 1].layer);
}

/** The runs of rows that absent slices leave in a coronal or sagittal section, each as its first row and its count. */
export function absentRows({ grid, peek }: Slices, plane: Plane): [number, number][] {
  const runs: [number, number][] = [];
  for (let row = 0; PLANE_AXES[plane].down === 2 && row < grid.size[2]; row++) {
    if (peek(grid.size[2] - 1 - row)) continue;
    const last = runs.at(-1);
    if (last && last[0] + last[1] === row) last[1]++;
    else runs.push([row, 1]);
  }
  return runs;
}
