import { categoryAgreement } from '@/lib/domain/agreement/categories';
import { eventF1 } from '@/lib/domain/agreement/event-f1';
import { meanDifference, meanRating, proportion } from '@/lib/domain/agreement/means';
import { measurementAgreement } from '@/lib/domain/agreement/measurements';
import { simulateStudy, type Population } from '@/lib/domain/agreement/simulation';
import type { RatingRow, Statistic } from '@/lib/domain/agreement/statistic';
import type { GroupedRatings } from '@/lib/domain/agreement/units';
import { gaussian, seededRandom, type Random } from '@/lib/domain/random';

/** A way to simulate a study, and the true values, worked out from the model without the estimators' code. */
export interface Scenario {
  simulate: (patientCount: number, random: Random) => Record<string, Statistic>;
  truth: Record<string, number>;
}

type Rated = Population & { prevalence: number[] };

export const POPULATIONS = {
  spread: { prevalence: [0.1, 0.15, 0.25, 0.3, 0.2], agreement: 0.56, raterCount: 2 },
  clustered: {
    prevalence: [0.2, 0.1, 0.2, 0.1, 0.4],
    agreement: 0.58,
    patientEffect: 0.42,
    raterCount: 3,
    maxUnits: 6,
    missingShare: 0.2,
  },
  ceiling: { prevalence: [0, 0.005, 0.02, 0.125, 0.85], agreement: 0.3, raterCount: 2 },
  rareFlag: { prevalence: [0.95, 0.05], agreement: 0.36, raterCount: 2 },
} satisfies Record<string, Rated>;

export const rowsOfStudy = ({ patients }: GroupedRatings): RatingRow[] =>
  patients.flatMap((units, patient) =>
    units.flatMap((unit, at) =>
      unit.map(({ rater, value }) => ({
        unit: `${patient}/${at}`,
        rater: `${rater}`,
        value,
        cluster: `${patient}`,
      })),
    ),
  );

const each = (names: string, value: number) =>
  Object.fromEntries(names.split(' ').map((name) => [name, value]));

function rated(population: Rated, scale: 'nominal' | 'ordinal'): Scenario {
  const { prevalence, agreement } = population;
  const size = prevalence.length;
  type Weight = (steps: number) => number;
  const meanWeight = (shares: number[], weight: Weight) =>
    shares.flatMap((p, a) => shares.map((q, b) => p * q * weight(Math.abs(a - b)))).reduce((x, y) => x + y);
  const observed = (weight: Weight) => agreement + (1 - agreement) * meanWeight(prevalence, weight);
  const exact: Weight = (steps) => Number(steps === 0);
  const gwet = (weight: Weight) => {
    const even = prevalence.map(() => 1 / size);
    const chance = (meanWeight(even, weight) * (1 - meanWeight(prevalence, exact)) * size) / (size - 1);
    return (observed(weight) - chance) / (1 - chance);
  };
  return {
    simulate(patientCount, random) {
      const study = simulateStudy(population, patientCount, random);
      const reads = rowsOfStudy(study).map(({ value, cluster }) => ({ value: Number(value), cluster }));
      return {
        ...categoryAgreement(study, { scale, categories: [...prevalence.keys()] }),
        ...(scale === 'ordinal'
          ? { meanRating: meanRating(reads, 0, size - 1) }
          : { proportion: proportion(reads.map((read) => ({ ...read, value: Number(read.value === 1) }))) }),
      };
    },
    truth: {
      ...each('cohenKappa linearKappa quadraticKappa fleissKappa congerKappa krippendorffAlpha', agreement),
      percentAgreement: observed(exact),
      withinOneAgreement: observed((steps) => Number(steps <= 1)),
      gwetAc1: gwet(exact),
      gwetAc2: gwet((steps) => 1 - (steps / (size - 1)) ** 2),
      meanRating: prevalence.reduce((mean, share, value) => mean + share * value, 0),
      proportion: prevalence[1],
    },
  };
}

/** Two readers' measurements with an ICC of 0.8. `shared` of each variance is common to a patient's units. */
function measured(maxUnits: number, shared: number): Scenario {
  const icc = 0.8;
  const limit = 1.96 * Math.sqrt(2 * (1 - icc));
  return {
    simulate(patientCount, random) {
      const patients = Array.from({ length: patientCount }, () => {
        const common = [0, 1, 2].map(() => gaussian(random));
        const draw = (source: number) =>
          Math.sqrt(shared) * common[source] + Math.sqrt(1 - shared) * gaussian(random);
        return Array.from({ length: 1 + Math.floor(random() * maxUnits) }, () => {
          const truth = Math.sqrt(icc) * draw(2);
          return [0, 1].map((rater) => ({ rater, value: truth + Math.sqrt(1 - icc) * draw(rater) }));
        });
      });
      const [first, second] = [0, 1].map((rater) =>
        patients.flatMap((units, at) =>
          units.map((unit) => ({ value: unit[rater].value, cluster: `${at}` })),
        ),
      );
      return {
        ...measurementAgreement({ raters: ['a', 'b'], patients }),
        meanDifference: meanDifference(
          first.filter(() => random() < 0.5),
          second,
        ),
      };
    },
    truth: {
      ...each('icc11 icc21 icc31 krippendorffAlpha pearson', icc),
      ...each('icc1k icc2k icc3k', (2 * icc) / (1 + icc)),
      ...each('bias meanDifference', 0),
      lowerLimit: -limit,
      upperLimit: limit,
      spearman: (6 / Math.PI) * Math.asin(icc / 2),
      kendall: (2 / Math.PI) * Math.asin(icc),
    },
  };
}

/** Each of two readers lists each of a patient's events with a chance of 0.6 or 0.9, by patient. */
const events: Scenario = {
  simulate(patientCount, random) {
    const units = Array.from({ length: patientCount }, () => {
      const [found, all] = [random() < 0.5 ? 0.6 : 0.9, [...Array(1 + Math.floor(random() * 6)).keys()]];
      return { lists: [0, 1].map(() => all.filter(() => random() < found)) };
    });
    return { eventF1: eventF1(units, (a, b) => a === b) };
  },
  truth: { eventF1: (0.6 ** 2 + 0.9 ** 2) / (0.6 + 0.9) },
};

export const SCENARIOS = {
  spread: rated(POPULATIONS.spread, 'ordinal'),
  clustered: rated(POPULATIONS.clustered, 'nominal'),
  ceiling: rated(POPULATIONS.ceiling, 'ordinal'),
  rareFlag: rated(POPULATIONS.rareFlag, 'nominal'),
  measured: measured(1, 0),
  measuredClustered: measured(5, 0.6),
  events,
};

/** For each statistic, the share of simulated studies whose interval holds the truth, among those with one. */
export function measureCoverage(
  { simulate, truth }: Scenario,
  patientCount: number,
  studyCount: number,
  seed: number,
) {
  const random = seededRandom(seed);
  const outcomes: Record<string, boolean[]> = {};
  for (let study = 0; study < studyCount; study++) {
    for (const [name, found] of Object.entries(simulate(patientCount, random))) {
      if (found.estimate === null || found.ci === null || !(name in truth)) continue;
      (outcomes[name] ??= []).push(found.ci[0] <= truth[name] && truth[name] <= found.ci[1]);
    }
  }
  return Object.fromEntries(
    Object.entries(outcomes).map(([name, all]) => [name, all.filter(Boolean).length / all.length]),
  );
}
