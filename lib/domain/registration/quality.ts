import { matchBlocks, type BlockMatches } from './block-match';
import type { Level } from './pyramid';
import type { RegistrationQuality } from './registration';

/** Below this a block shows mostly noise, which no registration can match. */
const FAINTEST_DETAIL_HU = 30;
/** Above this a block is an outline, of the skin or a lung. Anyone's can be bent to match, so it counts little. */
const OUTLINE_HU = 200;
const OUTLINE_WEIGHT = 0.1;
const AGREEING_CORRELATION = 0.7;

/** Both lie in the gap between the scores of true pairs and of strangers: see docs/registration.md. */
const LEAST_SCORE = { good: 0.6, fair: 0.45 };
/** A few blocks can be made to agree by chance. */
const FEWEST_BLOCKS = { good: 50, fair: 5 };
/** Of the smaller scan. */
const LEAST_OVERLAP_SHARE = 0.3;

function agreement({ weight, contrastHu, correlation }: BlockMatches): { score: number; blockCount: number } {
  let blockCount = 0;
  let total = 0;
  let agreeing = 0;
  contrastHu.forEach((hu, block) => {
    if (hu < FAINTEST_DETAIL_HU) return;
    const share = weight[block] * (hu > OUTLINE_HU ? OUTLINE_WEIGHT : 1);
    blockCount++;
    total += share;
    if (correlation[block] > AGREEING_CORRELATION) agreeing += share;
  });
  return { score: total > 0 ? agreeing / total : 0, blockCount };
}

function overlapShare({ fixed, moving }: Level, warped: Float32Array): number {
  const countKnown = (hu: Float32Array, other = hu) => {
    let count = 0;
    for (let at = 0; at < hu.length; at++) if (!Number.isNaN(hu[at] + other[at])) count++;
    return count;
  };
  return countKnown(fixed.hu, warped) / Math.min(countKnown(fixed.hu), countKnown(moving.hu));
}

/** The score is the share of the overlap's detailed blocks that look alike once aligned. */
export function rateQuality(level: Level, warped: Float32Array): RegistrationQuality {
  const { score, blockCount } = agreement(matchBlocks(level.fixed, warped));
  if (blockCount < FEWEST_BLOCKS.fair) {
    return { score: 0, grade: 'poor', reason: 'The scans share too little detail to be aligned.' };
  }
  if (score < LEAST_SCORE.fair) {
    const reason = 'The scans do not match. They may show different patients or different parts of the body.';
    return { score, grade: 'poor', reason };
  }
  if (score < LEAST_SCORE.good) {
    return {
      score,
      grade: 'fair',
      reason: 'Much of the anatomy does not line up. Check linked positions by eye.',
    };
  }
  if (blockCount < FEWEST_BLOCKS.good || overlapShare(level, warped) < LEAST_OVERLAP_SHARE) {
    const reason = 'The scans have only a small region in common. Linked positions outside it are guesses.';
    return { score, grade: 'fair', reason };
  }
  return { score, grade: 'good', reason: null };
}
