import { seededRandom, type Random } from '@/lib/domain/random';
import { agreement } from './agreement';
import type { AgreementOptions, RatingRow, StatisticName } from './statistic';

/** A population of reads whose agreement is the same from sample to sample. */
export interface Scenario {
  scale: AgreementOptions['scale'];
  /** How common each category is. */
  prevalence: number[];
  /** The chance that a reader gives the true category, rather than a guess drawn from the prevalence. */
  accuracy: number;
  /** Each patient is easier or harder by this much, which ties their units together. */
  accuracySpread: number;
  raterCount: number;
  /** A patient has from one to this many units. */
  maxUnits: number;
  missingShare: number;
}

const PAIRED = { raterCount: 2, maxUnits: 1, accuracySpread: 0, missingShare: 0 };

export const SCENARIOS = {
  spread: { ...PAIRED, scale: 'ordinal', prevalence: [0.1, 0.15, 0.25, 0.3, 0.2], accuracy: 0.75 },
  clustered: {
    scale: 'nominal',
    prevalence: [0.2, 0.1, 0.2, 0.1, 0.4],
    accuracy: 0.7,
    accuracySpread: 0.3,
    raterCount: 3,
    maxUnits: 6,
    missingShare: 0.2,
  },
  ceiling: { ...PAIRED, scale: 'ordinal', prevalence: [0, 0.005, 0.02, 0.125, 0.85], accuracy: 0.55 },
  rareFlag: { ...PAIRED, scale: 'nominal', prevalence: [0.95, 0.05], accuracy: 0.6 },
} satisfies Record<string, Scenario>;

export function simulateRatings(scenario: Scenario, patientCount: number, random: Random): RatingRow[] {
  const draw = () => {
    let left = random();
    return Math.max(
      0,
      scenario.prevalence.findIndex((share) => (left -= share) < 0),
    );
  };
  const rows: RatingRow[] = [];
  for (let patient = 0; patient < patientCount; patient++) {
    const accuracy = scenario.accuracy + (random() < 0.5 ? -1 : 1) * scenario.accuracySpread;
    for (let unit = Math.floor(random() * scenario.maxUnits); unit >= 0; unit--) {
      const truth = draw();
      for (let rater = 0; rater < scenario.raterCount; rater++) {
        if (random() < scenario.missingShare) continue;
        const value = random() < accuracy ? truth : draw();
        rows.push({ unit: `${patient}/${unit}`, rater: `${rater}`, value, cluster: `${patient}` });
      }
    }
  }
  return rows;
}

/** The population's value, from the model itself and without the estimators' code. */
function trueValue({ prevalence, accuracy, accuracySpread }: Scenario, name: StatisticName): number {
  // Two reads are either both true or independent, so each kappa and alpha is the chance of the first.
  const bothTrue = accuracy ** 2 + accuracySpread ** 2;
  const size = prevalence.length;
  const meanWeight = (shares: number[], weight: (steps: number) => number) =>
    shares.flatMap((p, a) => shares.map((q, b) => p * q * weight(Math.abs(a - b)))).reduce((x, y) => x + y);
  const observed = (weight: (steps: number) => number) =>
    bothTrue + (1 - bothTrue) * meanWeight(prevalence, weight);
  const exact = (steps: number) => Number(steps === 0);
  const gwet = (weight: (steps: number) => number) => {
    const even = prevalence.map(() => 1 / size);
    const chance = (meanWeight(even, weight) * (1 - meanWeight(prevalence, exact)) * size) / (size - 1);
    return (observed(weight) - chance) / (1 - chance);
  };
  if (name === 'percentAgreement') return observed(exact);
  if (name === 'withinOneAgreement') return observed((steps) => Number(steps <= 1));
  if (name === 'gwetAc1') return gwet(exact);
  if (name === 'gwetAc2') return gwet((steps) => 1 - (steps / (size - 1)) ** 2);
  return bothTrue;
}

/** For each statistic, the share of simulated studies whose interval holds the truth, among those with one. */
export function measureCoverage(
  scenario: Scenario,
  patientCount: number,
  studyCount: number,
  seed: number,
): Partial<Record<StatisticName, number>> {
  const random = seededRandom(seed);
  const options = { scale: scenario.scale, categories: [...scenario.prevalence.keys()] };
  const counts = new Map<string, { covered: number; given: number }>();
  for (let study = 0; study < studyCount; study++) {
    const statistics = agreement(simulateRatings(scenario, patientCount, random), options);
    for (const [name, statistic] of Object.entries(statistics)) {
      if (statistic.estimate === null || statistic.ci === null) continue;
      const truth = trueValue(scenario, name as StatisticName);
      const { covered, given } = counts.get(name) ?? { covered: 0, given: 0 };
      counts.set(name, {
        covered: covered + Number(statistic.ci[0] <= truth && truth <= statistic.ci[1]),
        given: given + 1,
      });
    }
  }
  return Object.fromEntries([...counts].map(([name, { covered, given }]) => [name, covered / given]));
}
