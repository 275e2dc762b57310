import type { Category, RatingRow, Scale } from '@/lib/domain/agreement/statistic';
import { groupBy } from '@/lib/domain/agreement/units';
import { InputError } from '@/lib/domain/input-error';
import { parseNumber } from '@/lib/domain/parse-number';
import { readTable } from '../tables/read-table';
import { labelKey, roleOf } from './columns';
import { readLayout, type Layout, type LayoutOptions } from './layouts';
import { readValues, withoutMissing } from './values';

export interface RatingsOptions extends LayoutOptions {
  scale: Scale['scale'];
  categories?: string[];
}

export interface Ratings {
  layout: Layout['layout'];
  rows: RatingRow[];
  raters: string[];
  scale: Scale;
  /** What was passed over, for the user to check. */
  notes: string[];
}

/** A column such as "site" would pass for a rater who always disagrees. */
function refuseStrangers(name: string, rows: RatingRow[], raters: string[]): void {
  const users = new Map<Category, Set<string>>();
  for (const { value, rater } of rows) users.set(value, (users.get(value) ?? new Set<string>()).add(rater));
  const sharing = new Set([...users.values()].flatMap((names) => (names.size > 1 ? [...names] : [])));
  const stranger = raters.length > 2 && raters.find((rater) => !sharing.has(rater));
  if (stranger) {
    throw new InputError(
      `${name}: the column ${stranger} shares no value with any other, so it may not be a rater's. Name the raters' columns with --raters.`,
    );
  }
}

/** Without a header, the first item would be lost in the raters' names. */
function refuseHeaderless(name: string, rows: RatingRow[], raters: string[], scale: Scale): void {
  const numbers = raters.map(parseNumber);
  if (numbers.every((number, at) => number !== null && number === (numbers[0] ?? 0) + at)) return;
  const values = new Set(rows.map(({ value }) => labelKey(String(value))));
  const looksRated = (rater: string, at: number): boolean =>
    values.has(labelKey(rater)) || (scale.scale === 'interval' && numbers[at] !== null);
  if (raters.every(looksRated)) {
    throw new InputError(
      `${name}: its first row (${raters.join(', ')}) looks like ratings. Add a row that names the raters, or name their columns with --raters.`,
    );
  }
}

/** Anyone's table of ratings: a column for each rater, a row for each rating, or two raters' counts. */
export async function readRatings(
  bytes: Uint8Array,
  name: string,
  options: RatingsOptions,
): Promise<Ratings> {
  const isKnownColumn = (column: string): boolean =>
    ['patient', 'case', 'item', 'rater', 'value'].includes(roleOf(column) ?? '');
  const table = await readTable(bytes, name, { isKnownColumn });
  const { layout, ratings: written, labels } = readLayout(table, options);
  const categories = options.categories ?? labels;
  const ratings = withoutMissing(written, categories);
  const raters = [...groupBy(ratings, ({ rater }) => rater).keys()];
  if (raters.length < 2) {
    throw new InputError(
      `${table.name}: it has ratings by ${raters.length === 0 ? 'nobody' : `${raters[0]} alone`}. Give a column to each of two or more raters, or use the columns item, rater and value.`,
    );
  }
  const { scale, values } = readValues(table.name, ratings, options.scale, categories);
  const rows = ratings.map(({ unit, rater, cluster }, at) => ({ unit, rater, cluster, value: values[at] }));
  if (layout === 'wide' && !options.raters) {
    refuseHeaderless(table.name, rows, raters, scale);
    if (scale.scale !== 'interval' && !categories) refuseStrangers(table.name, rows, raters);
  }

  const kept = new Set(ratings);
  const marks = new Set(
    written.filter((rating) => rating.text && !kept.has(rating)).map(({ text }) => `"${text}"`),
  );
  const missing = marks.size > 0 ? [`${[...marks].join(', ')} is taken for a missing rating.`] : [];
  return { layout, rows, raters, scale, notes: [...(table.notes ?? []), ...missing] };
}
