import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { axisOf, isWithin, onAxes, placeKeys, POSITION_AXES, valuesOn, type Axis } from '../places/keys';
import { affirmedIn, readPlaces, type Reading } from '../places/read-places';
import { DIRECTIONS, type Key } from '../places/vocabulary';

/** What a question wants to know. */
export interface Asked {
  text: string;
  reading: Reading;
  /** It can be answered by yes or no. */
  isPolar: boolean;
  /** It wants the whole place. */
  isOpen: boolean;
  axes: Axis[];
  /** It asks which side has more, or less. */
  compares: 'more' | 'less' | null;
  /** What it takes for granted. */
  premise: Key[];
  /** All that it names, granted or offered. */
  named: Key[];
}

const WHICH = String.raw`\b(?:which|what) (?:\w+ ){0,2}?`;
const NAMED_AXES: [RegExp, Axis[]][] = [
  [
    new RegExp(
      String.raw`${WHICH}(?:sides?|lungs?(?! (?:lobe|segment|zone|region|area|field))|kidneys?|hemithorax|breasts?|adrenals?)\b|\blaterality\b`,
    ),
    ['side'],
  ],
  [new RegExp(String.raw`${WHICH}lobes?\b|\band lobe\b`), ['lobe', 'side']],
  [new RegExp(String.raw`${WHICH}ribs?\b`), ['rib', 'side']],
  [/\bvertical(?:ly)?\b|\bcraniocaudal\b/, ['level', 'lobe', 'vertebra']],
  [/\b(?:anterior.posterior|anteroposterior|depth) (?:position|location|relation)/, ['depth']],
];
const OPEN = new RegExp(
  String.raw`\bwhere\b|\b(?:location|position|orientation|distribution)\b|${WHICH}(?:segment|region|area|part|zone|level|structure|organ|compartment|station|vertebra|vessel|arter)`,
);
const AUXILIARY = /(?:^|, )(?:is|are|was|were|does|do|did|has|have|can)\b/;

export function askedBy(question: string, lexicon: Lexicon): Asked {
  const text = question.toLowerCase().trim();
  const reading = readPlaces(question.replaceAll('?', ' '), lexicon);
  const directions = reading.bearings.flatMap(({ relation }) => DIRECTIONS[relation] ?? []);
  const own = [...reading.places.flat(), ...directions];
  const isOffer = reading.roles.has('or') && !/\b(?:is|are|was|were) there\b|\bany\b/.test(text);
  const offered = isOffer ? POSITION_AXES.filter((axis) => valuesOn(own, axis).length > 1) : [];
  const asksSpread = isOffer && own.includes('spread:one');
  const named = NAMED_AXES.flatMap(([pattern, axes]) => (pattern.test(text) ? axes : []));
  const axes: Axis[] = asksSpread
    ? ['spread', ...named, ...offered.filter((axis) => axis !== 'side')]
    : offered.length > 0
      ? [...offered, ...named.filter((axis) => axis === 'side' && !offered.includes('lobe'))]
      : named;
  const asksLandmark = /^(?:\w+ )?(?:what|which)\b/.test(text) && reading.bearings.some((one) => !one.text);
  const isChosen = (key: Key): boolean =>
    offered.some((axis) => axis === axisOf(key)) || (asksSpread && /^(?:side|spread):/.test(key));
  const compares = (['more', 'less'] as const).find((role) => reading.roles.has(role)) ?? null;
  return {
    text,
    reading,
    isPolar:
      AUXILIARY.test(text) &&
      !/^(?:\w+ )?(?:which|what|where|how)\b/.test(text) &&
      offered.length === 0 &&
      !asksSpread,
    isOpen:
      asksLandmark ||
      (OPEN.test(text) && (axes.length === 0 || /\band (?:\w+ ){0,2}(?:where|segment|zone)/.test(text))),
    axes,
    compares: axes.includes('side') && !/\b(?:larg|small)est\b/.test(text) ? compares : null,
    premise: placeKeys(reading.places.flat()).filter(
      (key) => !isChosen(key) && !(offered.includes('lobe') && /^site:.* lobe$/.test(key)),
    ),
    named: [...affirmedIn(reading), ...reading.denied, ...directions],
  };
}

/**
 * An answer in the question's terms. "Behind it" and "posterior" say the same of the question's landmark, as do
 * "next to the aorta" and "the aorta" if the question is what a thing lies next to.
 */
export function inTermsOf({ reading: question }: Asked, answer: Reading): Reading {
  const landmarks = question.bearings.flatMap(({ landmark }) => landmark);
  const found: Reading = { ...answer, places: [...answer.places], bearings: [] };
  for (const bearing of answer.bearings) {
    const direction = DIRECTIONS[bearing.relation];
    const named = bearing.landmark.filter((key) => !key.startsWith('alias:'));
    const isTheirs =
      named.length > 0 ? isWithin(named, landmarks) : onAxes(answer.places.flat(), 'site').length === 0;
    if (question.bearings.some(({ relation, text }) => relation === bearing.relation && !text) && !direction)
      found.places.push(bearing.landmark);
    else if (direction && question.bearings.length > 0 && isTheirs) found.places.push([direction]);
    else found.bearings.push(bearing);
  }
  return found;
}
