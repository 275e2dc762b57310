import { centreMm } from '@/lib/domain/imaging/grid';
import { subtract } from '@/lib/domain/imaging/vector';
import type { Volume } from '@/lib/domain/imaging/volume';
import { applyAffine } from './affine';
import { blockGrid } from './block-match';
import { displace, fieldOf } from './displacement-field';
import { fitDeformation } from './fit-deformation';
import { alignGlobally } from './global-alignment';
import { invertField } from './invert-field';
import { buildPyramid } from './pyramid';
import { rateQuality } from './quality';
import { mapToBaseline, type Registration } from './registration';
import { findSizeChanges } from './size-changes';
import { warpImage } from './warp-image';

export interface RegisterOptions {
  onProgress?(fraction: number): void;
}

/** Steps at each level, coarse to fine, and roughly the share of the work that is done after them. */
const SCHEDULE = [
  { stepCount: 20, progress: 0.37 },
  { stepCount: 25, progress: 0.4 },
  { stepCount: 15, progress: 0.5 },
  { stepCount: 6, progress: 0.78 },
];
const RELEASE = { stepCount: 3, progress: 0.92 };

/** Deterministic, and seconds of solid work: call it off the main thread. It never refuses a pair; see `quality`. */
export function register(baseline: Volume, followup: Volume, options: RegisterOptions = {}): Registration {
  let done = 0;
  const report = (fraction: number) => {
    done = fraction;
    options.onProgress?.(fraction);
  };
  const reporting = ({ stepCount, progress }: typeof RELEASE) => {
    const share = (progress - done) / stepCount;
    return { stepCount, onStep: () => report(done + share) };
  };

  report(0);
  const levels = buildPyramid(baseline, followup, SCHEDULE.length);
  report(0.25);
  const affine = alignGlobally(levels[0], levels[1]);
  report(0.35);

  let u = fieldOf(blockGrid(levels[0].fixed.grid), (pointMm) => pointMm);
  levels.forEach(({ fixed, moving }, index) => {
    const coarser = u;
    u = fieldOf(blockGrid(fixed.grid), (pointMm) => displace(coarser, pointMm));
    fitDeformation(fixed, moving, affine, u, reporting(SCHEDULE[index]));
  });

  // Lesions that the fit squeezed to their old size are let go, to move with the tissue around them.
  const { fixed, moving } = levels[levels.length - 1];
  fitDeformation(fixed, moving, affine, u, { ...reporting(RELEASE), ignored: findSizeChanges(fixed, u) });

  const quality = rateQuality({ fixed, moving }, warpImage(moving, fixed.grid, affine, u.vectorsMm));
  // Bending one body to look like another is worse than not bending it.
  if (quality.grade === 'poor') u.vectorsMm.fill(0);
  const toFollowup = fieldOf(u.grid, (pointMm) => applyAffine(affine, displace(u, pointMm)));
  const toBaseline = invertField(toFollowup);
  report(1);
  const centre = centreMm(followup.grid);
  const centreShiftMm = subtract(mapToBaseline({ toFollowup, toBaseline, quality }, centre), centre);
  return { toFollowup, toBaseline, quality: { ...quality, centreShiftMm } };
}
