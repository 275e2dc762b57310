import type { AgreementOptions, StatisticName } from './statistic';
import type { Tally } from './tally';

/** Every coefficient is 1 − observed / expected. Both are mean disagreements between 0 and 1. */
export interface Disagreement {
  observed: number;
  expected: number;
}

export interface Coefficient {
  name: StatisticName;
  disagreement: (tally: Tally) => Disagreement;
  /** Where an interval is cut off. */
  floor: 0 | -1;
}

/** Null where chance leaves no room to disagree. The margin absorbs rounding after a subtraction. */
export const valueOf = ({ observed, expected }: Disagreement): number | null =>
  expected > 1e-11 ? 1 - observed / expected : null;

/** How far apart two positions on the scale are, from 0 to 1. */
type Distance = (a: number, b: number) => number;

function sum(values: Float64Array): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total;
}

/** The mean distance over a square table of pairs. */
function meanOfPairs(table: Float64Array, size: number, distance: Distance): number {
  let total = 0;
  for (let a = 0; a < size; a++) for (let b = 0; b < size; b++) total += table[a * size + b] * distance(a, b);
  return total / sum(table);
}

/** The mean distance between independent draws from two sets of counts. */
function meanByChance(first: Float64Array, second: Float64Array, distance: Distance): number {
  let total = 0;
  for (let a = 0; a < first.length; a++) {
    for (let b = 0; b < second.length; b++) total += first[a] * second[b] * distance(a, b);
  }
  return total / (sum(first) * sum(second));
}

const differs: Distance = (a, b) => (a === b ? 0 : 1);

function krippendorff(scale: AgreementOptions['scale'], size: number): Coefficient['disagreement'] {
  const counts = new Float64Array(size);
  const midRanks = new Float64Array(size);
  return ({ coincidences }) => {
    let reads = 0;
    for (let a = 0; a < size; a++) {
      counts[a] = 0;
      for (let b = 0; b < size; b++) counts[a] += coincidences[a * size + b];
      midRanks[a] = reads + counts[a] / 2;
      reads += counts[a];
    }
    const distance: Distance =
      scale === 'nominal' ? differs : (a, b) => ((midRanks[a] - midRanks[b]) / reads) ** 2;
    return {
      observed: meanOfPairs(coincidences, size, distance),
      expected: (meanByChance(counts, counts, distance) * reads) / (reads - 1),
    };
  };
}

/** The coefficients that apply to a scale and a number of raters, in the order of a report. */
export function coefficientsFor({ scale, categories }: AgreementOptions, raterCount: number): Coefficient[] {
  const size = categories.length;
  const linear: Distance = (a, b) => Math.abs(a - b) / (size - 1);
  const quadratic: Distance = (a, b) => linear(a, b) * linear(a, b);
  const beyondOne: Distance = (a, b) => (Math.abs(a - b) > 1 ? 1 : 0);

  const share = (name: StatisticName, distance: Distance): Coefficient => ({
    name,
    floor: 0,
    disagreement: ({ pairs }) => ({ observed: meanOfPairs(pairs, size, distance), expected: 1 }),
  });
  const corrected = (
    name: StatisticName,
    distance: Distance,
    chance: (tally: Tally) => number,
  ): Coefficient => ({
    name,
    floor: -1,
    disagreement: (tally) => ({
      observed: meanOfPairs(tally.pairs, size, distance),
      expected: chance(tally),
    }),
  });
  const cohen = (name: StatisticName, distance: Distance) =>
    corrected(name, distance, ({ margins }) => meanByChance(margins[0], margins[1], distance));
  const pooledChance = ({ shares }: Tally) => meanByChance(shares, shares, differs);
  const gwet = (name: StatisticName, distance: Distance) => {
    const even = new Float64Array(size).fill(1);
    const agreementOfGuesses = 1 - meanByChance(even, even, distance);
    return corrected(
      name,
      distance,
      (tally) => 1 - (agreementOfGuesses * pooledChance(tally) * size) / (size - 1),
    );
  };

  const ordinal = scale === 'ordinal';
  const paired = raterCount === 2;
  return [
    share('percentAgreement', differs),
    ...(ordinal ? [share('withinOneAgreement', beyondOne)] : []),
    ...(paired ? [cohen('cohenKappa', differs)] : []),
    ...(paired && ordinal ? [cohen('linearKappa', linear), cohen('quadraticKappa', quadratic)] : []),
    corrected('fleissKappa', differs, pooledChance),
    { name: 'krippendorffAlpha', floor: -1, disagreement: krippendorff(scale, size) },
    gwet('gwetAc1', differs),
    ...(ordinal ? [gwet('gwetAc2', quadratic)] : []),
  ];
}
