/** A stretch of text in UTF-16 code units, as `slice` takes them. */
export interface Span {
  start: number;
  end: number;
}

export interface Word extends Span {
  /** In lower case. */
  text: string;
  /** A measurement's axes. Of a range, the upper end. */
  sizeMm?: number[];
}

const NUMBER = String.raw`(?:\d{1,4}(?:[.,]\d{1,2})?|\.\d{1,2})`;
const UNIT = String.raw`(?:[mc]m|(?:milli|centi)met(?:er|re)s?)`;
const AXIS = String.raw`${NUMBER}(?:\s{0,2}${UNIT})?\s{0,2}(?:[x×*]|by)\s{0,2}`;
const SIZE = String.raw`(?:${NUMBER}[-–])?((?:${AXIS}){0,2}${NUMBER}[\s-]{0,2}${UNIT})(?![\p{L}\p{N}])`;
const WORD = String.raw`\d+(?:[.,:/]\d+)+|[\p{L}\p{N}][\p{L}\p{M}\p{N}]*|-+>|[,;:()?<>→%]|(?<=\s)[-–](?=\s)|—`;
const TOKEN = new RegExp(String.raw`${SIZE}|(['’]s\b)|${WORD}`, 'giu');
const AXIS_PARTS = new RegExp(`(${NUMBER})[\\s-]*(${UNIT})?`, 'gi');

function axesMm(written: string): number[] {
  const parts = [...written.matchAll(AXIS_PARTS)];
  return parts.map(([, number, unit = parts[parts.length - 1][2]]) => {
    const value = Number(number.replace(',', '.'));
    return /^c/i.test(unit) ? Math.round(value * 100) / 10 : value;
  });
}

/** Words, measurements and the punctuation that bears on meaning. Hyphens separate words. */
export function splitWords(text: string, offset = 0): Word[] {
  const words: Word[] = [];
  TOKEN.lastIndex = 0;
  for (let found; (found = TOKEN.exec(text));) {
    const [written, axes, possessive] = found;
    if (possessive) continue;
    const start = offset + found.index;
    // Text copied from a PDF has ligatures.
    const plain = /[^ -~]/.test(written) ? written.normalize('NFKC') : written;
    words.push({
      text: plain.toLowerCase(),
      start,
      end: start + written.length,
      sizeMm: axes ? axesMm(axes) : undefined,
    });
  }
  return words;
}

/** Regular English and Latin plurals. */
export function singular(word: string): string {
  if (word.length < 4) return word;
  if (word.endsWith('ae')) return word.slice(0, -1);
  if (!word.endsWith('s') || /(?:ss|us|is|creas|ites)$/.test(word)) return word;
  if (/[^aeiou]ies$/.test(word)) return `${word.slice(0, -3)}y`;
  return word.slice(0, /(?:ss|x|ch|sh)es$/.test(word) ? -2 : -1);
}

/** Every reading of a phrase with choices: `a (b|c|)` gives `a b`, `a c` and `a`. */
export function readingsOf(phrase: string): string[] {
  const choice = /\(([^()]*)\)/.exec(phrase);
  if (!choice) return [phrase.trim()];
  const [before, after] = [phrase.slice(0, choice.index), phrase.slice(choice.index + choice[0].length)];
  return choice[1].split('|').flatMap((option) => readingsOf(before + option + after));
}
