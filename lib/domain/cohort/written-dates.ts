/** A date in running text. Parts that the writer left out are null. */
export interface DateReading {
  year: number | null;
  month: number;
  day: number | null;
}

export interface WrittenDate {
  start: number;
  end: number;
  text: string;
  /** More than one where the order is open, as in 03/04/2021. */
  readings: DateReading[];
}

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MONTH =
  '(?<name>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|' +
  'sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)';
const DAY = String.raw`(?<day>\d{1,2})(?:st|nd|rd|th)?`;
const YEAR = String.raw`(?<year>(?:19|2[0-2])\d\d)`;
const GAP = String.raw`[\s,./-]{0,3}`;
const STARTS = String.raw`(?<![\p{L}\d]|\d[./,])`;
/** A size, a dose or a count follows numbers that only look like a date. */
const ENDS = String.raw`(?![\p{L}\d]|[./]\d|\s?(?:%|(?:[mc]m|m[lg]|cc|hu|mgy|mas?|kvp?)\b))`;

type Parts = Partial<Record<string, string>>;

const fullYear = (written: string): number =>
  Number(written) + (written.length > 2 ? 0 : Number(written) < 70 ? 2000 : 1900);

function reading({ year, month, name, day }: Parts): DateReading {
  return {
    year: year ? fullYear(year) : null,
    month: name ? MONTHS.indexOf(name.slice(0, 3).toLowerCase()) + 1 : Number(month),
    day: day ? Number(day) : null,
  };
}

const asWritten = (parts: Parts): DateReading[] => [reading(parts)];
const eitherOrder = ({ a, b, year }: Parts): DateReading[] => [
  reading({ day: a, month: b, year }),
  reading({ day: b, month: a, year }),
];
/** "Segment 7 may be involved" holds no date. */
const unlessVerb = (parts: Parts): DateReading[] =>
  /^(may|mar|march|dec|sep)$/.test(parts.name ?? '') ? [] : asWritten(parts);

/** The fuller forms come first, and win where two overlap. Every repeat is bounded. */
const FORMS = (
  [
    [String.raw`${YEAR}(?<mark>[./-])(?<month>\d\d?)\k<mark>(?<day>\d\d?)(?:T[\d:.]{4,15}Z?)?`, asWritten],
    [String.raw`(?<a>\d\d?)(?<mark>[./-])(?<b>\d\d?)\k<mark>${YEAR}`, eitherOrder],
    [
      String.raw`(?<!\b(?:images?|slices?|segments?|ribs?|stations?|levels?)\s)` +
        String.raw`(?<a>\d\d?)(?<mark>/|[.-](?=\d\d))(?<b>\d\d?)\k<mark>(?<year>\d\d)`,
      eitherOrder,
    ],
    [String.raw`${YEAR}(?<month>\d\d)(?<day>\d\d)`, asWritten],
    [`${DAY}(?: of)?${GAP}${MONTH}${GAP}${YEAR}`, asWritten],
    [`${MONTH}${GAP}${DAY}[\\s,./-]{1,3}${YEAR}`, asWritten],
    [`${YEAR}[ /-]${MONTH}[ /-]${DAY}`, asWritten],
    [String.raw`${DAY}[/-]${MONTH}[/-](?<year>\d\d)`, asWritten],
    [`${MONTH}(?: of)?${GAP}${YEAR}`, asWritten],
    [String.raw`(?<month>\d\d?)/${YEAR}`, asWritten],
    [String.raw`(?<month>\d\d)[.-]${YEAR}`, asWritten],
    [`${DAY}(?: of)? ${MONTH}`, unlessVerb],
    [String.raw`${MONTH}\.? ${DAY}`, unlessVerb],
  ] as const
).map(([form, read]) => ({ pattern: new RegExp(STARTS + form + ENDS, 'giu'), read }));

const isPossible = ({ month, day }: DateReading): boolean =>
  month >= 1 && month <= 12 && (day === null || (day >= 1 && day <= 31));

/** Dates in English prose, in order. A year alone is not one. Offsets are UTF-16 code units. */
export function findWrittenDates(text: string): WrittenDate[] {
  const taken = new Uint8Array(text.length);
  const dates: WrittenDate[] = [];
  for (const { pattern, read } of FORMS) {
    for (const match of text.matchAll(pattern)) {
      const [start, end] = [match.index, match.index + match[0].length];
      const readings = read(match.groups ?? {}).filter(isPossible);
      if (readings.length === 0 || taken.subarray(start, end).includes(1)) continue;
      taken.fill(1, start, end);
      dates.push({ start, end, text: match[0], readings });
    }
  }
  return dates.sort((a, b) => a.start - b.start);
}

/** Whether the written date can mean this YYYY-MM-DD. */
export function canMean({ readings }: WrittenDate, date: string): boolean {
  const [year, month, day] = date.split('-').map(Number);
  return readings.some((r) => (r.year ?? year) === year && r.month === month && (r.day ?? day) === day);
}
