import { seededRandom } from '@/lib/domain/random';
import { categoryAgreement } from './categories';
import { intraclassCorrelations } from './icc';
import { simulateStudy } from './simulation';
import type { Statistic, StatisticName } from './statistic';

export interface PlanRequest {
  scale: 'nominal' | 'ordinal' | 'interval';
  /** How common each category is expected to be, in any unit. Measurements have none. */
  shares: number[];
  readersPerCase: number;
  /** The kappa, alpha or ICC that is expected. */
  agreement: number;
  /** The wanted width of the 95% interval, from end to end. */
  width: number;
  seed: number;
}

export interface Plan {
  statistic: StatisticName;
  /** With this many cases, the interval is narrow enough in half of the simulated studies. */
  typicalCases: number;
  /** With this many, in four of five. */
  assuredCases: number;
  /** For a few sizes of study: the median width, and its 10th and 90th percentiles. */
  curve: { cases: number; width: number; range: [number, number] }[];
}

const FEWEST_CASES = 10;
/** Beyond this many cases, widths shrink with the square root and need no simulation of their own. */
const MOST_SIMULATED = 1000;
const STUDIES = 200;
const ASSURANCE = 0.8;

/** The statistic that a study of this design reports. */
export function leadingStatistic(scale: PlanRequest['scale'], readerCount: number): StatisticName {
  if (scale === 'interval') return 'icc21';
  if (scale === 'ordinal') return readerCount === 2 ? 'quadraticKappa' : 'krippendorffAlpha';
  return readerCount === 2 ? 'cohenKappa' : 'fleissKappa';
}

/** The sorted widths of simulated studies' intervals. An undefined statistic has the whole range. */
export function simulateWidths(request: PlanRequest, cases: number): Float64Array {
  const { scale, shares, readersPerCase: raterCount, agreement } = request;
  const name = leadingStatistic(scale, raterCount);
  const total = shares.reduce((a, b) => a + b, 0);
  const prevalence = scale === 'interval' ? null : shares.map((share) => share / total);
  const random = seededRandom(request.seed);
  const simulate = (): Statistic | undefined => {
    const study = simulateStudy({ prevalence, agreement, raterCount }, cases, random);
    if (scale === 'interval') return intraclassCorrelations(study.patients, raterCount)[name];
    return categoryAgreement(study, { scale, categories: [...shares.keys()] }, [name])[name];
  };
  return Float64Array.from({ length: STUDIES }, () => {
    const found = simulate();
    return found && found.estimate !== null && found.ci ? found.ci[1] - found.ci[0] : 2;
  }).sort();
}

/** How many cases, one to a patient, give an interval of the wanted width. The same seed gives the same plan. */
export function planStudy(request: PlanRequest): Plan {
  const simulated = new Map<number, Float64Array>();
  const widthAt = (cases: number, percentile: number): number => {
    const size = Math.min(cases, MOST_SIMULATED);
    const widths = simulated.get(size) ?? simulateWidths(request, size);
    simulated.set(size, widths);
    return widths[Math.floor(percentile * STUDIES)] * Math.sqrt(size / cases);
  };
  /** Steps by the square-root law, between sizes known to be too few and enough, to within 2%. */
  const casesFor = (percentile: number, start: number): number => {
    let [tooFew, enough, cases] = [FEWEST_CASES - 1, Infinity, start];
    while (enough - tooFew > Math.max(1, 0.02 * tooFew)) {
      const width = widthAt(cases, percentile);
      if (width <= request.width) enough = cases;
      else tooFew = cases;
      const margin = Math.max(1, Math.floor(0.01 * cases));
      const guess = Math.ceil(cases * (width / request.width) ** 2);
      cases = Math.max(tooFew + margin, Math.min(enough - margin, guess));
    }
    return enough;
  };
  const typicalCases = casesFor(0.5, 50);
  const assuredCases = Math.max(typicalCases, casesFor(ASSURANCE, typicalCases));
  const sizes = [typicalCases / 4, typicalCases / 2, typicalCases, assuredCases, 2 * assuredCases];
  const curve = [...new Set(sizes.map((size) => Math.max(FEWEST_CASES, Math.round(size))))].map((cases) => ({
    cases,
    width: widthAt(cases, 0.5),
    range: [widthAt(cases, 0.1), widthAt(cases, 0.9)] as [number, number],
  }));
  return {
    statistic: leadingStatistic(request.scale, request.readersPerCase),
    typicalCases,
    assuredCases,
    curve,
  };
}
