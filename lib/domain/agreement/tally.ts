import type { CategoryScale } from './statistic';
import type { Unit } from './units';

/** How a pair of reads that are some steps apart counts as a disagreement, from 0 to 1. */
export const DISTANCES = {
  differs: (steps: number) => Number(steps > 0),
  beyondOne: (steps: number) => Number(steps > 1),
  linear: (steps: number, span: number) => steps / span,
  quadratic: (steps: number, span: number) => (steps / span) ** 2,
};
export type DistanceName = keyof typeof DISTANCES;

/** A distance for each number of steps on a scale. */
export const distancesOn = (name: DistanceName, size: number): Float64Array =>
  Float64Array.from({ length: size }, (_, steps) => DISTANCES[name](steps, Math.max(1, size - 1)));

/**
 * The sums over units from which every coefficient follows. A patient is taken out by subtraction,
 * so the jackknife costs one pass over the rows.
 */
export class Tally {
  readonly size: number;
  private readonly sums: Float64Array;
  /** Pairs of reads by how many steps apart they are; each unit with two or more reads adds 1 in all. */
  readonly pairs: Float64Array;
  /** Krippendorff's coincidences by steps apart: the same pairs, but each unit adds its number of reads. */
  readonly coincidences: Float64Array;
  /** On an ordinal scale, the coincidences by both categories, stored by row. */
  readonly coincidenceTable: Float64Array;
  /** Reads by category, on units with two or more reads. */
  readonly compared: Float64Array;
  /** Reads by category; each unit adds 1 in all, even if it was read once. */
  readonly shares: Float64Array;
  /** Each rater's reads by category. With two raters, only on the units that both read. */
  readonly margins: Float64Array[];

  constructor(
    readonly scale: CategoryScale,
    readonly raterCount: number,
  ) {
    const size = (this.size = scale.categories.length);
    const cells = scale.scale === 'ordinal' ? size ** 2 : 0;
    this.sums = new Float64Array(cells + (4 + raterCount) * size);
    let used = 0;
    const take = (length: number): Float64Array => this.sums.subarray(used, (used += length));
    this.pairs = take(size);
    this.coincidences = take(size);
    this.coincidenceTable = take(cells);
    this.compared = take(size);
    this.shares = take(size);
    this.margins = Array.from({ length: raterCount }, () => take(size));
  }

  copyFrom(other: Tally): void {
    this.sums.set(other.sums);
  }

  /** A negative weight takes the unit out. */
  add(unit: Unit, weight: number): void {
    this.addValues(unit, weight);
    if (unit.length < 2 && this.raterCount === 2) return;
    for (const { rater, value } of unit) this.margins[rater][value] += weight;
  }

  /** A unit that nobody in particular read twice: of more than two raters, each gets a share of its reads. */
  addImagined(first: number, second: number, weight: number): void {
    const unit = [first, second].map((value, rater) => ({ rater, value }));
    if (this.raterCount === 2) return this.add(unit, weight);
    this.addValues(unit, weight);
    for (const margin of this.margins)
      for (const { value } of unit) margin[value] += weight / this.raterCount;
  }

  private addValues(unit: Unit, weight: number): void {
    const reads = unit.length;
    const coincidence = (2 * weight) / (reads - 1);
    for (let a = 0; a < reads; a++) {
      const { value } = unit[a];
      this.shares[value] += weight / reads;
      if (reads > 1) this.compared[value] += weight;
      for (let b = 0; b < a; b++) {
        const steps = Math.abs(value - unit[b].value);
        this.coincidences[steps] += coincidence;
        this.pairs[steps] += coincidence / reads;
        if (this.coincidenceTable.length > 0) {
          this.coincidenceTable[value * this.size + unit[b].value] += coincidence;
        }
      }
    }
  }
}

export function tallyOf(patients: Unit[][], scale: CategoryScale, raterCount: number): Tally {
  const total = new Tally(scale, raterCount);
  for (const units of patients) for (const unit of units) total.add(unit, 1);
  return total;
}
