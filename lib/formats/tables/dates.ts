import { InputError } from '@/lib/domain/input-error';

/** The caller knows the table, the row and the column, and puts them before the message. */
export class DateCellError extends InputError {
  constructor(
    readonly index: number,
    message: string,
  ) {
    super(message);
  }
}

const ORDERS = ['dayFirst', 'monthFirst', 'yearFirst'] as const;
export type DateOrder = (typeof ORDERS)[number];
/** What a cell means under each order; null where that is no date. */
type Readings = Record<DateOrder, string | null>;

const MISSING = /^(|-+|\?|#?n\/?a|na[nt]|null|none|unknown|not given\.?)$/i;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const TIME =
  /(?:t|,? (?:at )?)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?(?:z|utc|gmt)?(?:[+-]\d\d:?(?:\d\d)?)?$/;
const LONGEST_CELL = 60;

const plain = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[‐-―−]/g, '-')
    .replace(/\s+/g, ' ')
    .toLowerCase();

/** A spreadsheet writes month names in its user's language. */
const MONTH_NAMES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'tr'].flatMap((language) => {
  const format = new Intl.DateTimeFormat(language, { month: 'long', timeZone: 'UTC' });
  return Array.from({ length: 12 }, (_, i) => [plain(format.format(Date.UTC(2000, i))), i + 1] as const);
});

function monthNamed(word: string): string {
  const months = new Set(MONTH_NAMES.filter(([name]) => name.startsWith(word)).map(([, month]) => month));
  return months.size === 1 ? String([...months][0]) : '';
}

function dateOf(year: string, month: string, day: string): string | null {
  // CT began in the 1970s. Four-digit years reach further, because de-identification shifts them.
  const full = year.length === 2 ? Number(year) + (Number(year) < 70 ? 2000 : 1900) : Number(year);
  if (full < 1800 || full > 2299 || day.length > 2) return null;
  const date = new Date(Date.UTC(full, Number(month) - 1, Number(day)));
  return date.getUTCMonth() + 1 === Number(month) && date.getUTCDate() === Number(day)
    ? date.toISOString().slice(0, 10)
    : null;
}

/** Forms whose order is not in doubt. */
function fixedDate(written: string): string | null {
  // A spreadsheet takes 20240307 for a number, and may group its digits.
  const text = written.replace(/^(\d\d)([,. '])(\d{3})\2(\d{3})$/, '$1$3$4');
  const digits =
    /^(\d{4})(\d\d)(\d\d)(?:\.0+|[t ]?\d{4}(?:\d\d(?:\.\d+)?)?(?:z|[+-]\d{4})?)?$/.exec(text) ??
    /^(\d{4})[-/.: 年] ?(\d\d?)[-/.: 月] ?(\d\d?)[.日]?$/.exec(text);
  if (digits) return dateOf(digits[1], digits[2], digits[3]);
  // Five digits, 1927 to 2173: a bare year or a small count is never taken for Excel's day number.
  if (/^[1-9]\d{4}([.,]\d+)?$/.test(text)) {
    return new Date(Date.UTC(1899, 11, 30 + parseInt(text, 10))).toISOString().slice(0, 10);
  }
  const words = text.replace(/(?<=\d)(st|nd|rd|th|er)\b|\b(of|de)\b/g, '').match(/\d+|\p{L}+/gu) ?? [];
  const at = words.findIndex((word) => /^\p{L}{3,}$/u.test(word));
  const numbers = words.filter((word) => /^\d+$/.test(word));
  if (words.length !== 3 || numbers.length !== 2 || (at !== 0 && at !== 1)) return null;
  const [day, year] = numbers[0].length === 4 ? numbers.reverse() : numbers;
  return dateOf(year, monthNamed(words[at]), day);
}

function readingsOf(cell: string): Readings {
  const text =
    cell.length > LONGEST_CELL ? '' : plain(cell).replace(/^'/, '').replace(WEEKDAY, '').replace(TIME, '');
  const open = /^(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d\d|\d{4})\.?$/.exec(text);
  if (!open) {
    const date = fixedDate(text);
    return { dayFirst: date, monthFirst: date, yearFirst: date };
  }
  const [, a, , b, c] = open;
  return { dayFirst: dateOf(c, b, a), monthFirst: dateOf(c, a, b), yearFirst: dateOf(a, b, c) };
}

/**
 * One column's dates as YYYY-MM-DD, and null for an empty cell. The order of day and month is the one that fits
 * every cell, unless `order` gives it. A time is dropped, and its zone does not move the date.
 */
export function readDates(cells: string[], order?: DateOrder): (string | null)[] {
  const written = cells.map((cell) => cell.trim());
  const column = written.map((cell) => (MISSING.test(cell) ? null : readingsOf(cell)));
  const fault = (index: number, problem: string): DateCellError =>
    new DateCellError(
      index,
      `"${written[index].slice(0, LONGEST_CELL)}" ${problem}. Write dates as YYYY-MM-DD.`,
    );

  let orders: readonly DateOrder[] = order ? [order] : ORDERS;
  let decidedBy: string | null = null;
  for (const [index, readings] of column.entries()) {
    if (!readings) continue;
    if (!ORDERS.some((each) => readings[each])) throw fault(index, 'is not a date');
    const fitting = orders.filter((each) => readings[each]);
    if (fitting.length === 0) {
      throw fault(index, `has day and month in another order than ${decidedBy ?? 'the one chosen'}`);
    }
    if (fitting.length < orders.length) decidedBy = `"${written[index]}"`;
    orders = fitting;
  }
  return column.map((readings, index) => {
    if (!readings) return null;
    const meanings = [...new Set(orders.map((each) => readings[each]))];
    if (meanings.length > 1) {
      throw fault(index, `could be ${meanings.join(' or ')}, and no other date in the column decides`);
    }
    return meanings[0];
  });
}
