import { dot, gwetFactor, sum, valueOf, type Coefficient } from './coefficients';
import type { StatisticName } from './statistic';
import { distancesOn, type DistanceName, type Tally } from './tally';
import { countUnits, withReads, type Unit } from './units';

const DISTANCE_OF: Partial<Record<StatisticName, DistanceName>> = {
  cohenKappa: 'differs',
  linearKappa: 'linear',
  quadraticKappa: 'quadratic',
  gwetAc1: 'differs',
  gwetAc2: 'quadratic',
};

function meanDistance(unit: Unit, distances: Float64Array): number {
  let total = 0;
  for (const a of unit) for (const b of unit) total += distances[Math.abs(a.value - b.value)];
  return total / (unit.length * (unit.length - 1));
}

/** For each rater and category, the disagreement that such a read can expect by chance. */
function chanceOfEachRead(isGwet: boolean, total: Tally, distances: Float64Array): Float64Array[] {
  if (isGwet) {
    const [factor, units] = [gwetFactor(distances), sum(total.shares)];
    return Array<Float64Array>(total.raterCount).fill(total.shares.map((n) => 1 - factor * (1 - n / units)));
  }
  return total.margins.toReversed().map((other) => {
    const [reads, away] = [sum(other), (own: number) => other.map((_, at) => distances[Math.abs(own - at)])];
    return other.map((_, own) => dot(other, away(own)) / reads);
  });
}

/**
 * The linearised standard error of Fleiss, Cohen and Everitt for Cohen's kappas, and of Gwet for AC1 and AC2,
 * with each patient's units summed. It is given for comparison with other software; no interval uses it.
 */
export function largeSampleError(coefficient: Coefficient, total: Tally, all: Unit[][]): number | undefined {
  const distance = DISTANCE_OF[coefficient.name];
  if (!distance) return undefined;
  const isGwet = coefficient.name.startsWith('gwet');
  const patients = isGwet ? all : withReads(all, 2);
  if (patients.length < 2) return undefined;

  const distances = distancesOn(distance, total.size);
  const chances = chanceOfEachRead(isGwet, total, distances);
  const [estimate, expected] = [valueOf(coefficient, total), coefficient.expected(total)];
  const [unitCount, comparedCount] = [countUnits(patients), Math.round(sum(total.pairs))];
  const influence = (unit: Unit): number => {
    const own = unit.length < 2 ? 0 : 1 - meanDistance(unit, distances) / expected;
    const chance = unit.reduce((mean, { rater, value }) => mean + chances[rater][value] / unit.length, 0);
    return (own * unitCount) / comparedCount + 2 * (1 - estimate) * (chance / expected - 1) - estimate;
  };
  const squares = sum(patients.map((units) => sum(units.map(influence)) ** 2));
  // The published two-rater formulas divide by n, and the one for many raters or gaps by n − 1.
  const isPaired = total.raterCount === 2 && unitCount === comparedCount;
  return Math.sqrt(squares * (isPaired ? 1 : patients.length / (patients.length - 1))) / unitCount;
}
