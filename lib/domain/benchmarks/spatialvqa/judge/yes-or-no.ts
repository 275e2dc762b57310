import { contentWords } from '@/lib/domain/curation/words';
import { areDisjoint } from '@/lib/domain/lexicon/describe';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { isWithin, onAxes, POSITION_AXES, sidesOf, valuesOn } from '../places/keys';
import { affirmedIn, type Reading } from '../places/read-places';
import type { Key } from '../places/vocabulary';
import type { Asked } from './asked';
import { crossed } from './contradictions';
import { withImplied } from './same-place';

const OPENING =
  /^[\s"'*(]*(?:answer:\s*)?(?:(yes)\b|(no)(?=\s*(?:[^\w\s]|$)|\s+(?:it|they|there|the)\b))\W*/i;

/** An opening "Yes" or "No," and the rest. The "no" of "no effusion" is part of the rest. */
export function openingOf(text: string): { says: boolean | null; rest: string } {
  const [opening = '', yes, no] = OPENING.exec(text) ?? [];
  return { says: yes ? true : no ? false : null, rest: text.slice(opening.length) };
}

const isNegative = ({ roles }: Reading): boolean => roles.has('denial') || roles.has('absent');
const topicsOf = (keys: Key[]): Key[] => onAxes(keys, 'finding', 'word');
const NEGATION = /\b(?:no|not|never|neither|without)\b|n['’]t\b/i;

/** What a sentence without a yes or a no answers, where it plainly repeats or denies the question. */
export function impliedAnswer(asked: Asked, text: string, reading: Reading): boolean | null {
  const wanted = contentWords(asked.text).filter((word) => word !== 'any');
  const said = contentWords(text);
  const inOrder = said.filter((word, at) => wanted.includes(word) && said.indexOf(word) === at);
  const isRepeat = inOrder.join() === [...new Set(wanted)].join() && !NEGATION.test(`${text} ${asked.text}`);
  if (isRepeat && isNegative(reading) === isNegative(asked.reading)) return true;
  if (isNegative(asked.reading)) return null;
  const affirmed = affirmedIn(reading);
  if (isNegative(reading)) {
    const isAboutIt = reading.denied.length === 0 || reading.denied.some((key) => asked.named.includes(key));
    const isElsewhere = areDisjoint(sidesOf(reading.denied), sidesOf(asked.named));
    const missesTopic = areDisjoint(topicsOf([...reading.denied, ...affirmed]), topicsOf(asked.named));
    return isAboutIt && !isElsewhere && !missesTopic && onAxes(affirmed, ...POSITION_AXES).length === 0
      ? false
      : null;
  }
  const isOpposite = POSITION_AXES.some((axis) =>
    areDisjoint(valuesOn(affirmed, axis), valuesOn(asked.premise, axis)),
  );
  return isOpposite && !/\bthere\b|\bany\b/.test(asked.text) ? false : null;
}

/** Whether a prediction with the right yes or no adds nothing that the question and the reference do not bear out. */
export function addsNothing(
  asked: Asked,
  says: boolean,
  wanted: Reading,
  given: Reading,
  lexicon: Lexicon,
): boolean {
  const isGranted = says !== isNegative(asked.reading);
  const subject = onAxes(asked.named, 'finding', 'word', 'site', 'quality', 'size');
  const affirmable = withImplied([...affirmedIn(wanted), ...(isGranted ? asked.named : subject)], lexicon);
  const deniable = withImplied([...wanted.denied, ...(isGranted ? subject : asked.named)], lexicon);
  const facts = (keys: Key[]): Key[] => keys.filter((key) => !key.startsWith('alias:'));
  const relations = [...wanted.bearings, ...asked.reading.bearings].map(({ relation }) => relation);
  const truth = [...wanted.places, ...(isGranted ? asked.reading.places : [])];
  return (
    isWithin(facts(affirmedIn(given)), affirmable) &&
    isWithin(facts(given.denied), deniable) &&
    !(isGranted && isNegative(given) && !isNegative(wanted)) &&
    isWithin(
      given.bearings.map(({ relation }) => relation),
      relations,
    ) &&
    (!given.dominant || given.dominant === (wanted.dominant ?? (says ? asked.reading.dominant : null))) &&
    crossed(truth, given.places, ...POSITION_AXES, 'site', 'finding', 'size', 'quality', 'word').length === 0
  );
}
