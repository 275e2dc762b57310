import { contentWords, sameContent } from '@/lib/domain/curation/words';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { onAxes, otherSide, placeKeys, sidesOf } from '../places/keys';
import { affirmedIn, readPlaces, type Reading } from '../places/read-places';
import { askedBy, inTermsOf, type Asked } from './asked';
import { contradiction } from './contradictions';
import { isSamePlace } from './same-place';
import { addsNothing, impliedAnswer, openingOf } from './yes-or-no';

export interface Answered {
  question: string;
  /** The reference. */
  answer: string;
  prediction: string;
}

export interface Ruling {
  /** Null where the judge abstains. */
  isCorrect: boolean | null;
  reason: string;
}

/** Raise it whenever the same texts would get another verdict. */
export const BUILT_IN_JUDGE_VERSION = '1';

const right = (reason: string): Ruling => ({ isCorrect: true, reason });
const wrong = (reason: string): Ruling => ({ isCorrect: false, reason });
const unsure = (reason: string): Ruling => ({ isCorrect: null, reason });

/** A text this long says too much for rules to weigh. */
const MOST_CHARACTERS = 1500;

/** Without a model's reasoning and the marks that end its turn. */
const spoken = (prediction: string): string =>
  prediction.replace(/<think>[^]*?(?:<\/think>|$)|<\/?s>|<\|\w+\|>|<end_of_turn>|#{2,}|\*\*/g, ' ').trim();

/** The side that a text names as having more, or less. */
function sideCompared(asked: Asked, { dominant, places }: Reading): string | null {
  if (dominant) return asked.compares === 'more' ? dominant : otherSide(dominant);
  const sides = sidesOf(places.flat());
  return sides.length === 1 ? sides[0] : null;
}

function judgePlace(asked: Asked, wanted: Reading, given: Reading, lexicon: Lexicon): Ruling {
  if (asked.compares) {
    const [a, b] = [sideCompared(asked, wanted), sideCompared(asked, given)];
    if (a && b && a !== b) return wrong(`The reference says ${a}, and the prediction ${b}.`);
    const isPlain = onAxes(affirmedIn(given), 'word').every((key) =>
      [...asked.named, ...affirmedIn(wanted)].includes(key),
    );
    return a && b && isPlain
      ? right('It names the same side.')
      : unsure('It does not plainly name one side.');
  }
  const isPlaced = (reading: Reading): boolean =>
    placeKeys(affirmedIn(reading)).length + reading.bearings.length > 0;
  if (!asked.isOpen && asked.axes.length === 0)
    return unsure('The question is not about a place that rules know.');
  if (isPlaced(wanted) && !isPlaced(given) && onAxes(affirmedIn(given), 'word', 'quality').length === 0)
    return wrong('It names no place.');
  return isSamePlace(asked, wanted, given, lexicon)
    ? right('It names the same place.')
    : unsure('It neither contradicts the reference nor says the same.');
}

/** Judges side, level, depth, negation and yes or no, and abstains from the rest. */
export function judgeBuiltIn({ question, answer, prediction }: Answered, lexicon: Lexicon): Ruling {
  const said = spoken(prediction);
  if (!/[\p{L}\p{N}]/u.test(said)) return wrong('The prediction is empty.');
  if (contentWords(said).length > 0 && sameContent(said, answer)) return right('It has the same words.');
  if ([question, answer, said].some(({ length }) => length > MOST_CHARACTERS))
    return unsure('It is too long.');

  const asked = askedBy(question, lexicon);
  const [reference, reply] = [openingOf(answer), openingOf(said)];
  const [wanted, given] = [reference, reply].map(({ rest }) => readPlaces(rest, lexicon));
  const offersSeveral = ({ roles, denied }: Reading): boolean => roles.has('or') && denied.length === 0;
  const isUnclear = [wanted, given].some((reading) => reading.isUnclear || offersSeveral(reading));

  const says = reference.says ?? (asked.isPolar ? impliedAnswer(asked, answer, wanted) : null);
  const replies = reply.says ?? (says === null || given.isUnclear ? null : impliedAnswer(asked, said, given));
  if (says !== null && replies !== null && says !== replies)
    return wrong(
      says
        ? 'The reference says yes, and the prediction no.'
        : 'The reference says no, and the prediction yes.',
    );
  if (isUnclear && !(reply.says !== null && !reply.rest && says !== null))
    return unsure('One of the two hedges or offers a choice.');

  const [a, b] = [inTermsOf(asked, wanted), inTermsOf(asked, given)];
  const conflict = contradiction(asked, a, b, lexicon);
  if (conflict) return wrong(conflict);
  if (!asked.isPolar) return judgePlace(asked, a, b, lexicon);
  if (says === null || replies === null) return unsure('It is not clear whether both say yes or no.');
  if (says && (asked.isOpen || asked.axes.length > 0) && /\b(?:where|which|what)\b/.test(asked.text))
    return judgePlace(asked, a, b, lexicon);
  return addsNothing(asked, says, wanted, given, lexicon)
    ? right(says ? 'Both say yes.' : 'Both say no.')
    : unsure('The yes or no is the same, but the prediction says more.');
}
