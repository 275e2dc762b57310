export interface Quantity {
  /** One value, the axes of a size from the longest down, or the two ends of a range from the lower up. */
  values: number[];
  isRange: boolean;
  /** The unit in which its kind is compared. Null for a bare number. */
  unit: string | null;
}

const UNITS: [pattern: string, unit: string, factor: number][] = [
  ['mm(?:³|\\^?3)', 'mL', 0.001],
  ['cm(?:³|\\^?3)|ml|cc|millilit(?:er|re)s?', 'mL', 1],
  ['l|lit(?:er|re)s?', 'mL', 1000],
  ['mm|millimet(?:er|re)s?', 'mm', 1],
  ['cm|centimet(?:er|re)s?', 'mm', 10],
  ['hu|hounsfield(?: units?)?', 'HU', 1],
  ['%|percent', '%', 1],
  ['°|degrees?', '°', 1],
];
const UNIT = `(?:${UNITS.map(([pattern]) => pattern).join('|')})(?![a-wyz])`;
const WHOLE_UNITS = UNITS.map(([pattern, unit, factor]) => ({
  expression: new RegExp(`^(?:${pattern})$`, 'i'),
  unit,
  factor,
}));
const NUMBER = String.raw`(?:\d+(?:,\d{3}(?!\d))*(?:[.,]\d+)?|\.\d+)`;
const PART = String.raw`([-−]?${NUMBER})(?:[\s-]{0,2}(${UNIT}))?`;
const FIRST = new RegExp(String.raw`(?<![\p{L}\d.])${PART}`, 'giu');
const NEXT = new RegExp(String.raw`\s{0,2}([x×*]|by|[-–]|to)\s{0,2}${PART}`, 'iuy');
const COUNTS = 'zero one two three four five six seven eight nine ten'.split(' ');

const numberOf = (written: string): number =>
  Number(
    written
      .replace('−', '-')
      .replace(/(?<=^-?[1-9][\d,]*),(?=\d{3}(?!\d))/g, '')
      .replace(',', '.'),
  );
const unitOf = (written: string | null): { unit: string | null; factor: number } =>
  WHOLE_UNITS.find(({ expression }) => expression.test(written ?? '')) ?? { unit: written, factor: 1 };

export const commonUnit = (written: string | null): string | null => unitOf(written).unit;

/** The first measurement in a text, or else its first number, which takes `assumedUnit`. */
export function quantityIn(text: string, assumedUnit: string | null = null): Quantity | null {
  const found = [...text.matchAll(FIRST)].map((first) => {
    const parts = [{ number: first[1], unit: first[2] as string | undefined }];
    let isRange = false;
    NEXT.lastIndex = first.index + first[0].length;
    for (let next; parts.length < 3 && !isRange && (next = NEXT.exec(text));) {
      isRange = /^(?:[-–]|to)$/i.test(next[1]);
      if (isRange && parts.length > 1) return { parts, isRange: false };
      parts.push({ number: next[2], unit: next[3] });
    }
    return { parts, isRange };
  });
  const chosen = found.find(({ parts }) => parts.some(({ unit }) => unit)) ?? found.at(0);
  if (!chosen) {
    const count = COUNTS.indexOf(/[a-z]+/.exec(text.toLowerCase().replace('single', 'one'))?.[0] ?? '');
    return count < 0 || assumedUnit ? null : { values: [count], isRange: false, unit: null };
  }
  const shared = chosen.parts.findLast(({ unit }) => unit)?.unit ?? assumedUnit;
  // Rounded, so that 1.1 cm equals 11 mm.
  const values = chosen.parts.map(({ number, unit }) =>
    Number((numberOf(number) * unitOf(unit ?? shared).factor).toPrecision(12)),
  );
  values.sort((a, b) => (chosen.isRange ? a - b : b - a));
  return { values, isRange: chosen.isRange, unit: commonUnit(shared) };
}

export const quantityText = ({ values, isRange, unit }: Quantity): string =>
  `${values.join(isRange ? ' to ' : ' x ')}${unit ? ` ${unit}` : ''}`;

export const largestOf = ({ values }: Quantity): number => Math.max(...values);

/** The short axis in the plane of measurement: a third axis runs across slices. */
export const shortAxisOf = (size: Quantity): number =>
  size.isRange || size.values.length === 1 ? largestOf(size) : Math.min(...size.values);

const errorOf = (reference: number, answer: number): number =>
  reference === answer ? 0 : Math.abs(answer - reference) / Math.abs(reference);

/**
 * The relative error; infinite for another kind of unit, and for missing a reference of zero.
 * A range that is answered is judged by its worse end, so that a wide one gains nothing.
 */
export function relativeError(reference: Quantity, answer: Quantity, axis: 'long' | 'short'): number {
  if (reference.unit !== answer.unit) return Infinity;
  if (reference.isRange === answer.isRange && reference.values.length === answer.values.length)
    return Math.max(...reference.values.map((value, at) => errorOf(value, answer.values[at])));
  const one = axis === 'short' ? shortAxisOf : largestOf;
  if (answer.isRange) return Math.max(...answer.values.map((end) => errorOf(one(reference), end)));
  const [low, high] = reference.isRange ? reference.values : [one(reference), one(reference)];
  return errorOf(Math.min(high, Math.max(low, one(answer))), one(answer));
}
