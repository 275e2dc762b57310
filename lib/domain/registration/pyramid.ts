import type { Grid } from '@/lib/domain/imaging/grid';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import type { Volume } from '@/lib/domain/imaging/volume';
import { isolateBody } from './body';
import { coarsen, toWorkingImage, type WorkingImage } from './working-image';

/** The two scans at one spacing. The baseline is fixed, and the follow-up moves. */
export interface Level {
  fixed: WorkingImage;
  moving: WorkingImage;
}

const FINEST_MM = 2;
/** Larger scans get coarser working images, which bounds time and memory. */
const MOST_VOXELS = 8e6;

const extentMm = ({ size, spacingMm }: Grid) => size.map((count, a) => count * spacingMm[a]);

/** Coarse to fine, each level with half the spacing of the one before. */
export function buildPyramid(baseline: Volume, followup: Volume, levelCount: number): Level[] {
  const [baselineMm3, followupMm3] = [baseline, followup].map(({ grid }) =>
    extentMm(grid).reduce((product, mm) => product * mm),
  );
  const finestMm = Math.max(FINEST_MM, Math.cbrt(Math.max(baselineMm3, followupMm3) / MOST_VOXELS));
  const resolutionMm = baseline.grid.spacingMm.map((mm, a) =>
    Math.max(mm, followup.grid.spacingMm[a]),
  ) as Vec3;
  const [fixed, moving] = [baseline, followup].map((volume) =>
    isolateBody(toWorkingImage(volume, [finestMm, finestMm, finestMm], resolutionMm)),
  );
  // A thin slab keeps a few slices at every level, or nothing could place it along the body.
  const thinnerMm = Math.min(extentMm(fixed.grid)[2], extentMm(moving.grid)[2]);
  const levels = [{ fixed, moving }];
  while (levels.length < levelCount) {
    const mm = finestMm * 2 ** levels.length;
    const spacingMm: Vec3 = [mm, mm, Math.min(mm, Math.max(finestMm, thinnerMm / 4))];
    levels.unshift({
      fixed: coarsen(levels[0].fixed, spacingMm),
      moving: coarsen(levels[0].moving, spacingMm),
    });
  }
  return levels;
}
