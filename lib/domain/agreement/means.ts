import { shareInterval, studentInterval } from './interval';
import { jackknifeError, PatientSums, type Jackknifed } from './jackknife';
import { betaQuantile } from './quantiles';
import { estimateOf, undefinedBecause, type Statistic } from './statistic';
import { byPatient } from './units';

/** One value, and the patient whom it concerns. */
export interface Observation {
  value: number;
  cluster?: string;
}

const NO_READS = 'There are no such reads.';

/** Written out rather than through `PatientSums`, because a dashboard takes the mean of every rating twice. */
function meanOf(observations: readonly Observation[]): Jackknifed & { patientCount: number } {
  const patients = new Map<unknown, { count: number; sum: number }>();
  let total = 0;
  for (const { value, cluster } of observations) {
    const key = cluster ?? patients.size;
    let own = patients.get(key);
    if (!own) patients.set(key, (own = { count: 0, sum: 0 }));
    own.count++;
    own.sum += value;
    total += value;
  }
  const n = observations.length;
  const leftOut = Array.from(patients.values(), ({ count, sum }) => (total - sum) / (n - count));
  return { estimate: total / n, error: jackknifeError(leftOut), patientCount: patients.size };
}

/**
 * The share of values that are 1 and not 0, with Clopper and Pearson's exact interval. Where a patient has several
 * values, the sample size shrinks by the design effect (Korn and Graubard); without any variation, to the patients.
 */
export function proportion(observations: readonly Observation[]): Statistic {
  const n = observations.length;
  if (n === 0) return undefinedBecause(NO_READS);
  const { estimate, error, patientCount } = meanOf(observations);
  const implied = error > 1e-10 ? (estimate * (1 - estimate)) / error ** 2 + 1 : patientCount;
  const count = patientCount === n ? n : Math.min(n, implied);
  const [yes, no] = [count * estimate, count * (1 - estimate)];
  const low = estimate === 0 ? 0 : betaQuantile(0.025, yes, no + 1);
  return { estimate, ci: [low, estimate === 1 ? 1 : betaQuantile(0.975, yes + 1, no)], n };
}

/** The mean of ratings on a scale. Its interval stays on the scale, and has width even if all ratings are alike. */
export function meanRating(observations: readonly Observation[], lowest: number, highest: number): Statistic {
  if (observations.length === 0) return undefinedBecause(NO_READS);
  const { estimate, error, patientCount } = meanOf(observations);
  const span = highest - lowest;
  const [low, high] = shareInterval(
    { estimate: (estimate - lowest) / span, error: error / span },
    patientCount,
  );
  return estimateOf(estimate, [lowest + low * span, lowest + high * span], observations.length, patientCount);
}

export function mean(observations: readonly Observation[]): Statistic {
  if (observations.length === 0) return undefinedBecause(NO_READS);
  const found = meanOf(observations);
  const ci = studentInterval(found, found.patientCount);
  return estimateOf(found.estimate, ci, observations.length, found.patientCount);
}

/** The first group's mean less the second's. A patient in both is left out of both at once. */
export function meanDifference(first: readonly Observation[], second: readonly Observation[]): Statistic {
  if (first.length === 0 || second.length === 0) return undefinedBecause('One of the groups has no reads.');
  const patients = byPatient([
    ...first.map(({ value, cluster }) => ({ cluster, terms: [1, value, 0, 0] })),
    ...second.map(({ value, cluster }) => ({ cluster, terms: [0, 0, 1, value] })),
  ]);
  const found = new PatientSums(patients, ({ terms }) => [...terms]).jackknife(([n1, sum1, n2, sum2]) =>
    n1 > 0 && n2 > 0 ? sum1 / n1 - sum2 / n2 : NaN,
  );
  const ci = studentInterval(found, patients.length);
  return estimateOf(found.estimate, ci, first.length + second.length, patients.length);
}

/** One part of a ratio of sums, such as the matched events of a case out of all its events. */
export interface Part {
  part: number;
  whole: number;
  cluster?: string;
}

/** All the parts over all the wholes. `n` counts the entries whose whole is not empty. */
export function pooledShare(parts: readonly Part[], reasonIfEmpty: string): Statistic {
  const counted = parts.filter(({ whole }) => whole > 0);
  if (counted.length === 0) return undefinedBecause(reasonIfEmpty);
  const patients = byPatient(counted);
  const found = new PatientSums(patients, ({ part, whole }) => [part, whole]).jackknife(([a, b]) => a / b);
  return estimateOf(found.estimate, shareInterval(found, patients.length), counted.length, patients.length);
}

export function median(values: readonly number[]): number | null {
  const sorted = Float64Array.from(values).sort();
  const middle = (sorted.length - 1) / 2;
  return sorted.length === 0 ? null : (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}
