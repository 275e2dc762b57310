import type { Unit } from './units';

/**
 * The sums over units from which every coefficient follows. A patient is taken out by subtraction,
 * so the jackknife costs one pass over the rows. Tables are square and stored by row.
 */
export class Tally {
  private readonly sums: Float64Array;
  /** Ordered pairs of reads by category; each unit with two or more reads adds 1 in all. */
  readonly pairs: Float64Array;
  /** Krippendorff's coincidences: the same pairs, but each unit adds its number of reads. */
  readonly coincidences: Float64Array;
  /** Reads by category; each unit adds 1 in all, even if it was read once. */
  readonly shares: Float64Array;
  /** The first two raters' reads by category, on units with two or more reads. */
  readonly margins: [Float64Array, Float64Array];

  constructor(readonly categoryCount: number) {
    const cells = categoryCount ** 2;
    this.sums = new Float64Array(2 * cells + 3 * categoryCount);
    let used = 0;
    const take = (length: number) => this.sums.subarray(used, (used += length));
    this.pairs = take(cells);
    this.coincidences = take(cells);
    this.shares = take(categoryCount);
    this.margins = [take(categoryCount), take(categoryCount)];
  }

  copyFrom(other: Tally): void {
    this.sums.set(other.sums);
  }

  /** A negative weight takes the unit out. */
  add(unit: Unit, weight: number): void {
    const reads = unit.length;
    for (const { category } of unit) this.shares[category] += weight / reads;
    if (reads < 2) return;

    const counts = new Map<number, number>();
    for (const { rater, category } of unit) {
      counts.set(category, (counts.get(category) ?? 0) + 1);
      if (rater < 2) this.margins[rater][category] += weight;
    }
    for (const [a, countA] of counts) {
      for (const [b, countB] of counts) {
        const coincidence = (weight * countA * (a === b ? countB - 1 : countB)) / (reads - 1);
        this.coincidences[a * this.categoryCount + b] += coincidence;
        this.pairs[a * this.categoryCount + b] += coincidence / reads;
      }
    }
  }
}
