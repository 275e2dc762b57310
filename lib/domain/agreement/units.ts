import { InputError } from '@/lib/domain/input-error';
import type { RatingRow, Scale } from './statistic';

/** One unit's reads: each rater's number, and their measurement or their position on the scale. */
export type Unit = { rater: number; value: number }[];

export interface GroupedRatings {
  /** In the order of their first rows. */
  raters: string[];
  /** Each patient's units. */
  patients: Unit[][];
}

/** Groups in the order of their first members. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  let group: Item[] | undefined;
  let previous: Key | undefined;
  for (const item of items) {
    const key = keyOf(item);
    // Members often come in runs, and a comparison is cheaper than a look-up.
    if (key !== previous) group = groups.get((previous = key));
    if (group) group.push(item);
    else groups.set(key, (group = [item]));
  }
  return groups;
}

/** An item without a patient is its own key, which no patient's name can equal. */
export const byPatient = <Item extends { cluster?: string }>(items: Iterable<Item>): Item[][] => [
  ...groupBy(items, (item) => item.cluster ?? item).values(),
];

function valueReader(scale: Scale): (row: RatingRow) => number {
  const refuse = ({ rater, unit, value }: RatingRow, wanted: string): never => {
    throw new InputError(`${rater} gave ${unit} the value "${value}", which is not ${wanted}.`);
  };
  if (scale.scale === 'interval') {
    return (row) => (Number.isFinite(row.value) ? Number(row.value) : refuse(row, 'a number'));
  }
  // Keyed by text, so that 5 from a form and "5" from a spreadsheet are one category.
  const positions = new Map(scale.categories.map((category, position) => [String(category), position]));
  const listed = scale.categories.join(', ');
  if (positions.size < scale.categories.length) throw new InputError(`A category comes twice in ${listed}.`);
  const asGiven = new Map(scale.categories.map((category, position) => [category, position]));
  return (row) =>
    asGiven.get(row.value) ?? positions.get(String(row.value)) ?? refuse(row, `one of ${listed}`);
}

export function groupRatings(rows: readonly RatingRow[], scale: Scale): GroupedRatings {
  const valueOf = valueReader(scale);
  const raters = new Map<string, number>();
  const units = new Map<string, { cluster: string | undefined; reads: Unit }>();

  for (const row of rows) {
    const rater = raters.get(row.rater) ?? raters.size;
    if (rater === raters.size) raters.set(row.rater, rater);
    let unit = units.get(row.unit);
    if (!unit) units.set(row.unit, (unit = { cluster: row.cluster, reads: [] }));
    if (unit.cluster !== row.cluster) throw new InputError(`${row.unit} is listed under two patients.`);
    for (const read of unit.reads) {
      if (read.rater === rater) throw new InputError(`${row.rater} rated ${row.unit} more than once.`);
    }
    unit.reads.push({ rater, value: valueOf(row) });
  }
  const patients = byPatient(units.values()).map((own) => own.map(({ reads }) => reads));
  return { raters: [...raters.keys()], patients };
}

/** The units that have enough reads, and the patients who have such a unit. */
export const withReads = (patients: Unit[][], atLeast: number): Unit[][] =>
  patients.map((units) => units.filter((unit) => unit.length >= atLeast)).filter((units) => units.length > 0);

export const countUnits = (patients: unknown[][]): number =>
  patients.reduce((count, units) => count + units.length, 0);
