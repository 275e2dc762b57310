/** An unrounded estimate with its 95% interval and the number of units behind it, or why there is none. */
export type Statistic =
  | { estimate: number; ci: [number, number] | null; n: number; note?: string }
  | { estimate: null; reason: string };

export type Category = string | number;

/** One rater's value for one unit. A read that was not made has no row. */
export interface RatingRow {
  unit: string;
  rater: string;
  value: Category;
  /** The patient. Without it, each unit counts as a patient of its own. */
  cluster?: string;
}

export interface AgreementOptions {
  scale: 'nominal' | 'ordinal';
  /** Every value that a rater could choose, used or not; in order, if the scale is ordinal. */
  categories: readonly Category[];
}

export const STATISTIC_LABELS = {
  percentAgreement: 'Exact agreement',
  withinOneAgreement: 'Agreement within one',
  cohenKappa: "Cohen's κ",
  linearKappa: 'Linear-weighted κ',
  quadraticKappa: 'Quadratic-weighted κ',
  fleissKappa: "Fleiss' κ",
  krippendorffAlpha: "Krippendorff's α",
  gwetAc1: "Gwet's AC1",
  gwetAc2: "Gwet's AC2",
} as const;
export type StatisticName = keyof typeof STATISTIC_LABELS;

/** A statistic that does not apply to the scale or to the number of raters is absent. */
export type Agreement = Partial<Record<StatisticName, Statistic>> &
  Record<'percentAgreement' | 'fleissKappa' | 'krippendorffAlpha' | 'gwetAc1', Statistic>;
