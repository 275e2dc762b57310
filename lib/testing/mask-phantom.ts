// Scans with masks of known geometry. Points are LPS millimetres, and the grid's centre is at 0, 0, 0.
import { indexToPatient, LPS_AXES, patientToIndex, voxelCount, type Grid } from '@/lib/domain/imaging/grid';
import { reorient, type AxisOrder } from '@/lib/domain/imaging/reorient';
import { add, cross, dot, norm, normalize, scale, subtract, type Vec3 } from '@/lib/domain/imaging/vector';
import type { Volume } from '@/lib/domain/imaging/volume';
import type { MaskSet } from '@/lib/domain/masks/mask-set';
import { regridMasks } from '@/lib/domain/masks/regrid';
import { RunWriter } from '@/lib/domain/masks/runs';
import { union } from '@/lib/domain/masks/set-operations';

export interface Shape {
  lowMm: Vec3;
  highMm: Vec3;
  holds(x: number, y: number, z: number): boolean;
}

function around(centreMm: Vec3, sizeMm: Vec3, holds: (u: number, v: number, w: number) => boolean): Shape {
  const half = scale(sizeMm, 0.5);
  return {
    lowMm: subtract(centreMm, half),
    highMm: add(centreMm, half),
    holds: (x, y, z) =>
      holds((x - centreMm[0]) / half[0], (y - centreMm[1]) / half[1], (z - centreMm[2]) / half[2]),
  };
}

export const ellipsoid = (centreMm: Vec3, diametersMm: Vec3): Shape =>
  around(centreMm, diametersMm, (u, v, w) => u * u + v * v + w * w <= 1);

export const ball = (centreMm: Vec3, diameterMm: number): Shape =>
  ellipsoid(centreMm, [diameterMm, diameterMm, diameterMm]);

/** Its volume is exact where each side is a whole number of voxels. */
export const box = (centreMm: Vec3, sizeMm: Vec3): Shape =>
  around(centreMm, sizeMm, (u, v, w) => Math.min(u, v, w) >= -1 - 1e-9 && Math.max(u, v, w) < 1 - 1e-9);

/** Part of a pipe, between two diameters. It spreads to both sides of the patient's left, or of the back if it runs that way. */
export function sleeve(fromMm: Vec3, toMm: Vec3, innerMm: number, outerMm: number, angleDeg: number): Shape {
  const axis = normalize(subtract(toMm, fromMm));
  const lengthMm = norm(subtract(toMm, fromMm));
  const sideways = normalize(cross(axis, Math.abs(axis[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0]));
  const facing = cross(sideways, axis);
  return {
    lowMm: fromMm.map((mm, a) => Math.min(mm, toMm[a]) - outerMm / 2) as Vec3,
    highMm: fromMm.map((mm, a) => Math.max(mm, toMm[a]) + outerMm / 2) as Vec3,
    holds(x, y, z) {
      const offset = subtract([x, y, z], fromMm);
      const [along, u, v] = [dot(offset, axis), dot(offset, facing), dot(offset, sideways)];
      const acrossMm = 2 * Math.hypot(u, v);
      const inWall = acrossMm <= outerMm && (innerMm === 0 || acrossMm > innerMm);
      return (
        along >= 0 && along <= lengthMm && inWall && (Math.abs(Math.atan2(v, u)) * 360) / Math.PI <= angleDeg
      );
    },
  };
}

export const tube = (fromMm: Vec3, toMm: Vec3, diameterMm: number): Shape =>
  sleeve(fromMm, toMm, 0, diameterMm, 360);

export interface PhantomStructure {
  name: string;
  /** Painted over earlier structures, whose masks keep their voxels. Left out, the scan is left as it is. */
  hu?: number;
  /** None: the label is declared and absent. */
  shapes: Shape[];
}

export interface MaskPhantomOptions {
  sizeMm?: Vec3;
  spacingMm?: Vec3;
  /** Stores the scan and its masks with their axes in another order. */
  order?: AxisOrder;
  structures: PhantomStructure[];
}

const FAT_HU = -100;

export function maskPhantom(options: MaskPhantomOptions): { volume: Volume; masks: MaskSet } {
  const { sizeMm = [240, 200, 200], spacingMm = [2, 2, 2], order } = options;
  const size = sizeMm.map((mm, a) => Math.round(mm / spacingMm[a])) as Vec3;
  const originMm = size.map((count, a) => (-(count - 1) * spacingMm[a]) / 2) as Vec3;
  const grid: Grid = { size, spacingMm, originMm, axes: LPS_AXES };
  const hu = new Int16Array(voxelCount(grid)).fill(FAT_HU);
  const structures = options.structures.map((structure) => {
    const pieces = structure.shapes.map((shape) => {
      const low = patientToIndex(grid, shape.lowMm).map((index) => Math.max(0, Math.floor(index)));
      const high = patientToIndex(grid, shape.highMm).map((index, a) =>
        Math.min(size[a] - 1, Math.ceil(index)),
      );
      const writer = new RunWriter(size[0]);
      for (let k = low[2]; k <= high[2]; k++) {
        for (let j = low[1]; j <= high[1]; j++) {
          const [x, y, z] = indexToPatient(grid, [0, j, k]);
          const row = size[0] * (j + size[1] * k);
          for (let i = low[0]; i <= high[0]; i++)
            if (shape.holds(x + i * spacingMm[0], y, z)) writer.add(row + i, row + i + 1);
        }
      }
      return writer.finish();
    });
    const runs = union(pieces, grid);
    if (structure.hu !== undefined)
      for (let r = 0; r < runs.length; r += 2) hu.fill(structure.hu, runs[r], runs[r + 1]);
    return { name: structure.name, runs };
  });
  if (!order) return { volume: { grid, hu }, masks: { grid, structures } };
  const volume = reorient({ grid, hu }, order);
  return { volume, masks: regridMasks({ grid, structures }, volume.grid) };
}
