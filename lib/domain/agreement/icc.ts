import { dot, sum } from './coefficients';
import type { Interval } from './interval';
import { PatientSums } from './jackknife';
import { fQuantile } from './quantiles';
import { estimateOf, undefinedBecause, type Agreement, type Statistic } from './statistic';
import { countUnits, withReads, type Unit } from './units';

/** The two-way analysis of variance of n units by k raters. */
interface MeanSquares {
  n: number;
  k: number;
  units: number;
  raters: number;
  residual: number;
}

function termsOf(unit: Unit): number[] {
  const values = unit.toSorted((a, b) => a.rater - b.rater).map(({ value }) => value);
  return [1, dot(values, values), sum(values) ** 2, ...values];
}

function meanSquares([n, squares, unitSquares, ...raterSums]: number[]): MeanSquares {
  const k = raterSums.length;
  const correction = sum(raterSums) ** 2 / (n * k);
  // What is left of a sum of squares after subtraction may be rounding alone.
  const beyondRounding = (value: number): number => (value > 1e-13 * squares ? value : 0);
  const units = beyondRounding(unitSquares / k - correction);
  const raters = beyondRounding(dot(raterSums, raterSums) / n - correction);
  const residual = beyondRounding(squares - correction - units - raters);
  return { n, k, units: units / (n - 1), raters: raters / (k - 1), residual: residual / ((n - 1) * (k - 1)) };
}

/** One of Shrout and Fleiss's three models, for a single rater. */
interface Model {
  names: ['icc11' | 'icc21' | 'icc31', 'icc1k' | 'icc2k' | 'icc3k'];
  /** The ICC, with the mean square of units divided by `f`: an F quantile gives a confidence limit. */
  value: (squares: MeanSquares, f?: number) => number;
  errorDegrees: (squares: MeanSquares, icc: number) => number;
}

const against = (noise: number, { units, k }: MeanSquares, f: number): number =>
  (units / f - noise) / (units / f + (k - 1) * noise);

const MODELS: Model[] = [
  {
    names: ['icc11', 'icc1k'],
    value: (s, f = 1) => against((s.raters + (s.n - 1) * s.residual) / s.n, s, f),
    errorDegrees: ({ n, k }) => n * (k - 1),
  },
  {
    names: ['icc21', 'icc2k'],
    value: ({ n, k, units, raters, residual }, f = 1) =>
      (units / f - residual) / (units / f + (k - 1) * residual + (k * (raters - residual)) / n),
    // Satterthwaite's approximation.
    errorDegrees({ n, k, raters, residual }, icc) {
      const [a, b] = [k * icc * raters, (n * (1 + (k - 1) * icc) - k * icc) * residual];
      return Math.max(0.5, ((k - 1) * (n - 1) * (a + b) ** 2) / ((n - 1) * a ** 2 + b ** 2) || 0);
    },
  },
  {
    names: ['icc31', 'icc3k'],
    value: (s, f = 1) => against(s.residual, s, f),
    errorDegrees: ({ n, k }) => (n - 1) * (k - 1),
  },
];

/** The F interval, as if there were only `n` units with the same variance components. */
function intervalAt(model: Model, all: MeanSquares, n: number): Interval {
  const squares = { ...all, n, raters: all.residual + ((all.raters - all.residual) * n) / all.n };
  const icc = model.value(squares);
  if (n < 2) return [Math.min(-1, icc), 1];
  const degrees = model.errorDegrees(squares, icc);
  const limits = [0.975, 0.025].map((tail) => model.value(squares, fQuantile(tail, n - 1, degrees)));
  return [Math.min(icc, ...limits), Math.max(icc, ...limits)];
}

/** The six intraclass correlations, on the units that every rater measured. Centre the values first. */
export function intraclassCorrelations(all: Unit[][], raterCount: number): Agreement {
  const patients = withReads(all, Math.max(2, raterCount));
  const n = countUnits(patients);
  const byPatient = new PatientSums(patients, termsOf);
  const alone = (): Unit[][] => patients.flat().map((unit) => [unit]);
  const byUnit = n === patients.length ? byPatient : new PatientSums(alone(), termsOf);

  const statisticsOf = (model: Model): [Statistic, Statistic] => {
    const both = (reason: string): [Statistic, Statistic] => [
      undefinedBecause(reason),
      undefinedBecause(reason),
    ];
    if (n < 2) return both('An ICC needs two units that every reader measured.');
    const squares = meanSquares(byPatient.total);
    const icc = model.value(squares);
    if (!Number.isFinite(icc)) return both('The measurements do not vary from unit to unit.');

    const errorOf = (sums: PatientSums<Unit>): number =>
      sums.jackknife((s) => model.value(meanSquares(s))).error;
    const designEffect = byUnit === byPatient ? 1 : (errorOf(byPatient) / errorOf(byUnit)) ** 2;
    const effective = Number.isFinite(designEffect) ? n / Math.max(1, designEffect) : patients.length;
    const [low, high] = intervalAt(model, squares, Math.max(patients.length, effective));

    // Spearman and Brown's step from one rater to the mean of k has a pole at −1 / (k − 1).
    const ofMean = (value: number): number | null =>
      1 + (raterCount - 1) * value > 1e-9 ? (raterCount * value) / (1 + (raterCount - 1) * value) : null;
    const average = ofMean(icc);
    return [
      estimateOf(icc, [low, high], n, patients.length),
      average === null
        ? undefinedBecause("The readers' mean does not vary from unit to unit.")
        : estimateOf(average, [ofMean(low) ?? Math.min(-1, average), ofMean(high) ?? 1], n, patients.length),
    ];
  };
  const found = MODELS.map(statisticsOf);
  return Object.fromEntries(
    [0, 1].flatMap((form) => MODELS.map(({ names }, at) => [names[form], found[at][form]])),
  );
}
