import { categoryAgreement } from './categories';
import { measurementAgreement } from './measurements';
import type { Agreement, RatingRow, Scale, StatisticName } from './statistic';
import { groupRatings } from './units';

/**
 * Every statistic that applies, or `only` those named, with intervals that keep each patient's units together.
 * Throws an InputError for a value off the scale, a repeated read, or a unit under two patients.
 */
export function agreement(
  rows: readonly RatingRow[],
  scale: Scale,
  only?: readonly StatisticName[],
): Agreement {
  const grouped = groupRatings(rows, scale);
  return scale.scale === 'interval'
    ? measurementAgreement(grouped, only)
    : categoryAgreement(grouped, scale, only);
}
