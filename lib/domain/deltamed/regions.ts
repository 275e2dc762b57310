import { indexToPatient, patientToIndex, type Grid } from '../imaging/grid';
import { add, scale, type Vec3 } from '../imaging/vector';

/** Voxels by their place in the grid's array. */
export type Region = number[];

export function indexOf([nx, ny]: Vec3, voxel: number): Vec3 {
  return [voxel % nx, Math.floor(voxel / nx) % ny, Math.floor(voxel / (nx * ny))];
}

export const pointOf = (grid: Grid, voxel: number): Vec3 => indexToPatient(grid, indexOf(grid.size, voxel));

/** The voxel that holds a point, or null outside the grid. */
export function voxelAt(grid: Grid, pointMm: Vec3): number | null {
  const index = patientToIndex(grid, pointMm).map(Math.round);
  if (index.some((value, a) => value < 0 || value >= grid.size[a])) return null;
  return index[0] + grid.size[0] * (index[1] + grid.size[1] * index[2]);
}

/** The face-connected regions of the voxels whose value exceeds `level`. */
export function regionsAbove(values: ArrayLike<number>, size: Vec3, level: number): Region[] {
  const [nx, ny] = size;
  const taken = new Uint8Array(values.length);
  const regions: Region[] = [];
  const claim = (voxel: number, region: Region) => {
    if (taken[voxel] || !(values[voxel] > level)) return;
    taken[voxel] = 1;
    region.push(voxel);
  };
  for (let seed = 0; seed < values.length; seed++) {
    if (taken[seed] || !(values[seed] > level)) continue;
    const region: Region = [];
    claim(seed, region);
    // The loop also visits the voxels that it appends.
    for (const voxel of region) {
      const i = voxel % nx;
      const j = Math.floor(voxel / nx) % ny;
      if (i > 0) claim(voxel - 1, region);
      if (i < nx - 1) claim(voxel + 1, region);
      if (j > 0) claim(voxel - nx, region);
      if (j < ny - 1) claim(voxel + nx, region);
      if (voxel >= nx * ny) claim(voxel - nx * ny, region);
      if (voxel + nx * ny < values.length) claim(voxel + nx * ny, region);
    }
    regions.push(region);
  }
  return regions;
}

export function centroidMm(grid: Grid, region: Region): Vec3 {
  const sum = region.reduce<Vec3>((total, voxel) => add(total, indexOf(grid.size, voxel)), [0, 0, 0]);
  return indexToPatient(grid, scale(sum, 1 / region.length));
}

export const volumeMm3 = ({ spacingMm: [x, y, z] }: Grid, region: Region): number =>
  region.length * x * y * z;

/** Of a sphere with the region's volume. */
export const diameterMm = (grid: Grid, region: Region): number =>
  Math.cbrt((6 / Math.PI) * volumeMm3(grid, region));

export const meanOver = (values: ArrayLike<number>, region: Region): number =>
  region.reduce((sum, voxel) => sum + values[voxel], 0) / region.length;

export const median = (values: number[]): number => Float64Array.from(values).sort()[values.length >> 1];

const STEPS = [-1, 0, 1];
const DIRECTIONS = STEPS.flatMap((x) => STEPS.flatMap((y) => STEPS.map((z): Vec3 => [x, y, z]))).filter(
  (direction) => direction.some(Boolean),
);

/** 26 points on a sphere. */
export function shellAround(centreMm: Vec3, radiusMm: number): Vec3[] {
  return DIRECTIONS.map((direction) => add(centreMm, scale(direction, radiusMm / Math.hypot(...direction))));
}
