import type { Vec3 } from '@/lib/domain/imaging/vector';
import type { WorkingImage } from './working-image';

/** The least overlap tried along each axis, as a share of the shorter image. */
const LEAST_OVERLAP: Vec3 = [0.6, 0.6, 0.15];
/** Offsets nearer than this along the body lead to the same fit. */
const DISTINCT_VOXELS = 2;

/** Shrinks the step from air to fat, so that organs and bone count beside the body's outline. */
const tone = (hu: number) => (hu < -150 ? -150 + 0.3 * (hu + 150) : hu);

/** Correlation over the overlap, with a mild preference for more of it: slivers match by chance. */
function scoreShift(fixed: WorkingImage, moving: WorkingImage, di: number, dj: number, dk: number): number {
  const [nx, ny, nz] = fixed.grid.size;
  const [mx, my, mz] = moving.grid.size;
  // prettier-ignore
  let n = 0, sumF = 0, sumM = 0, sumFF = 0, sumMM = 0, sumFM = 0;
  const [i0, i1] = [Math.max(0, -di), Math.min(nx, mx - di)];
  for (let k = Math.max(0, -dk); k < Math.min(nz, mz - dk); k++) {
    for (let j = Math.max(0, -dj); j < Math.min(ny, my - dj); j++) {
      const fixedRow = nx * (j + ny * k);
      const movingRow = di + mx * (j + dj + my * (k + dk));
      for (let i = i0; i < i1; i++) {
        const f = fixed.hu[fixedRow + i];
        const m = moving.hu[movingRow + i];
        if (Number.isNaN(f + m)) continue;
        n++;
        sumF += f;
        sumM += m;
        sumFF += f * f;
        sumMM += m * m;
        sumFM += f * m;
      }
    }
  }
  const spread = Math.sqrt((n * sumFF - sumF * sumF) * (n * sumMM - sumM * sumM));
  return spread > n * n ? ((n * sumFM - sumF * sumM) / spread) * n ** 0.15 : 0;
}

/**
 * Tries every whole-voxel shift of two coarse images with the same spacing, whatever their frames of reference.
 * Returns the best few offsets, each at another height, since one slice of a trunk looks much like the next.
 */
export function searchOffsets(fixed: WorkingImage, moving: WorkingImage, count: number): Vec3[] {
  const [fixedTones, movingTones] = [fixed, moving].map(({ grid, hu }) => ({ grid, hu: hu.map(tone) }));
  const [is, js, ks] = LEAST_OVERLAP.map((share, a) => {
    const overlap = Math.ceil(share * Math.min(fixed.grid.size[a], moving.grid.size[a]));
    const first = overlap - fixed.grid.size[a];
    return Array.from({ length: moving.grid.size[a] - overlap - first + 1 }, (_, index) => first + index);
  });
  const bestByHeight = ks.map((dk) => {
    let best = { shift: [0, 0, dk], score: 0 };
    for (const dj of js) {
      for (const di of is) {
        const score = scoreShift(fixedTones, movingTones, di, dj, dk);
        if (score > best.score) best = { shift: [di, dj, dk], score };
      }
    }
    return best;
  });
  const shifts: number[][] = [];
  for (const { shift, score } of bestByHeight.sort((a, b) => b.score - a.score)) {
    if (score > 0 && shifts.every((other) => Math.abs(other[2] - shift[2]) >= DISTINCT_VOXELS))
      shifts.push(shift);
  }
  const { originMm, spacingMm } = moving.grid;
  return shifts
    .slice(0, count)
    .map((shift) => shift.map((by, a) => originMm[a] + by * spacingMm[a] - fixed.grid.originMm[a]) as Vec3);
}
