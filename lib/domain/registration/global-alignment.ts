import { centreMm } from '@/lib/domain/imaging/grid';
import { subtract } from '@/lib/domain/imaging/vector';
import { translation, type Affine } from './affine';
import { matchBlocks } from './block-match';
import { fitAffine, STIFFNESS } from './fit-affine';
import type { Level } from './pyramid';
import { searchOffsets } from './search-offsets';
import { warpImage } from './warp-image';

const CANDIDATES = 8;

/** The mean agreement of the blocks, with a mild preference for more of them. */
function evidence({ fixed, moving }: Level, affine: Affine): number {
  const { weight, correlation } = matchBlocks(fixed, warpImage(moving, fixed.grid, affine, null));
  const total = weight.reduce((sum, share) => sum + share, 0);
  const agreement = weight.reduce((sum, share, block) => sum + share * correlation[block], 0);
  return agreement / (total + 1) ** 0.8;
}

/** Searches the coarse level for starts, fits each rigidly, and lets the best one stretch. */
export function alignGlobally(coarse: Level, finer: Level): Affine {
  const centresMm = subtract(centreMm(coarse.moving.grid), centreMm(coarse.fixed.grid));
  let best = { affine: translation(centresMm), evidence: 0 };
  for (const offsetMm of searchOffsets(coarse.fixed, coarse.moving, CANDIDATES)) {
    const rough = fitAffine(coarse.fixed, coarse.moving, translation(offsetMm), STIFFNESS.rigid, 10);
    const affine = fitAffine(finer.fixed, finer.moving, rough, STIFFNESS.rigid, 6);
    const candidate = { affine, evidence: evidence(finer, affine) };
    if (candidate.evidence > best.evidence) best = candidate;
  }
  return fitAffine(finer.fixed, finer.moving, best.affine, STIFFNESS.affine, 15);
}
