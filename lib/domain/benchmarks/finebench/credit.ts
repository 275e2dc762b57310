import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { tag } from '../delta/reading/tag';
import { homeOf } from './catalogue';
import { eachSide, extentOf, holds, isLobe, isSamePlace, type Place } from './place';
import { pairOf, termsOfPiece } from './qualifiers';
import { quantityIn, relativeError } from './quantity';
import type { FineBenchQuestion } from './question';
import { placesIn } from './read-places';
import { remembered } from './remembered';

export type Credit = 0 | 0.5 | 1;

export interface Marked {
  credit: Credit;
  reason: string;
}

export const NULL_ANSWER = '[NULL]';
/** How an answer begins where the report has the finding under a neighbouring name. */
export const CALLED = 'described as';

const NOTHING =
  /^[^\p{L}\p{N}]*(?:null|n\/a|not (?:stated|mentioned|specified|described|reported))?[^\p{L}\p{N}]*$/iu;
export const isNull = (answer: string | null): boolean => answer === null || NOTHING.test(answer);

/** Both lists in full earn 1; anything in common earns a half. */
function creditOfLists<Entry>(
  wanted: Entry[],
  given: Entry[],
  creditOf: (a: Entry, b: Entry) => Credit,
): Credit {
  const table = wanted.map((one) => given.map((other) => creditOf(one, other)));
  if (!table.flat().some((credit) => credit > 0)) return 0;
  return table.every((row) => row.includes(1)) && given.every((_, at) => table.some((row) => row[at] === 1))
    ? 1
    : 0.5;
}

/** The right lobe and the wrong segment is partly right. The right lung and the wrong lobe is wrong. */
export function placeCredit(wanted: Place[], given: Place[], lexicon: Lexicon): Credit {
  return creditOfLists(wanted.flatMap(eachSide), given.flatMap(eachSide), (a, b) => {
    if (isSamePlace(a, b)) return 1;
    const side = a.side ?? b.side;
    const [one, other] = [
      { ...a, side },
      { ...b, side: b.side ?? side },
    ];
    const sharesLobe = one.side === other.side && one.site === other.site && isLobe(one.site);
    return sharesLobe || holds(one, other, lexicon) || holds(other, one, lexicon) ? 0.5 : 0;
  });
}

/** Each value, then those that say the same less exactly. */
const BROADER: Record<string, string[]> = {
  right: ['bilateral'],
  left: ['bilateral'],
  minimal: ['mild'],
  spiculated: ['irregular'],
  lobulated: ['irregular'],
  smooth: ['well defined'],
  irregular: ['ill defined'],
  solid: ['soft tissue'],
  cystic: ['hypodense'],
  round: ['oval', 'nodular'],
  subpleural: ['peripheral'],
  subsegmental: ['segmental'],
  patchy: ['multifocal', 'scattered'],
  scattered: ['multifocal'],
  septated: ['complex'],
  'rim enhancing': ['enhancing'],
  ...Object.fromEntries(['two', 'three', 'four', 'five'].map((count) => [count, ['few', 'multiple']])),
  few: ['multiple'],
};
const isBroader = (a: string, b: string): boolean => Object.hasOwn(BROADER, b) && BROADER[b].includes(a);
const UNTELLING = /^(?:margins?|borders?|edges?|type|pattern|shaped|grade|nature)$/;
const COUNTS: Record<string, string> = {
  one: 'single',
  1: 'single',
  2: 'two',
  3: 'three',
  4: 'four',
  5: 'five',
};

function readValues(text: string, lexicon: Lexicon): string[][] {
  const verdict = /^\W*(?:(yes|true|present)|no|false|absent)\s*(?:$|[,.;:(])/i.exec(text);
  if (verdict) return [[verdict[1] ? 'yes' : 'no']];
  const values: string[][] = [[]];
  const pieces = tag(text, 0, text.length, lexicon);
  for (const piece of pieces) {
    const terms = termsOfPiece(piece, lexicon).map((term) => pairOf(term)?.[1] ?? term.name);
    const isSlight =
      UNTELLING.test(piece.text) ||
      /^(?:article|verb|seen|property|preposition|hedge)$/.test(piece.role) ||
      (piece.role === 'pronoun' && piece.text !== 'one');
    if (piece.role === 'joint' || piece.text === 'to') values.push([]);
    else if (terms.length > 0) values[values.length - 1].push(...terms);
    else if (!isSlight || pieces.length === 1)
      values[values.length - 1].push(
        piece.role === 'denial'
          ? 'not'
          : Object.hasOwn(COUNTS, piece.text)
            ? COUNTS[piece.text]
            : lexicon.keyOf(piece.text),
      );
  }
  const said = values.filter((words) => words.length > 0);
  return said.length > 0 ? said : [[text.trim().toLowerCase()]];
}

/** An answer's values, each as its words under the lexicon's names. */
export const valuesIn = remembered(readValues);

function valueCredit(wanted: string[], given: string[]): Credit {
  if (wanted.includes('not') !== given.includes('not')) return 0;
  const shared = wanted.filter((word) => given.includes(word)).length;
  if (shared === wanted.length && shared === given.length) return 1;
  const [a, b] = [wanted.join(' '), given.join(' ')];
  return shared === Math.min(wanted.length, given.length) || isBroader(a, b) || isBroader(b, a) ? 0.5 : 0;
}

const REASONS: Record<Credit, string> = {
  1: 'Same',
  0.5: 'Partly right, or more or less exact',
  0: 'Different',
};
/** So that an error of exactly 10% or 30% falls where it should. */
const ROUNDING = 1e-9;

function markNumber(
  { unit, attribute }: FineBenchQuestion,
  reference: string,
  answer: string,
): Marked | null {
  const wanted = quantityIn(reference, unit);
  if (!wanted) return null;
  const given = quantityIn(answer, unit ?? wanted.unit);
  if (!given) return { credit: 0, reason: 'No number' };
  if (given.unit !== wanted.unit) return { credit: 0, reason: 'Another kind of unit' };
  const error = relativeError(wanted, given, /short/i.test(attribute ?? '') ? 'short' : 'long');
  const credit = error < 0.1 - ROUNDING ? 1 : error <= 0.3 + ROUNDING ? 0.5 : 0;
  return {
    credit,
    reason:
      error === 0 ? 'Same' : error === Infinity ? 'Different' : `Off by ${Number((error * 100).toFixed(1))}%`,
  };
}

/** CT-FineBench's 1, 0.5 or 0. Rules, language models and physicians are all marked by this. */
export function markAnswer(
  question: FineBenchQuestion,
  reference: string,
  answer: string | null,
  lexicon: Lexicon,
): Marked {
  if (isNull(reference))
    return isNull(answer)
      ? { credit: 1, reason: 'Same' }
      : { credit: 0, reason: 'The reference does not state it' };
  if (answer === null || isNull(answer)) return { credit: 0, reason: 'Not stated' };
  const marked = (credit: Credit): Marked => ({ credit, reason: REASONS[credit] });
  const number = question.answerType === 'number' ? markNumber(question, reference, answer) : null;
  if (number) return number;
  if (question.answerType === 'location') {
    const [wanted, given] = [reference, answer].map((text) =>
      extentOf(placesIn(text, homeOf(question.finding), lexicon), lexicon),
    );
    if (wanted.length > 0)
      return marked(
        /^\W*(?:no|not)\b/i.test(answer) && answer !== reference ? 0 : placeCredit(wanted, given, lexicon),
      );
  }
  const wanted = valuesIn(reference, lexicon);
  if (wanted[0][0] === 'yes' && answer.toLowerCase().startsWith(CALLED))
    return { credit: 0.5, reason: 'Called by another name' };
  return marked(creditOfLists(wanted, valuesIn(answer, lexicon), valueCredit));
}
