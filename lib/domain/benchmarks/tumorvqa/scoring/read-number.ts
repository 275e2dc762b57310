import { firstRead } from './reply-text';

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

/** Each unit's family, and its size in that family's smallest. */
const UNITS: [RegExp, string, number][] = [
  [/^(?:mm\s?\^?[3³]|cubic millimet)/i, 'volume', 1],
  [/^(?:cm\s?\^?[3³]|cc\b|ml\b|cubic c(?:m|entimet)|millilit)/i, 'volume', 1e3],
  [/^(?:l\b|lit(?:re|er)s?\b)/i, 'volume', 1e6],
  [/^(?:mm\b|millimet)/i, 'length', 1],
  [/^(?:cm\b|centimet)/i, 'length', 10],
  [/^(?:hu\b|hounsfield)/i, 'attenuation', 1],
  [/^(?:%|per ?cent)/i, 'share', 1],
];
const unitAt = (text: string): (typeof UNITS)[number] | undefined =>
  UNITS.find(([pattern]) => pattern.test(text));

/** Not the 3 of "cm3" or "3D", the 1 of "T1", or the 7 of "segment 7". */
const NUMBER =
  /(?<![\p{L}\d.^]|\b(?:segments?|grade|step)\s)[-+]?(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:[.,]\d+)?|\.\d+)(?:e[-+]?\d+)?(?!\d|D\b)/giu;

function valueOf(written: string): number {
  const isGrouped = /^[-+]?[1-9]\d{0,2}(?:,\d{3})+(?!\d)/.test(written);
  return Number(written.replaceAll(',', isGrouped ? '' : '.'));
}

/** A sum before its result, as in "1000 + 250 = 1250". "SD = 12.1" is none. */
const WORKING = /^[^]*(?:[\d)%³\p{L}]\s*[+*/×÷]|\s[-x]\s)\s*\(?-?\d[^=≈\n]{0,20}[=≈](?=\s*[-+.\d])/u;

/** Without asides in brackets, where a number stands outside them, and without the sum that gave the result. */
function withoutWorking(whole: string): string {
  const result = whole.replace(/\([^()]*[=≈][^()]*\)/g, (aside) =>
    /\d/.test(whole.replace(aside, '')) ? '' : aside,
  );
  return result.replace(WORKING, '');
}

function numberIn(whole: string, unit: string | null): number | null {
  const text = withoutWorking(whole);
  const wanted = unit === null ? undefined : unitAt(unit);
  const found = [...text.matchAll(NUMBER)]
    .map((match) => ({
      value: valueOf(match[0]),
      given: unitAt(text.slice(match.index + match[0].length).replace(/^[\s-]+/, '')),
    }))
    .filter(({ value }) => Number.isFinite(value));
  const fitting = wanted && found.find(({ given }) => given?.[1] === wanted[1]);
  if (wanted && fitting?.given)
    return Number(((fitting.value * fitting.given[2]) / wanted[2]).toPrecision(12));
  const bare = found.find(({ given }) => !given);
  if (bare) return bare.value;
  const word = new RegExp(String.raw`\b(?:${NUMBER_WORDS.join('|')})\b`, 'i').exec(text);
  if (word) return NUMBER_WORDS.indexOf(word[0].toLowerCase());
  if (/^\W*(?:none\W*$|(?:there (?:is|are) )?no (?:\w+ ){0,2}(?:lesion|tumou?r|cyst|mass))/i.test(text))
    return 0;
  return wanted ? null : (found.at(0)?.value ?? null);
}

/** The number that a reply gives, in the question's unit where the reply names another of its kind. */
export const readNumber = (reply: string, unit: string | null): number | null =>
  firstRead(reply, (text) => numberIn(text, unit));
