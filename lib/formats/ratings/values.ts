import type { Category, Scale } from '@/lib/domain/agreement/statistic';
import { InputError } from '@/lib/domain/input-error';
import { parseNumber } from '@/lib/domain/parse-number';
import { readNumbers } from '../tables/number-column';
import { labelKey, type WrittenRating } from './columns';

const MISSING = /^(|#?n\/?a|n\.a\.?|<na>|nan|null|missing|\.|\?|[-–—]+)$/;
/** The cost of an ordinal statistic grows with the square of this. */
const MAX_ORDINAL_CATEGORIES = 101;
const MAX_NOMINAL_CATEGORIES = 2000;

export const isMissingMark = (text: string): boolean => MISSING.test(labelKey(text));

/** The ratings that were made. A word for "missing" is a rating if it is a category, as is "-" beside "+". */
export function withoutMissing(ratings: WrittenRating[], categories: string[] = []): WrittenRating[] {
  const meant = new Set(categories.map(labelKey));
  if (ratings.some(({ text }) => /^\++$/.test(text))) meant.add('-');
  return ratings.filter(({ text }) => meant.has(labelKey(text)) || !isMissingMark(text));
}

const greatestDivisor = (a: number, b: number): number => (b < 1e-9 ? a : greatestDivisor(b, a % b));

/** The evenly spaced scale that holds these numbers, since weights must span the steps that nobody used. */
function wholeScale(used: number[]): number[] {
  const lowest = used[0];
  const hundredths = used.map((value) => Math.round((value - lowest) * 100));
  const span = hundredths[hundredths.length - 1];
  const isShort = span <= 1000 && used.every(Number.isInteger);
  const step = isShort ? 100 : hundredths.reduce(greatestDivisor);
  const fits = used.every((value, at) => Math.abs(value - lowest - hundredths[at] / 100) < 1e-9);
  if (!fits || span === 0 || span / step >= MAX_ORDINAL_CATEGORIES) return used;
  return Array.from({ length: span / step + 1 }, (_, at) => Number((lowest + (at * step) / 100).toFixed(9)));
}

export interface ScaledValues {
  scale: Scale;
  values: Category[];
}

/** Each rating as a number or a category, and the scale: the given one, or the one that the ratings imply. */
export function readValues(
  name: string,
  ratings: WrittenRating[],
  scale: Scale['scale'],
  given: string[] | undefined,
): ScaledValues {
  const refuse = (at: number, cause: string): never => {
    const { row, column, text } = ratings[at];
    throw new InputError(`${name}, row ${row}, column ${column}: "${text}" ${cause}`);
  };
  const broken = ratings.findIndex(({ text }) => /^#[A-Z/0]+[!?]$/.test(text));
  if (broken >= 0) refuse(broken, "is a spreadsheet's error. Correct the cell, or empty it.");
  const numbers = readNumbers(ratings.map(({ text }) => text));
  const spellings = new Map<string, string>();
  const categoryOf = (text: string, number: number | null): Category => {
    if (!spellings.has(labelKey(text))) spellings.set(labelKey(text), text);
    return number ?? spellings.get(labelKey(text)) ?? text;
  };
  const listed = given?.map((text) => categoryOf(text, parseNumber(text)));
  const values = ratings.map(({ text }, at) => categoryOf(text, numbers[at]));
  const stray = listed ? values.findIndex((value) => !listed.includes(value)) : -1;
  if (stray >= 0) refuse(stray, `is not one of the categories ${given?.join(', ')}.`);

  if (scale === 'interval') {
    if (numbers.includes(null))
      refuse(numbers.indexOf(null), 'is not a number. Write it like 1204.5, without a unit.');
    return { scale: { scale }, values };
  }
  const used = [...new Set(values)];
  const limit = scale === 'ordinal' ? MAX_ORDINAL_CATEGORIES : MAX_NOMINAL_CATEGORIES;
  if ((listed ?? used).length > limit) {
    throw new InputError(
      `${name}: it has more than ${limit} categories. For measurements, use --scale interval.`,
    );
  }
  if (listed) return { scale: { scale, categories: listed }, values };
  if (used.every((value) => typeof value === 'number')) {
    used.sort((a, b) => a - b);
    return { scale: { scale, categories: scale === 'ordinal' ? wholeScale(used) : used }, values };
  }
  // The alphabet would put "mild" before "none", and the weights would be wrong without anyone knowing.
  // Among numbers, 4a has a place and "about 4" has none.
  const placed = used.some((value) => typeof value === 'number') ? /^\d/ : /\d/;
  const unplaced = values.findIndex((value) => typeof value === 'string' && !placed.test(value));
  const isPair = used.length <= 2 && used.every((value) => typeof value === 'string');
  if (scale === 'ordinal' && unplaced >= 0 && !isPair) {
    refuse(
      unplaced,
      'has no known place on the scale. List the scale in order, as in --categories none,mild,severe.',
    );
  }
  const firstNumber = (value: Category): number => Number(/(^-)?\d+(\.\d+)?/.exec(String(value))?.[0] ?? 0);
  used.sort((a, b) => firstNumber(a) - firstNumber(b) || String(a).localeCompare(String(b), 'en'));
  return { scale: { scale, categories: used }, values };
}
