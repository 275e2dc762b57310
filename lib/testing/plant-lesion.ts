import { findLungs, inLung, type LungMask } from '@/lib/domain/deltamed/lung-mask';
import { centroidMm, pointOf, shellAround } from '@/lib/domain/deltamed/regions';
import { patientToIndex } from '@/lib/domain/imaging/grid';
import { add, distance, subtract, type Vec3 } from '@/lib/domain/imaging/vector';
import type { Volume } from '@/lib/domain/imaging/volume';

/** The share of tissue, 0 to 1, at an offset from the lesion's centre. The offset is in diameters. */
export type LesionShape = (offset: Vec3) => number;

export interface Lesion {
  centreMm: Vec3;
  diameterMm: number;
  /** A solid ball by default. */
  shape?: LesionShape;
}

const TISSUE_HU = 40;
const CLEARANCE_MM = 6;
const solidBall: LesionShape = (offset) => Number(Math.hypot(...offset) <= 0.5);
/** Points within a voxel, so that a lesion's rim has partial volume as a scanner gives it. */
const WITHIN_VOXEL = [-0.25, 0.25].flatMap((i) =>
  [-0.25, 0.25].flatMap((j) => [-0.375, -0.125, 0.125, 0.375].map((k): Vec3 => [i, j, k])),
);

/** A copy of the scan with the lesions in it. Vessels and the chest wall show through. */
export function plantLesions({ grid, hu }: Volume, lesions: Lesion[]): Volume {
  const planted = hu.slice();
  const [nx, ny] = grid.size;
  for (const { centreMm, diameterMm, shape = solidBall } of lesions) {
    const centre = patientToIndex(grid, centreMm);
    const step = grid.spacingMm.map((mm) => mm / diameterMm);
    const [is, js, ks] = centre.map((middle, a) =>
      [...Array(grid.size[a]).keys()].filter((index) => (Math.abs(index - middle) - 1) * step[a] <= 1),
    );
    for (const index of ks.flatMap((k) => js.flatMap((j) => is.map((i): Vec3 => [i, j, k])))) {
      let tissue = 0;
      for (const within of WITHIN_VOXEL) {
        const [i, j, k] = subtract(add(index, within), centre);
        tissue += shape([i * step[0], j * step[1], k * step[2]]) / WITHIN_VOXEL.length;
      }
      const at = index[0] + nx * (index[1] + ny * index[2]);
      planted[at] = Math.round(planted[at] + tissue * Math.max(0, TISSUE_HU - planted[at]));
    }
  }
  return { grid, hu: planted };
}

/** The share of a sphere's surface that lies in aerated lung. */
export function lungAround(lungs: LungMask, centreMm: Vec3, radiusMm: number): number {
  const shell = shellAround(centreMm, radiusMm);
  return shell.filter((point) => inLung(lungs, point)).length / shell.length;
}

/** A spot chosen by rule: nearest to the lungs' centre of mass among those with 6 mm of lung all around. */
export function centralLesion(scan: Volume, diameterMm = 12): Lesion {
  const lungs = findLungs(scan);
  const middleMm = centroidMm(lungs.grid, lungs.voxels);
  const radiiMm = [0, diameterMm / 4, diameterMm / 2, diameterMm / 2 + CLEARANCE_MM];
  const centreMm = lungs.voxels
    .map((voxel) => pointOf(lungs.grid, voxel))
    .map((point) => ({ point, awayMm: distance(point, middleMm) }))
    .sort((a, b) => a.awayMm - b.awayMm)
    .find(({ point }) => radiiMm.every((radiusMm) => lungAround(lungs, point, radiusMm) === 1))?.point;
  if (!centreMm) throw new Error(`The scan has no room in its lungs for a ${diameterMm} mm lesion.`);
  return { centreMm, diameterMm };
}
