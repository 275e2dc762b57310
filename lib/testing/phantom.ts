import {
  centreMm,
  indexToPatient,
  LPS_AXES,
  patientToIndex,
  voxelCount,
  type Grid,
} from '@/lib/domain/imaging/grid';
import { add, distance, subtract, type Vec3 } from '@/lib/domain/imaging/vector';
import { AIR_HU, type Volume } from '@/lib/domain/imaging/volume';

/** A body in air, with a sphere and a marker whose places, relative to the grid's centre, are in LPS. */
export const PHANTOM = {
  bodyHu: 40,
  bodyRadiusMm: 27,
  /** On the patient's left. */
  sphere: { offsetMm: [9, 3, -4] as Vec3, diameterMm: 20, hu: 300 },
  /** On the patient's right, at the front and towards the head, so that every flip moves it. */
  marker: { offsetMm: [-15, -9, 12] as Vec3, diameterMm: 10, hu: 1200 },
};

/** No two axes are alike, so that a mix-up shows. */
export const PHANTOM_GRID: Grid = {
  size: [48, 52, 24],
  spacingMm: [1.5, 1.25, 2],
  originMm: [-30, -45, -120],
  axes: LPS_AXES,
};

/** The phantom's value at a point, relative to its centre. */
export function phantomHu(offsetMm: Vec3): number {
  const ball = [PHANTOM.sphere, PHANTOM.marker].find(
    (part) => distance(offsetMm, part.offsetMm) <= part.diameterMm / 2,
  );
  return ball?.hu ?? (Math.hypot(offsetMm[0], offsetMm[1]) <= PHANTOM.bodyRadiusMm ? PHANTOM.bodyHu : AIR_HU);
}

export function makePhantom(overrides: Partial<Grid> = {}): Volume {
  const grid = { ...PHANTOM_GRID, ...overrides };
  const centre = centreMm(grid);
  const hu = new Int16Array(voxelCount(grid));
  for (let n = 0; n < hu.length; n++) hu[n] = phantomHu(subtract(voxelMm(grid, n), centre));
  return { grid, hu };
}

export const phantomPointMm = (grid: Grid, part: 'sphere' | 'marker'): Vec3 =>
  add(centreMm(grid), PHANTOM[part].offsetMm);

function voxelMm(grid: Grid, n: number): Vec3 {
  const [columns, rows] = grid.size;
  return indexToPatient(grid, [
    n % columns,
    Math.floor(n / columns) % rows,
    Math.floor(n / (columns * rows)),
  ]);
}

/** The nearest voxel's value. */
export function huAt({ grid, hu }: Volume, pointMm: Vec3): number {
  const [i, j, k] = patientToIndex(grid, pointMm).map(Math.round);
  return hu[i + grid.size[0] * (j + grid.size[1] * k)];
}

/** The centre, and the diameter along x, y and z, of the ball within `radiusMm` of `nearMm` that is above `aboveHu`. */
export function measureBall({ grid, hu }: Volume, nearMm: Vec3, radiusMm: number, aboveHu: number) {
  const points = Array.from(hu.keys())
    .filter((n) => hu[n] > aboveHu)
    .map((n) => voxelMm(grid, n))
    .filter((point) => distance(point, nearMm) <= radiusMm);
  const mean = (value: (point: Vec3) => number) =>
    points.reduce((sum, point) => sum + value(point), 0) / points.length;
  const centre: Vec3 = [mean(([x]) => x), mean(([, y]) => y), mean(([, , z]) => z)];
  // A solid ball's variance along any axis is a twentieth of its diameter squared.
  const diametersMm = centre.map((middle, a) => Math.sqrt(20 * mean((point) => (point[a] - middle) ** 2)));
  return { centreMm: centre, diametersMm };
}
