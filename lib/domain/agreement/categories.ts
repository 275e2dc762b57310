import { coefficientsFor, valueOf } from './coefficients';
import { coefficientInterval } from './interval';
import { coefficientErrors } from './jackknife';
import { largeSampleError } from './large-sample-error';
import {
  estimateOf,
  NO_VARIATION,
  NOTHING_COMPARED,
  undefinedBecause,
  type Agreement,
  type CategoryScale,
  type Statistic,
  type StatisticName,
} from './statistic';
import { tallyOf } from './tally';
import { countUnits, withReads, type GroupedRatings } from './units';

/** Agreement on a nominal or ordinal scale. */
export function categoryAgreement(
  { raters, patients }: GroupedRatings,
  scale: CategoryScale,
  only?: readonly StatisticName[],
): Agreement {
  const total = tallyOf(patients, scale, raters.length);
  const compared = withReads(patients, 2);
  const n = countUnits(compared);
  const coefficients = coefficientsFor(scale, raters.length).filter(
    ({ name }) => only?.includes(name) ?? true,
  );
  const errors = coefficientErrors(coefficients, total, patients);

  const statistics = coefficients.map((coefficient, at): Statistic => {
    if (n === 0) return undefinedBecause(NOTHING_COMPARED);
    const estimate = valueOf(coefficient, total);
    if (Number.isNaN(estimate)) return undefinedBecause(NO_VARIATION);
    const ci = coefficientInterval(coefficient, total, errors[at], compared.length);
    const se = only ? undefined : largeSampleError(coefficient, total, patients);
    return { ...estimateOf(estimate, ci, n, compared.length), ...(se === undefined ? {} : { se }) };
  });
  return Object.fromEntries(coefficients.map(({ name }, at) => [name, statistics[at]]));
}
