import type { CategoryScale, StatisticName } from './statistic';
import { distancesOn, type Tally } from './tally';

/** Every coefficient is 1 − observed / expected. Both are mean disagreements between 0 and 1. */
export interface Coefficient {
  name: StatisticName;
  observed: (tally: Tally) => number;
  expected: (tally: Tally) => number;
  /** Where an interval is cut off. */
  floor: 0 | -1;
}

/** NaN where chance leaves no room to disagree. The margin absorbs rounding after a subtraction. */
export function valueOf({ observed, expected }: Coefficient, tally: Tally): number {
  const byChance = expected(tally);
  return byChance > 1e-11 ? 1 - observed(tally) / byChance : NaN;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total;
}

export function dot(first: ArrayLike<number>, second: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < first.length; at++) total += first[at] * second[at];
  return total;
}

/** How often independent draws from two sets of counts differ. */
export const differByChance = (first: Float64Array, second: Float64Array): number =>
  1 - dot(first, second) / (sum(first) * sum(second));

/** The mean distance between independent draws from two sets of counts. */
function meanByChance(first: Float64Array, second: Float64Array, distances: Float64Array): number {
  let total = 0;
  for (let a = 0; a < first.length; a++) {
    for (let b = 0; b < second.length; b++) total += first[a] * second[b] * distances[Math.abs(a - b)];
  }
  return total / (sum(first) * sum(second));
}

/** Gwet's chance agreement is this multiple of the chance that two pooled reads differ. */
export function gwetFactor(distances: Float64Array): number {
  const size = distances.length;
  let apart = 0;
  for (let steps = 1; steps < size; steps++) apart += 2 * (size - steps) * distances[steps];
  return (size ** 2 - apart) / (size * (size - 1));
}

/** The mean, over pairs of raters, of the chance that they differ. */
function congerChance({ margins, size }: Tally, pooled: Float64Array): number {
  pooled.fill(0);
  let [raters, own] = [0, 0];
  for (const margin of margins) {
    const reads = sum(margin);
    if (reads < 1e-9) continue;
    raters++;
    own += dot(margin, margin) / reads ** 2;
    for (let at = 0; at < size; at++) pooled[at] += margin[at] / reads;
  }
  return 1 - (dot(pooled, pooled) - own) / (raters * (raters - 1));
}

function krippendorff({ scale, categories: { length: size } }: CategoryScale): Coefficient {
  const withoutReplacement = ({ compared }: Tally): number => sum(compared) / (sum(compared) - 1);
  const base = { name: 'krippendorffAlpha', floor: -1 } as const;
  if (scale === 'nominal') {
    return {
      ...base,
      observed: ({ coincidences }) => 1 - coincidences[0] / sum(coincidences),
      expected: (tally) => differByChance(tally.compared, tally.compared) * withoutReplacement(tally),
    };
  }
  const ranks = new Float64Array(size);
  /** Each category's middle rank among all reads, from 0 to 1. */
  const rank = (compared: Float64Array): number => {
    const reads = sum(compared);
    for (let at = 0, below = 0; at < size; below += compared[at++]) {
      ranks[at] = (below + compared[at] / 2) / reads;
    }
    return reads;
  };
  return {
    ...base,
    observed({ compared, coincidenceTable }) {
      const reads = rank(compared);
      let total = 0;
      for (let a = 0; a < size; a++) {
        for (let b = 0; b < size; b++) total += coincidenceTable[a * size + b] * (ranks[a] - ranks[b]) ** 2;
      }
      return total / reads;
    },
    expected(tally) {
      const reads = rank(tally.compared);
      let squares = 0;
      for (let at = 0; at < size; at++) squares += tally.compared[at] * (ranks[at] - 0.5) ** 2;
      return ((2 * squares) / reads) * withoutReplacement(tally);
    },
  };
}

/** The coefficients that apply to a scale and a number of raters, in the order of a report. */
export function coefficientsFor(scale: CategoryScale, raterCount: number): Coefficient[] {
  const size = scale.categories.length;
  const [differs, beyondOne, linear, quadratic] = (
    ['differs', 'beyondOne', 'linear', 'quadratic'] as const
  ).map((name) => distancesOn(name, size));

  const corrected = (
    name: StatisticName,
    distances: Float64Array,
    expected: Coefficient['expected'],
  ): Coefficient => ({
    name,
    floor: -1,
    observed: ({ pairs }) => dot(pairs, distances) / sum(pairs),
    expected,
  });
  const share = (name: StatisticName, distances: Float64Array): Coefficient => ({
    ...corrected(name, distances, () => 1),
    floor: 0,
  });
  const weighted = (name: StatisticName, distances: Float64Array): Coefficient =>
    corrected(name, distances, ({ margins }) => meanByChance(margins[0], margins[1], distances));
  const pooledChance = ({ shares }: Tally): number => differByChance(shares, shares);
  const gwet = (name: StatisticName, distances: Float64Array): Coefficient => {
    const factor = gwetFactor(distances);
    return corrected(name, distances, (tally) => 1 - factor * pooledChance(tally));
  };

  const ordinal = scale.scale === 'ordinal';
  const paired = raterCount === 2;
  const scratch = new Float64Array(size);
  return [
    share('percentAgreement', differs),
    ordinal && share('withinOneAgreement', beyondOne),
    paired && corrected('cohenKappa', differs, ({ margins }) => differByChance(margins[0], margins[1])),
    paired && ordinal && weighted('linearKappa', linear),
    paired && ordinal && weighted('quadraticKappa', quadratic),
    corrected('fleissKappa', differs, pooledChance),
    raterCount > 2 && corrected('congerKappa', differs, (tally) => congerChance(tally, scratch)),
    krippendorff(scale),
    gwet('gwetAc1', differs),
    ordinal && gwet('gwetAc2', quadratic),
  ].filter((coefficient) => coefficient !== false);
}
