import { dot, sum } from './coefficients';
import { correlations } from './correlations';
import { intraclassCorrelations } from './icc';
import { correlationInterval, shareInterval, studentInterval } from './interval';
import { PatientSums } from './jackknife';
import {
  estimateOf,
  NO_VARIATION,
  NOTHING_COMPARED,
  undefinedBecause,
  type Agreement,
  type Statistic,
  type StatisticName,
} from './statistic';
import { countUnits, withReads, type GroupedRatings, type Unit } from './units';

/** Bland and Altman's multiple of the standard deviation. */
const LIMIT_DEVIATIONS = 1.96;
const OF_TWO_RATERS = ['bias', 'lowerLimit', 'upperLimit', 'pearson', 'spearman', 'kendall'];

/** The share of a unit's pairs of reads that are equal. */
export function equalShare(reads: readonly { value: unknown }[]): number {
  let equal = 0;
  for (let a = 1; a < reads.length; a++)
    for (let b = 0; b < a; b++) equal += Number(reads[a].value === reads[b].value);
  return (2 * equal) / (reads.length * (reads.length - 1));
}

/** How often two reads of a unit are equal. Every unit must have two or more. */
export function exactAgreement(patients: Unit[][]): Statistic {
  if (patients.length === 0) return undefinedBecause(NOTHING_COMPARED);
  const sums = new PatientSums(patients, (unit) => [1, equalShare(unit)]);
  const found = sums.jackknife(([units, equal]) => equal / units);
  return estimateOf(
    found.estimate,
    shareInterval(found, patients.length),
    countUnits(patients),
    patients.length,
  );
}

function intervalAlpha(patients: Unit[][]): Statistic {
  if (patients.length === 0) return undefinedBecause(NOTHING_COMPARED);
  const found = new PatientSums(patients, (unit) => {
    const values = unit.map(({ value }) => value);
    const [reads, total, squares] = [values.length, sum(values), dot(values, values)];
    return [reads, total, squares, Math.max(0, reads * squares - total ** 2) / (reads - 1)];
  }).jackknife(([reads, total, squares, within]) => {
    const spread = squares - total ** 2 / reads;
    return spread > 1e-13 * squares ? 1 - (within * (reads - 1)) / (reads * spread) : NaN;
  });
  if (Number.isNaN(found.estimate)) return undefinedBecause(NO_VARIATION);
  const ci = correlationInterval(found, patients.length);
  return estimateOf(found.estimate, ci, countUnits(patients), patients.length);
}

/** The mean of each patient's differences between two readers, and the limits that hold 95% of them. */
export function blandAltman(patients: number[][]): Agreement {
  const n = countUnits(patients);
  const sums = new PatientSums(patients, (difference) => [1, difference, difference ** 2]);
  const at = (deviations: number): Statistic => {
    if (n < 2) return undefinedBecause('Limits of agreement need two units that both readers measured.');
    const found = sums.jackknife(([count, total, squares]) => {
      const variance = Math.max(0, squares - total ** 2 / count) / (count - 1);
      return total / count + (deviations && deviations * Math.sqrt(variance));
    });
    return estimateOf(found.estimate, studentInterval(found, patients.length), n, patients.length);
  };
  return { bias: at(0), lowerLimit: at(-LIMIT_DEVIATIONS), upperLimit: at(LIMIT_DEVIATIONS) };
}

/** Differences are the first rater's value less the second's. */
function betweenTwo(patients: Unit[][]): Agreement {
  const pairs = patients.map((units, patient) =>
    units.map(([a, b]) => {
      const [x, y] = a.rater === 0 ? [a.value, b.value] : [b.value, a.value];
      return { x, y, cluster: String(patient) };
    }),
  );
  return { ...blandAltman(pairs.map((own) => own.map(({ x, y }) => x - y))), ...correlations(pairs.flat()) };
}

/** Agreement on an interval scale. */
export function measurementAgreement(
  { raters, patients }: GroupedRatings,
  only?: readonly StatisticName[],
): Agreement {
  const compared = withReads(patients, 2);
  // Sums of squares lose digits far from zero. Subtracting one of the values keeps equal values exactly equal.
  const origin = compared[0]?.[0][0].value ?? 0;
  const centred = compared.map((units) =>
    units.map((unit) => unit.map(({ rater, value }) => ({ rater, value: value - origin }))),
  );
  const isWanted = (name: string): boolean => only?.includes(name as StatisticName) ?? true;
  const needsPairs = raters.length === 2 && OF_TWO_RATERS.some(isWanted);
  const statistics = {
    percentAgreement: exactAgreement(compared),
    krippendorffAlpha: intervalAlpha(centred),
    ...intraclassCorrelations(centred, raters.length),
    ...(needsPairs ? betweenTwo(compared) : {}),
  };
  return Object.fromEntries(Object.entries(statistics).filter(([name]) => isWanted(name)));
}
