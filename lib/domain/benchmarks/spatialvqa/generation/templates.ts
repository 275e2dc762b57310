import { NAMED_BY_SIDE } from '../pin';
import { onAxes, otherSide, placeKeys, sidesOf, valuesOn, type Axis } from '../places/keys';
import { affirmedIn, type Bearing } from '../places/read-places';
import { DIRECTIONS, type Key } from '../places/vocabulary';
import type { Sighting } from './sightings';

export interface QuestionAndAnswer {
  question: string;
  answer: string;
}

/** A sighting that its name tells from all others in the report. */
export interface Topic extends Sighting {
  /** "the 6 mm nodule". */
  subject: string;
  isPlural: boolean;
  /** The same for one sentence every time. It picks among wordings, and whether a claim is true. */
  lot: number;
}

type Template = (topic: Topic, keys: Key[], is: 'is' | 'are') => QuestionAndAnswer | null;

const capital = (text: string): string => text[0].toUpperCase() + text.slice(1);
const pair = (question: string, answer: string): QuestionAndAnswer => ({
  question: `${capital(question)}?`,
  answer: `${capital(answer)}.`,
});
const listed = (parts: string[]): string =>
  parts.length > 1 ? `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}` : parts[0];
const sole = (keys: Key[], axis: Axis): string | null => {
  const values = valuesOn(keys, axis);
  return values.length === 1 ? values[0] : null;
};
const numbered = ({ reading }: Topic, axis: Axis): string[] =>
  valuesOn(reading.places.flat(), axis).sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));

const where: Template = (topic, keys, is) => {
  const isNumbered = onAxes(affirmedIn(topic.reading), 'vertebra', 'rib').length > 0;
  return topic.where && !isNumbered && placeKeys(keys).length > 0
    ? pair(`where ${is} ${topic.subject}`, topic.where)
    : null;
};

export const sideQuestion = (subject: string, is: string, sides: string[]): QuestionAndAnswer =>
  pair(
    `${is} ${subject} on the left, on the right or on both sides`,
    sides.length === 2 ? 'on both sides' : `on the ${sides[0]}`,
  );

export const hasBodySide = ({ organs, places }: Sighting): boolean =>
  sidesOf(places.flat()).length > 0 && !organs.some((organ) => NAMED_BY_SIDE.includes(organ));

const side: Template = (topic, keys, is) => {
  if (!hasBodySide(topic)) return null;
  const sides = sidesOf(keys);
  if (sides.length === 2 || topic.lot % 4 < 2) return sideQuestion(topic.subject, is, sides);
  const claimed = topic.lot % 4 === 2 ? sides[0] : otherSide(sides[0]);
  const answer = claimed === sides[0] ? `yes, on the ${sides[0]}` : `no, on the ${sides[0]}`;
  return pair(`${is} ${topic.subject} on the ${claimed} side`, answer);
};

const dominance: Template = ({ subject, dominant }, keys, is) =>
  dominant && sidesOf(keys).length === 2
    ? pair(`on which side ${is} ${subject} more marked`, `on the ${dominant}`)
    : null;

const lobe: Template = ({ subject, places }, keys, is) => {
  const name = sole(keys, 'lobe');
  const sides = sidesOf(keys);
  const sidesWithLobe = sidesOf(places.filter((place) => onAxes(place, 'lobe').length > 0).flat());
  if (!name || sides.length === 0 || sidesWithLobe.length < sides.length) return null;
  const answer = sides.length === 2 ? `both ${name} lobes` : `the ${sides[0]} ${name} lobe`;
  return pair(`in which lung lobe ${is} ${subject}`, `in ${answer}`);
};

/** One of two or three, where the report gives just one for all its places. */
const choice =
  (axis: Axis, offer: string, answerOf: (value: string) => string): Template =>
  ({ subject, places }, keys, is) => {
    const value = sole(keys, axis);
    const isThroughout = places.every(
      (place) => placeKeys(place).length === 0 || onAxes(place, axis).length > 0,
    );
    return value && isThroughout ? pair(`${is} ${subject} ${offer}`, answerOf(value)) : null;
  };

const level: Template = (topic, keys, is) =>
  topic.organs.length === 1 &&
  onAxes(keys, 'lobe').length === 0 &&
  !keys.includes('site:vena cava') &&
  !/mesenteric|spine|bone/.test(keys.join())
    ? choice(
        'level',
        `in the upper, middle or lower part of the ${topic.organs[0]}`,
        (value) => `in the ${value} part`,
      )(topic, keys, is)
    : null;

const vertebra: Template = (topic, _, is) => {
  const levels = numbered(topic, 'vertebra');
  // "T5-T9" is a range, of which only the ends are named.
  const isRange = levels.length > 1 && /\d\s*(?:-|–|to|through)\s*[CTL]?h?\d/i.test(topic.sentence);
  if (levels.length === 0 || (isRange && levels.length > 2)) return null;
  return pair(
    `at which vertebral level ${is} ${topic.subject}`,
    `at ${isRange ? levels.join('-') : listed(levels)}`,
  );
};

const rib: Template = (topic, keys, is) => {
  const ribs = numbered(topic, 'rib').map((n) => n + ({ 1: 'st', 2: 'nd', 3: 'rd' }[n] ?? 'th'));
  const sides = sidesOf(keys);
  return ribs.length > 0 &&
    sides.length === 1 &&
    !/\d\w*\s*(?:-|–|to|through)\s*\d|th (?:to|through)\b/.test(topic.sentence)
    ? pair(
        `at which rib ${is} ${topic.subject}`,
        `at the ${sides[0]} ${listed(ribs)} ${ribs.length > 1 ? 'ribs' : 'rib'}`,
      )
    : null;
};

const segment: Template = ({ subject, organs }, keys, is) =>
  onAxes(keys, 'segment').length > 0 && organs.join() === 'liver'
    ? pair(`in which liver segment ${is} ${subject}`, `in ${listed(valuesOn(keys, 'segment'))}`)
    : null;

const DIRECTION_WORDS = {
  above: 'above',
  below: 'below',
  front: 'in front of',
  behind: 'behind',
  medial: 'medial to',
  lateral: 'lateral to',
  left: 'to the left of',
  right: 'to the right of',
};

function bearingsOf({ reading }: Topic, isWanted: (bearing: Bearing) => boolean): Bearing[] {
  const isLandmark = ({ landmark, text }: Bearing): boolean =>
    onAxes(landmark, 'site').length > 0 &&
    onAxes(landmark, 'finding', 'size').length === 0 &&
    text.split(' ').length < 9;
  const wanted = reading.bearings.filter(isWanted);
  return wanted.every(isLandmark) ? wanted : [];
}

const direction: Template = (topic, _, is) => {
  const [bearing] = bearingsOf(topic, ({ relation }) => relation in DIRECTIONS);
  if (!bearing) return null;
  const words = DIRECTION_WORDS[bearing.relation as keyof typeof DIRECTION_WORDS];
  return pair(`where ${is} ${topic.subject} relative to ${bearing.text}`, `${words} ${bearing.text}`);
};

const landmarks =
  (wanted: Bearing['relation'], verb: string): Template =>
  (topic) => {
    const texts = bearingsOf(topic, ({ relation }) => relation === wanted).map(({ text }) => text);
    return texts.length > 0
      ? pair(`what ${topic.isPlural ? 'do' : 'does'} ${topic.subject} ${verb}`, listed(texts))
      : null;
  };

/** The rarer kinds come early, so that they are not crowded out of a report's ten. */
const TEMPLATES: Template[] = [
  where,
  vertebra,
  rib,
  landmarks('into', 'extend into'),
  landmarks('beside', 'lie next to'),
  landmarks('around', 'surround'),
  direction,
  side,
  dominance,
  choice('depth', 'anterior or posterior', capital),
  choice('centre', 'central or peripheral', capital),
  choice('across', 'medial or lateral', capital),
  choice('extent', 'focal or diffuse', capital),
  segment,
  level,
  lobe,
];

export const questionsAbout = (topic: Topic): QuestionAndAnswer[] =>
  TEMPLATES.flatMap((template) => template(topic, topic.places.flat(), topic.isPlural ? 'are' : 'is') ?? []);
