import { InputError } from '@/lib/domain/input-error';
import type { Category, RatingRow } from './statistic';

/** One unit's reads: each rater's number, and the position on the scale that they chose. */
export type Unit = { rater: number; category: number }[];

export interface GroupedRatings {
  raterCount: number;
  /** Each patient's units. */
  patients: Unit[][];
}

/** Keyed by text, so that 5 from a form and "5" from a spreadsheet are one category. */
function positionsOnScale(categories: readonly Category[]): Map<string, number> {
  const positions = new Map(categories.map((category, position) => [String(category), position]));
  if (positions.size < 2 || positions.size < categories.length) {
    throw new InputError(`A scale needs two or more distinct categories, not [${categories.join(', ')}].`);
  }
  return positions;
}

export function groupRatings(rows: readonly RatingRow[], categories: readonly Category[]): GroupedRatings {
  const positions = positionsOnScale(categories);
  const raters = new Map<string, number>();
  const units = new Map<string, { cluster: string | undefined; reads: Unit }>();

  for (const row of rows) {
    const category = positions.get(String(row.value));
    if (category === undefined) {
      throw new InputError(
        `${row.rater} gave ${row.unit} the value "${row.value}", which is not one of ${categories.join(', ')}.`,
      );
    }
    const rater = raters.get(row.rater) ?? raters.size;
    raters.set(row.rater, rater);
    const unit = units.get(row.unit) ?? { cluster: row.cluster, reads: [] };
    units.set(row.unit, unit);
    if (unit.cluster !== row.cluster) throw new InputError(`${row.unit} is listed under two patients.`);
    if (unit.reads.some((read) => read.rater === rater)) {
      throw new InputError(`${row.rater} rated ${row.unit} more than once.`);
    }
    unit.reads.push({ rater, category });
  }

  // A unit without a patient is its own key, which no patient's name can equal.
  const patients = new Map<string | Unit, Unit[]>();
  for (const { cluster, reads } of units.values()) {
    const patient = patients.get(cluster ?? reads) ?? [];
    patients.set(cluster ?? reads, patient);
    patient.push(reads);
  }
  return { raterCount: raters.size, patients: [...patients.values()] };
}
