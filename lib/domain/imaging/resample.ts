import { indexToPatient, LPS_AXES, patientToIndex, voxelCount, type Grid } from './grid';
import type { Vec3 } from './vector';
import { AIR_HU, type Volume } from './volume';

/** Trilinear, at a continuous index. NaN outside the grid's voxels; the outer half voxel repeats the edge. */
export function interpolate(
  values: Int16Array | Float32Array,
  size: Vec3,
  x: number,
  y: number,
  z: number,
): number {
  const nx = size[0];
  const ny = size[1];
  const nz = size[2];
  if (!(x >= -0.5 && y >= -0.5 && z >= -0.5 && x <= nx - 0.5 && y <= ny - 0.5 && z <= nz - 0.5)) return NaN;
  const i = x | 0;
  const j = y | 0;
  const k = z | 0;
  const di = x > i && i < nx - 1 ? 1 : 0;
  const dj = y > j && j < ny - 1 ? nx : 0;
  const dk = z > k && k < nz - 1 ? nx * ny : 0;
  const near = i + nx * (j + ny * k);
  const far = near + dk;
  const a = values[near] + (x - i) * (values[near + di] - values[near]);
  const b = values[near + dj] + (x - i) * (values[near + dj + di] - values[near + dj]);
  const c = values[far] + (x - i) * (values[far + di] - values[far]);
  const d = values[far + dj] + (x - i) * (values[far + dj + di] - values[far + dj]);
  const nearValue = a + (y - j) * (b - a);
  return nearValue + (z - k) * (c + (y - j) * (d - c) - nearValue);
}

/** NaN outside the volume. Padding is interpolated like any other value. */
export function sampleHu({ grid, hu }: Volume, pointMm: Vec3): number {
  const [x, y, z] = patientToIndex(grid, pointMm);
  return interpolate(hu, grid.size, x, y, z);
}

export interface ResampleOptions {
  /** From a point of the new grid to the point of the volume that it shows. */
  mapMm?(pointMm: Vec3): Vec3;
  outsideHu?: number;
}

/** Trilinear, with no smoothing first: a much coarser grid aliases. */
export function resample(volume: Volume, grid: Grid, options: ResampleOptions = {}): Volume {
  const { mapMm, outsideHu = AIR_HU } = options;
  const hu = new Int16Array(voxelCount(grid));
  let at = 0;
  for (let k = 0; k < grid.size[2]; k++) {
    for (let j = 0; j < grid.size[1]; j++) {
      for (let i = 0; i < grid.size[0]; i++, at++) {
        const pointMm = indexToPatient(grid, [i, j, k]);
        const value = sampleHu(volume, mapMm ? mapMm(pointMm) : pointMm);
        hu[at] = Number.isNaN(value) ? outsideHu : Math.round(value);
      }
    }
  }
  return { grid, hu };
}

/** The centres of the eight corner voxels. */
export function cornersMm(grid: Grid): Vec3[] {
  const [i, j, k] = grid.size.map((count) => count - 1);
  return Array.from({ length: 8 }, (_, bits) =>
    indexToPatient(grid, [bits & 1 ? i : 0, bits & 2 ? j : 0, bits & 4 ? k : 0]),
  );
}

/** The smallest grid along the LPS axes whose voxel centres enclose the points. */
export function gridAround(pointsMm: Iterable<Vec3>, spacingMm: Vec3): Grid {
  const lowMm: Vec3 = [Infinity, Infinity, Infinity];
  const highMm: Vec3 = [-Infinity, -Infinity, -Infinity];
  for (const pointMm of pointsMm) {
    for (let a = 0; a < 3; a++) {
      lowMm[a] = Math.min(lowMm[a], pointMm[a]);
      highMm[a] = Math.max(highMm[a], pointMm[a]);
    }
  }
  const size = spacingMm.map((mm, a) => Math.ceil((highMm[a] - lowMm[a]) / mm - 1e-6) + 1) as Vec3;
  return { size, spacingMm, originMm: lowMm, axes: LPS_AXES };
}
