import { valueOf, type Coefficient } from './coefficients';
import { Tally } from './tally';
import type { Unit } from './units';

/** The standard error that a statistic's leave-one-out values imply. NaN if it hangs on one patient. */
export function jackknifeError(values: ArrayLike<number>): number {
  const count = values.length;
  let [mean, squares] = [0, 0];
  for (let at = 0; at < count; at++) mean += values[at] / count;
  for (let at = 0; at < count; at++) squares += (values[at] - mean) ** 2;
  return count < 2 ? NaN : Math.sqrt(squares * (1 - 1 / count));
}

/** Each coefficient's standard error, leaving out one patient at a time. */
export function coefficientErrors(coefficients: Coefficient[], total: Tally, patients: Unit[][]): number[] {
  const rest = new Tally(total.scale, total.raterCount);
  const values = coefficients.map(() => new Float64Array(patients.length));
  patients.forEach((units, patient) => {
    rest.copyFrom(total);
    for (const unit of units) rest.add(unit, -1);
    for (let at = 0; at < values.length; at++) values[at][patient] = valueOf(coefficients[at], rest);
  });
  return values.map(jackknifeError);
}

export interface Jackknifed {
  estimate: number;
  error: number;
}

/** Sums over each patient's units, from which any statistic of those sums gets its standard error. */
export class PatientSums<Item> {
  readonly total: number[] = [];
  private readonly patients: number[][];

  /** `termsOf` gives what one unit adds to each sum. */
  constructor(patients: readonly (readonly Item[])[], termsOf: (unit: Item) => number[]) {
    const addTo = (sums: number[], terms: number[]): number[] => {
      for (let at = 0; at < terms.length; at++) sums[at] = (sums[at] ?? 0) + terms[at];
      return sums;
    };
    this.patients = patients.map((units) => units.map(termsOf).reduce(addTo));
    this.patients.reduce(addTo, this.total);
  }

  /** `statistic` gives NaN where it is undefined. */
  jackknife(statistic: (sums: number[]) => number): Jackknifed {
    const rest = [...this.total];
    const values = this.patients.map((own) => {
      for (let at = 0; at < own.length; at++) rest[at] = this.total[at] - own[at];
      return statistic(rest);
    });
    return { estimate: statistic(this.total), error: jackknifeError(values) };
  }
}
