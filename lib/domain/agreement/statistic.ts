export interface Estimate {
  /** Unrounded. */
  estimate: number;
  /** The 95% interval. Null only for an unbounded quantity that was seen in one patient. */
  ci: [number, number] | null;
  /** The number of units behind it. */
  n: number;
  /** The large-sample standard error that other software prints, where there is a standard one. */
  se?: number;
  note?: string;
}

/** An estimate, or why there is none. */
export type Statistic = Estimate | { estimate: null; reason: string };

export const undefinedBecause = (reason: string): Statistic => ({ estimate: null, reason });

export type Category = string | number;

/** One rater's value for one unit. A read that was not made has no row. */
export interface RatingRow {
  unit: string;
  rater: string;
  value: Category;
  /** The patient. Without it, each unit counts as a patient of its own. */
  cluster?: string;
}

export interface CategoryScale {
  scale: 'nominal' | 'ordinal';
  /** Every value that a rater could choose, used or not; in order, if the scale is ordinal. */
  categories: readonly Category[];
}
export type Scale = CategoryScale | { scale: 'interval' };

export const STATISTIC_LABELS = {
  percentAgreement: 'Exact agreement',
  withinOneAgreement: 'Agreement within one',
  cohenKappa: "Cohen's κ",
  linearKappa: 'Linear-weighted κ',
  quadraticKappa: 'Quadratic-weighted κ',
  fleissKappa: "Fleiss' κ",
  congerKappa: "Conger's κ",
  krippendorffAlpha: "Krippendorff's α",
  gwetAc1: "Gwet's AC1",
  gwetAc2: "Gwet's AC2",
  icc11: 'ICC(1,1)',
  icc21: 'ICC(2,1)',
  icc31: 'ICC(3,1)',
  icc1k: 'ICC(1,k)',
  icc2k: 'ICC(2,k)',
  icc3k: 'ICC(3,k)',
  bias: 'Mean difference',
  lowerLimit: 'Lower limit of agreement',
  upperLimit: 'Upper limit of agreement',
  pearson: "Pearson's r",
  spearman: "Spearman's ρ",
  kendall: "Kendall's τ-b",
} as const;
export type StatisticName = keyof typeof STATISTIC_LABELS;

/** A statistic that does not apply to the scale or to the number of raters is absent. */
export type Agreement = Partial<Record<StatisticName, Statistic>>;

export const NOTHING_COMPARED = 'Nothing has been rated by two readers.';
export const NO_VARIATION = 'All ratings are the same, so agreement cannot be told from chance.';

/** Intervals rest on approximations that need about this many patients. */
const ENOUGH_PATIENTS = 10;

export function estimateOf(estimate: number, ci: Estimate['ci'], n: number, patientCount: number): Estimate {
  if (patientCount >= ENOUGH_PATIENTS) return { estimate, ci, n };
  return { estimate, ci, n, note: `With fewer than ${ENOUGH_PATIENTS} patients, the interval is rough.` };
}
