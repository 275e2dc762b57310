import { indexToPatient, voxelCount, type Grid } from '@/lib/domain/imaging/grid';
import { distance, type Vec3 } from '@/lib/domain/imaging/vector';
import type { Volume } from '@/lib/domain/imaging/volume';
import type { Slices } from '@/lib/domain/viewing/section';

const THIRDS = [-1 / 3, 0, 1 / 3];
const WITHIN_VOXEL = THIRDS.flatMap((x) => THIRDS.flatMap((y) => THIRDS.map((z) => [x, y, z])));

/** As a scanner would see it: each voxel is the mean over its own extent. */
export function scanOf(grid: Grid, huAt: (pointMm: Vec3) => number): Volume {
  const [nx, ny] = grid.size;
  const hu = new Int16Array(voxelCount(grid)).map((_, n) => {
    const [i, j, k] = [n % nx, Math.floor(n / nx) % ny, Math.floor(n / (nx * ny))];
    const at = ([x, y, z]: number[]) => huAt(indexToPatient(grid, [i + x, j + y, k + z]));
    const [middle, ...corners] = [13, 0, 8, 20, 24, 26].map((place) => at(WITHIN_VOXEL[place]));
    if (corners.every((value) => value === middle)) return middle;
    return Math.round(WITHIN_VOXEL.reduce((sum, offset) => sum + at(offset), 0) / WITHIN_VOXEL.length);
  });
  return { grid, hu };
}

export const inSphere = (pointMm: Vec3, centreMm: Vec3, diameterMm: number) =>
  distance(pointMm, centreMm) <= diameterMm / 2;
export const sphereVolumeMm3 = (diameterMm: number) => (Math.PI * diameterMm ** 3) / 6;

export function slicesOf({ grid, hu }: Volume, absent: number[] = []): Slices {
  const area = grid.size[0] * grid.size[1];
  return { grid, peek: (k) => (absent.includes(k) ? undefined : hu.subarray(k * area, (k + 1) * area)) };
}

/** Where a profile first and last crosses a level, between its samples. */
export function crossings(profile: ArrayLike<number>, level: number): [number, number] {
  const values = Array.from(profile);
  const [first, last] = [
    values.findIndex((value) => value > level),
    values.findLastIndex((value) => value > level),
  ];
  return [
    first - (values[first] - level) / (values[first] - values[first - 1]),
    last + (values[last] - level) / (values[last] - values[last + 1]),
  ];
}
