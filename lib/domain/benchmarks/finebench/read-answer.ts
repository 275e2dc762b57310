import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { ReportSpan } from '../delta/reading/statements';
import { valuesIn } from './credit';
import type { Instance } from './instances';
import { LOCATION, NUMBER, SIZE, type Fact } from './observation';
import { extentOf, placesText, type Place } from './place';
import { commonUnit, quantityIn } from './quantity';
import type { FineBenchQuestion } from './question';
import { SIDE_VALUES, SITE } from './schema';

/** An answer with the words that give it. */
export interface Answer {
  /** Null where the report does not say: the paper's `[NULL]`. */
  value: string | null;
  spans: ReportSpan[];
}

export const NO_ANSWER: Answer = { value: null, spans: [] };
type Asked = Omit<FineBenchQuestion, 'question'>;

const spansOf = (facts: Fact[]): ReportSpan[] => facts.flatMap(({ span }) => span ?? []);
const answerOf = (value: string, facts: Fact[]): Answer =>
  value ? { value, spans: spansOf(facts) } : NO_ANSWER;

function sideText(places: Place[]): string {
  const sides = [...new Set(places.flatMap(({ side }) => side ?? []))];
  return sides.length > 1 ? 'bilateral' : (sides.at(0) ?? '');
}

function readPlace(
  { answerType, attribute }: Asked,
  instances: Instance[],
  facts: Fact[],
  lexicon: Lexicon,
): Answer {
  const places = instances.flatMap((instance) => instance.places);
  const located = facts.filter((fact) => fact.attribute === LOCATION);
  if (answerType === 'choice') return answerOf(sideText(places), located);
  const asked = attribute === SITE ? places.map((place) => ({ ...place, side: null })) : places;
  // A language model may name a place that the lexicon lacks.
  return answerOf(placesText(extentOf(asked, lexicon)) || (located.at(0)?.value ?? ''), located);
}

function readNumber({ attribute, unit }: Asked, instances: Instance[], facts: Fact[]): Answer {
  const measured = facts.filter(
    ({ value, attribute: name }) => name !== LOCATION && quantityIn(value)?.unit === commonUnit(unit),
  );
  const fact =
    facts.find((one) => one.attribute === attribute) ??
    measured.find((one) => one.attribute === SIZE) ??
    measured.at(0);
  if (fact) return answerOf(fact.value, [fact]);
  return unit === null && /number|count/i.test(attribute ?? '') ? readCount(instances, true) : NO_ANSWER;
}

/** A report that lists its lesions has counted them, and one that says "nodules" has several. */
function readCount(instances: Instance[], asDigits: boolean): Answer {
  const observations = instances.flatMap((instance) => instance.observations);
  const count = instances.length;
  const value = observations.some(({ isPlural }) => isPlural)
    ? 'multiple'
    : asDigits
      ? String(count)
      : (['single', 'two', 'three', 'four', 'five'][count - 1] ?? 'multiple');
  return { value, spans: observations.flatMap(({ span }) => span ?? []) };
}

function readChoice(
  { attribute, choices }: Asked,
  instances: Instance[],
  facts: Fact[],
  lexicon: Lexicon,
): Answer {
  const keyOf = (value: string): string => JSON.stringify(valuesIn(value, lexicon));
  const offered = new Map(
    facts.every(({ value }) => choices.includes(value)) ? [] : choices.map((one) => [keyOf(one), one]),
  );
  const chosen = facts.flatMap((fact) => {
    const isMeasure = fact.attribute === LOCATION || fact.attribute === SIZE;
    const value = choices.includes(fact.value)
      ? fact.value
      : isMeasure
        ? undefined
        : offered.get(keyOf(fact.value));
    return value === undefined ? [] : { ...fact, value };
  });
  const said = chosen.length > 0 ? chosen : facts.filter((fact) => fact.attribute === attribute);
  if (said.length === 0 && attribute === NUMBER) return readCount(instances, false);
  return answerOf([...new Set(said.map(({ value }) => value))].join(', '), said);
}

export const asksSide = ({ choices }: Asked): boolean =>
  choices.length > 0 &&
  choices.every((choice) => [...SIDE_VALUES, 'both', 'midline'].includes(choice.toLowerCase()));

/** What the instances say on an attribute. Of several sizes it is the largest, and of other values all. */
export function readAnswer(asked: Asked, instances: Instance[], lexicon: Lexicon): Answer {
  if (instances.length === 0) return NO_ANSWER;
  const facts = instances.flatMap((instance) => instance.facts);
  if (asked.answerType === 'location' || asksSide(asked)) return readPlace(asked, instances, facts, lexicon);
  return asked.answerType === 'number'
    ? readNumber(asked, instances, facts)
    : readChoice(asked, instances, facts, lexicon);
}
