import { InputError } from '@/lib/domain/input-error';
import { parseNumber } from '@/lib/domain/parse-number';
import { readNumbers } from '../tables/number-column';
import { MAX_TABLE_ROWS, nameKey, type Table, type TableRow } from '../tables/table';
import { columnsWith, labelKey, roleOf, type WrittenRating } from './columns';

export interface LayoutOptions {
  /** The raters to compare, by column or by name. All by default. */
  raters?: string[];
  /** Which rows to take from a table that has a `field` column. */
  field?: string;
  /** The table holds two raters' counts, though it does not label its rows as it does its columns. */
  counts?: boolean;
}

const listed = (names: Iterable<string>): string => [...names].slice(0, 20).join(', ');

function choose(table: Table, what: string, wanted: string, present: string[]): string {
  const found =
    present.find((name) => name === wanted) ?? present.find((name) => nameKey(name) === nameKey(wanted));
  if (found === undefined)
    throw new InputError(`${table.name}: there is no ${what} "${wanted}", only ${listed(present)}.`);
  return found;
}

function required(table: Table, { number, cells }: TableRow, column: string): string {
  if (!cells[column]) throw new InputError(`${table.name}, row ${number}: the column ${column} is empty.`);
  return cells[column];
}

function rowsOfField(table: Table, field: string | undefined): TableRow[] {
  const [column] = columnsWith(table.columns, 'field');
  const fields = column ? [...new Set(table.rows.map(({ cells }) => cells[column]))] : [];
  if (field === undefined) {
    if (fields.length < 2) return table.rows;
    throw new InputError(
      `${table.name}: it rates several things. Choose one with --field: ${listed(fields)}.`,
    );
  }
  if (!column) throw new InputError(`${table.name}: --field needs a column named "field".`);
  const chosen = choose(table, 'field', field, fields);
  return table.rows.filter(({ cells }) => cells[column] === chosen);
}

/** A row for each rating. */
function fromLong(table: Table, rater: string, value: string, options: LayoutOptions): WrittenRating[] {
  const named = columnsWith(table.columns, 'patient', 'case', 'item');
  const others = table.columns.filter((column) => !roleOf(column));
  const ids = [named, columnsWith(table.columns, 'rowNumber'), others].find((columns) => columns.length > 0);
  if (!ids)
    throw new InputError(`${table.name}: beside ${rater} and ${value}, it needs a column named "item".`);
  const [cluster] = columnsWith(table.columns, 'patient', 'case');
  const rows = rowsOfField(table, options.field).filter(({ cells }) => cells[value]);
  const present = [...new Set(rows.map(({ cells }) => cells[rater]))];
  const wanted = options.raters?.map((name) => labelKey(choose(table, 'rater', name, present)));

  const spellings = new Map<string, string>();
  const firstRows = new Map<string, number>();
  return rows.flatMap((row) => {
    const key = labelKey(required(table, row, rater));
    if (wanted && !wanted.includes(key)) return [];
    if (!spellings.has(key)) spellings.set(key, row.cells[rater]);
    const unit = ids.map((column) => required(table, row, column)).join(' / ');
    const earlier = firstRows.get(`${key}\n${unit}`);
    if (earlier) {
      throw new InputError(
        `${table.name}, rows ${earlier} and ${row.number}: ${row.cells[rater]} rated ${unit} twice.`,
      );
    }
    firstRows.set(`${key}\n${unit}`, row.number);
    const place = { row: row.number, column: value };
    return {
      unit,
      rater: spellings.get(key) ?? key,
      cluster: row.cells[cluster],
      text: row.cells[value],
      ...place,
    };
  });
}

const valueKey = (text: string): string => String(parseNumber(text) ?? labelKey(text));

/** Whether a first column of unknown name numbers or names the rows: no two alike, and unlike the ratings. */
function holdsIds({ rows }: Table, first: string, others: string[]): boolean {
  const own = rows.map(({ cells }) => valueKey(cells[first]));
  if (others.length < 2 || own.includes('') || new Set(own).size < own.length) return false;
  if (/[a-z]ID$|[\W_]id$/i.test(first)) return true;
  const ratings = new Set(rows.flatMap(({ cells }) => others.map((column) => valueKey(cells[column]))));
  const unseen = own.filter((value) => !ratings.has(value));
  if (own.some((value) => parseNumber(value) === null)) return unseen.length > own.length / 2;
  return (
    own.length > 3 && unseen.length > 1 && own.every((value, at) => Number(value) === Number(own[0]) + at)
  );
}

function raterColumns(table: Table): string[] {
  const candidates = table.columns.filter((column) => [undefined, 'rater', 'value'].includes(roleOf(column)));
  const [first, ...others] = candidates;
  return first === table.columns[0] && holdsIds(table, first, others) ? others : candidates;
}

/** A row for each item and a column for each rater. */
function fromWide(table: Table, options: LayoutOptions): WrittenRating[] {
  const raters =
    options.raters?.map((name) => choose(table, 'column', name, table.columns)) ?? raterColumns(table);
  const rest = table.columns.filter((column) => !raters.includes(column));
  const [cluster] = columnsWith(rest, 'patient', 'case');
  const rows = rowsOfField(table, options.field);

  const ids = columnsWith(rest, 'patient', 'case', 'item', 'rowNumber');
  const firstRows = new Map<string, number>();
  for (const { number, cells } of ids.at(-1) === cluster ? [] : rows) {
    const id = ids.map((column) => cells[column]).join(' / ');
    if (id && firstRows.has(id)) {
      throw new InputError(
        `${table.name}, rows ${firstRows.get(id)} and ${number}: both are ${id}. If that is a patient with several items, name the column "patient".`,
      );
    }
    firstRows.set(id, number);
  }
  return raters.flatMap((column) =>
    rows.map(({ number, cells }) => ({
      unit: `row ${number}`,
      rater: column,
      cluster: cells[cluster] || undefined,
      text: cells[column],
      row: number,
      column,
    })),
  );
}

/** Two raters' counts: the first one's categories down, and the second's across, in the same order. */
function fromCounts(table: Table, labels: string[]): WrittenRating[] {
  const counts = readNumbers(table.rows.flatMap(({ cells }) => labels.map((label) => cells[label] || '0')));
  let units = 0;
  return counts.flatMap((count, at) => {
    const [down, column] = [Math.floor(at / labels.length), labels[at % labels.length]];
    const place = { row: table.rows[down].number, column };
    if (count === null || !Number.isInteger(count) || count < 0 || units + count > MAX_TABLE_ROWS) {
      throw new InputError(
        `${table.name}, row ${place.row}, column ${column}: counts must be whole numbers, and a million at most in all.`,
      );
    }
    return Array.from({ length: count }, () => String(units++)).flatMap((unit) => [
      { unit, rater: 'rows', text: labels[down], ...place },
      { unit, rater: 'columns', text: column, ...place },
    ]);
  });
}

/** A column "radiologist" may hold one rater's ratings. It holds names if few of them tell an item's rows apart. */
function namesRaters({ columns, rows }: Table, rater: string): boolean {
  const distinct = (chosen: string[]): number =>
    new Set(rows.map(({ cells }) => chosen.map((column) => cells[column]).join('\n'))).size;
  const ids = columnsWith(columns, 'patient', 'case', 'item', 'rowNumber');
  const hasRepeatedItems = ids.length > 0 && distinct(ids) < rows.length;
  return (
    hasRepeatedItems && 2 * distinct([rater]) <= rows.length && distinct([...ids, rater]) === rows.length
  );
}

export interface Layout {
  layout: 'long' | 'wide' | 'counts';
  ratings: WrittenRating[];
  /** The categories, where the layout itself puts them in order. */
  labels?: string[];
}

export function readLayout(table: Table, options: LayoutOptions): Layout {
  const [corner, ...across] = table.columns.filter((column) => nameKey(column) !== 'total');
  const isLabelled =
    across.length > 1 &&
    across.length === table.rows.length &&
    across.every((label, at) => valueKey(label) === valueKey(table.rows[at].cells[corner]));
  if (isLabelled || options.counts) {
    const labels = across.length === table.rows.length ? across : [corner, ...across];
    if (labels.length !== table.rows.length) {
      throw new InputError(
        `${table.name}: a table of counts needs as many rows as it has categories across.`,
      );
    }
    return { layout: 'counts', ratings: fromCounts(table, labels), labels };
  }
  const [[rater], values] = [columnsWith(table.columns, 'rater'), columnsWith(table.columns, 'value')];
  if (!rater || (values.length === 0 && !namesRaters(table, rater))) {
    return { layout: 'wide', ratings: fromWide(table, options) };
  }
  const candidates = values.length > 0 ? values : table.columns.filter((column) => !roleOf(column));
  const value =
    candidates.length === 1 ? candidates[0] : candidates.find((column) => nameKey(column) === 'value');
  if (value) return { layout: 'long', ratings: fromLong(table, rater, value, options) };
  throw new InputError(`${table.name}: it has a row for each rating. Name the column of ratings "value".`);
}
