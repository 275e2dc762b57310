import type { RatingRow } from './statistic';

/** From here on, two readers who choose at random already agree more than half the time. */
const CEILING_SHARE = 0.75;

export const CEILING_WARNING =
  "Most ratings are the same, so readers would often agree by chance. Kappa and alpha then turn on a few cases and can be near zero, while Gwet's AC1 and AC2 stay high even for random ratings. Judge them together with the table of counts.";

/** Whether one category holds so many of the ratings that kappa and Gwet's coefficients part ways. */
export function nearCeiling(rows: readonly Pick<RatingRow, 'value'>[]): boolean {
  const counts = new Map<RatingRow['value'], number>();
  for (const { value } of rows) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts.values()].some((count) => count >= CEILING_SHARE * rows.length);
}
