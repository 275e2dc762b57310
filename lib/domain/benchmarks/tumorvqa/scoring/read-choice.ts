import { letterOf } from '../question';
import { readNumber } from './read-number';
import { firstRead } from './reply-text';

const ROMAN = ['i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii'];
const FILLER = new Set('the a an of in is it its are and with to'.split(' '));
const DENIALS = new Set(['not', 'no', 'non', 'neither', 'nor', 'than', 'without']);

/** Words in one spelling: British and American, hyphenated or not, hypodense and hypoattenuating. */
export function answerWords(text: string): string[] {
  const spelled = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/n['’]t\b/g, ' not')
    .replace(/tumour/g, 'tumor')
    .replace(/\b(mild|moderate|severe|wide|high)ly\b/g, '$1')
    .replace(/\b(hypo|iso|hyper)(?:[\s-]?(?:attenuat\w+|dens\w+))?\b/g, '$1attenuating')
    .replace(/\bnon[\s-]?resectable/g, 'unresectable')
    .replace(/\b(segments?|grade) ([iv]+)\b/g, (whole, noun: string, numeral: string) =>
      ROMAN.includes(numeral) ? `${noun} ${ROMAN.indexOf(numeral) + 1}` : whole,
    );
  return (spelled.match(/-?\d+(?:\.\d+)?(?!\p{L})|[\p{L}\d]+/gu) ?? [])
    .filter((word) => !FILLER.has(word))
    .map((word) => word.replace(/(?<=\p{L}{3}[^sui])s$/u, ''));
}

export const sameAnswerWords = (a: string, b: string): boolean =>
  answerWords(a).join(' ') === answerWords(b).join(' ');

/** "Normal (no splenomegaly)" goes by "normal" and by "no splenomegaly". */
const namesOf = (option: string): string[][] =>
  option
    .split(/[()]/)
    .map(answerWords)
    .filter((words) => words.length > 0);

const asNumber = (option: string): number | null =>
  /^\s*[-+−]?[\d.]/.test(option) ? readNumber(option, null) : null;

/** The place of the one option that a text names. Null if it names none, several, or one only to deny it. */
export function optionNamed(text: string, options: readonly string[]): number | null {
  const exact = options.findIndex(
    (option) => answerWords(option).length > 0 && sameAnswerWords(option, text),
  );
  if (exact >= 0) return exact;
  const numbers = options.map(asNumber);
  if (numbers.every((number) => number !== null)) {
    const place = numbers.findIndex((number) => number === readNumber(text, null));
    return place < 0 ? null : place;
  }
  const said = answerWords(text);
  const all = options.map(answerWords);
  // A word that most options share, such as "splenomegaly", need not be repeated.
  const isShared = (word: string): boolean =>
    all.filter((words) => words.includes(word)).length > Math.max(1, all.length / 2);
  const isAffirmed = (word: string, name: string[]): boolean =>
    said.some((each, at) => each === word && !(DENIALS.has(said[at - 1]) && !name.includes(said[at - 1])));
  const named = options.flatMap((option, place) => {
    const met = namesOf(option).filter((name) => {
      const telling = name.filter((word) => !isShared(word));
      const needed = telling.length === 0 || telling.every((word) => DENIALS.has(word)) ? name : telling;
      return needed.every((word) => isAffirmed(word, name));
    });
    return met.length > 0 ? [{ place, words: met.flat() }] : [];
  });
  // "Borderline resectable" also holds "resectable".
  const fullest = named.filter(
    ({ words }) =>
      !named.some(
        (other) => other.words.length > words.length && words.every((w) => other.words.includes(w)),
      ),
  );
  return new Set(fullest.map(({ place }) => options[place])).size === 1 ? fullest[0].place : null;
}

const LEADING =
  /^["'([\s]*(?:(?:option|choice)\s+)?\(?([a-z])(?:["')\]]*\s*$|[.:)\],"'](?![a-z\d])|\s+-\s|\s*\n)/i;
const SEVERAL = /^\W*[A-Z]\W*?\s*(?:[,/&]|or|and)\s*\(?[A-Z]\b(?! [a-z])/;
/** A capital on its own, but not the article that begins "A lesion is seen". */
const LONE =
  /(?<![\p{L}\d/'’-])(?:[B-HJ-Z]|A(?! (?!is\b|or\b|and\b|because\b)[\p{Ll}\d]))(?![\p{L}\d/'’-])/gu;

/** The letter that a text gives, of the first `count`. One that hedges between several gives none. */
export function letterIn(text: string, count: number): string | null {
  const isOffered = (letter: string): boolean => letter.charCodeAt(0) - 65 < count;
  if (SEVERAL.test(text)) return null;
  const leading = LEADING.exec(text)?.[1].toUpperCase();
  if (leading && isOffered(leading)) return leading;
  const affirmed = [...text.matchAll(LONE)].filter(
    ({ index }) => !/\b(?:not|than)\s+(?:option\s+)?\(?$/i.test(text.slice(Math.max(0, index - 20), index)),
  );
  const lone = new Set(affirmed.map(([letter]) => letter).filter(isOffered));
  return lone.size === 1 ? [...lone][0] : null;
}

/** The letter that a reply chooses, by the letter or else by the option's words. Unknown options are taken as four. */
export function readLetter(reply: string, options: readonly string[]): string | null {
  const letter = firstRead(reply, (text) => {
    const [sentence] = text.split(/(?<=[.!])\s|\n/);
    const count = options.length || 4;
    return SEVERAL.test(text) ? null : (letterIn(sentence, count) ?? letterIn(text, count));
  });
  if (letter) return letter;
  const place = options.length > 0 ? firstRead(reply, (text) => optionNamed(text, options)) : null;
  return place === null ? null : letterOf(place);
}

function yesIn(text: string): boolean | null {
  const said = text.toLowerCase();
  if (/^\W*(?:yes (?:or|and) no|yes\/no|no (?:idea|way to))\b/.test(said)) return null;
  const leading = /^\W*(?:(yes|true)|no|false)\b/.exec(said);
  if (leading) return Boolean(leading[1]);
  const lone = /^\W*(?:(y|present|positive)|n|absent|negative|none)\W*$/.exec(said);
  if (lone) return Boolean(lone[1]);
  const [yes, no] = [/\byes\b/.test(said), /\bno\b/.test(said)];
  return yes === no ? null : yes;
}

/** Yes or no as whole words. Null for a reply that has both or neither. */
export const readYes = (reply: string): boolean | null => firstRead(reply, yesIn);
