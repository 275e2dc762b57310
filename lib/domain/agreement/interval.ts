import { valueOf, type Coefficient } from './coefficients';
import { Tally } from './tally';

export const MIN_PATIENTS_FOR_INTERVAL = 10;

/** A kind of unit that a sample lacks can easily be as common as this many in a sample. */
const UNSEEN_UNITS = 2;

/** Student's 97.5% point, by the Cornish-Fisher series: within 0.001 from 9 degrees of freedom. */
export function studentQuantile(degrees: number): number {
  const z = 1.959963984540054;
  return (
    z +
    (z ** 3 + z) / (4 * degrees) +
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * degrees ** 2) +
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / (384 * degrees ** 3)
  );
}

function wilson(share: number, count: number, quantile: number): [number, number] {
  const added = quantile ** 2 / count;
  const half = Math.sqrt(added * (share * (1 - share) + added / 4));
  return [(share + added / 2 - half) / (1 + added), (share + added / 2 + half) / (1 + added)];
}

/** The coefficient after a few more units: unanimous on one category, or split between it and the commonest. */
function valuesWithUnseenUnits(coefficient: Coefficient, total: Tally): number[] {
  const commonest = total.shares.indexOf(Math.max(...total.shares));
  const extended = new Tally(total.categoryCount);
  return [...total.shares.keys()].flatMap((category) =>
    [
      [category, category],
      [category, commonest],
      [commonest, category],
    ].flatMap((pair) => {
      extended.copyFrom(total);
      extended.add(
        pair.map((chosen, rater) => ({ rater, category: chosen })),
        UNSEEN_UNITS,
      );
      return valueOf(coefficient.disagreement(extended)) ?? [];
    }),
  );
}

/**
 * A 95% interval: Wilson's for the observed disagreement, at the sample size that the standard error implies.
 * A standard error cannot know of ratings that did not occur, so the interval also spans their effect.
 */
export function confidenceInterval(
  coefficient: Coefficient,
  total: Tally,
  standardError: number | null,
  patientCount: number,
): [number, number] {
  const { observed, expected } = coefficient.disagreement(total);
  const share = Math.min(1, observed);
  const spread = share * (1 - share);
  const informative = standardError !== null && standardError > 1e-10 && spread > 1e-12;
  // Where patients do not vary, the safe assumption is that each is one observation.
  const count = informative ? spread / (standardError * expected) ** 2 : patientCount;
  const values = [
    ...wilson(share, count, studentQuantile(patientCount - 1)).map((bound) => 1 - bound / expected),
    ...valuesWithUnseenUnits(coefficient, total),
  ].map((value) => Math.min(1, Math.max(coefficient.floor, value)));
  const estimate = 1 - observed / expected;
  return [Math.min(estimate, ...values), Math.max(estimate, ...values)];
}
