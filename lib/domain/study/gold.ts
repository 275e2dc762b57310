import type { RubricItem } from '@/lib/domain/benchmarks/delta/rubric';
import { sameTumorAnswer } from '@/lib/domain/benchmarks/tumorvqa/answer';
import type { ItemContent } from './item';
import type { ResponseValue, ValueOf } from './response';
import { describeField, responseFields, type ResponseField } from './response-fields';

/** One answer beside the gold one. `right` is null where no rule can tell, as for most free text. */
export interface Mark {
  prompt: string;
  given: string;
  expected: string;
  right: boolean | null;
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}+|\d+(?:\.\d+)?/gu) ?? [];

/** Each axis lists its opposite poles, and each pole its synonyms. */
const AXES = [
  ['yes', 'no'],
  ['right', 'left', 'bilateral bilaterally both'],
  ['upper superior above cranial apical', 'middle', 'lower inferior below caudal basal'],
  ['anterior front ventral', 'posterior behind dorsal'],
  ['medial central', 'lateral peripheral'],
].map((poles) => poles.map((synonyms) => synonyms.split(' ')));

/** Free text is marked only where it is the same, or where both name a pole of the same axis. */
function sameText(given: string, expected: string): boolean | null {
  const [said, wanted] = [wordsOf(given), wordsOf(expected)];
  if (said.join(' ') === wanted.join(' ')) return true;
  const named = (words: string[], poles: string[][]): number[] =>
    poles.flatMap((synonyms, pole) => (synonyms.some((word) => words.includes(word)) ? [pole] : []));
  const compared = AXES.map((poles) => [named(said, poles), named(wanted, poles)]).filter(
    ([a, b]) => a.length === 1 && b.length === 1,
  );
  return compared.length === 0 ? null : compared.every(([[a], [b]]) => a === b);
}

const TO_BASE_UNIT: Record<string, number> = { cm: 10, mL: 1000, 'cm³': 1000 };
const inBaseUnit = ({ value, unit }: ResponseField): number =>
  Number(value) * (TO_BASE_UNIT[unit ?? ''] ?? 1);

function sameAnswer(content: ItemContent, given: ResponseField, expected: ResponseField): boolean | null {
  if (content.kind === 'tumorvqa') {
    const isFreeText = content.answerType === 'categorical' && content.options.length === 0;
    return (
      sameTumorAnswer(content, String(given.value), String(expected.value)) || (isFreeText ? null : false)
    );
  }
  if (typeof given.value === 'number' && typeof expected.value === 'number') {
    const [said, wanted] = [inBaseUnit(given), inBaseUnit(expected)];
    // FineBench's band for full credit.
    return said === wanted || Math.abs(said - wanted) < 0.1 * Math.abs(wanted);
  }
  const [said, wanted] = [describeField(given), describeField(expected)];
  const isFreeText = content.kind !== 'finebench' || content.answerType === 'location';
  return isFreeText && ![said, wanted].includes('not stated') ? sameText(said, wanted) : said === wanted;
}

const keptType = ({ value, type }: ResponseField): string => type ?? String(value);

function addedMark(given: ValueOf<'events'>, gold: ValueOf<'events'>): Mark[] {
  if (given.added.length + gold.added.length === 0) return [];
  const listed = ({ added }: ValueOf<'events'>): string =>
    added.map(({ type, text }) => `${type} ${text}`).join('; ') || 'none';
  const types = ({ added }: ValueOf<'events'>): string => String(added.map(({ type }) => type).sort());
  return [
    {
      prompt: 'Added events',
      given: listed(given),
      expected: listed(gold),
      right: types(given) === types(gold),
    },
  ];
}

/**
 * A rating from 1 to 5 is right within one step. An event is right with the gold verdict and type,
 * added events with the gold types, and a number within a tenth. Comments are not marked.
 */
export function markAgainstGold(
  content: ItemContent,
  rubric: RubricItem[],
  gold: ResponseValue,
  given: ResponseValue,
): Mark[] {
  const said = new Map(responseFields(content, rubric, given).map((field) => [field.field, field]));
  const isRating = ({ field }: ResponseField): boolean => rubric.some(({ key }) => key === field);
  const isMarked = (field: ResponseField): boolean =>
    isRating(field) || /^(event\d+|answer|curation)$/.test(field.field);
  function isRight(answer: ResponseField, expected: ResponseField): boolean | null {
    if (expected.field === 'answer') return sameAnswer(content, answer, expected);
    if (typeof expected.value === 'number') return Math.abs(Number(answer.value) - expected.value) <= 1;
    return answer.value === expected.value && keptType(answer) === keptType(expected);
  }
  function described(field: ResponseField): string {
    const item = rubric.find(({ key }) => key === field.field);
    const anchor = item?.scale === 'likert' ? item.anchors.at(Number(field.value) - 1) : undefined;
    return anchor ? `${describeField(field)}, ${anchor}` : describeField(field);
  }
  const marks = responseFields(content, rubric, gold)
    .filter(isMarked)
    .map((expected): Mark => {
      const answer = said.get(expected.field);
      return {
        prompt: expected.shownType ? `${expected.shownType}: ${expected.shown}` : expected.shown,
        given: answer ? described(answer) : '',
        expected: described(expected),
        right: answer ? isRight(answer, expected) : false,
      };
    });
  return given.kind === 'events' && gold.kind === 'events' ? [...marks, ...addedMark(given, gold)] : marks;
}

export const goldAccuracy = (marks: Mark[]): { right: number; marked: number } => ({
  right: marks.filter(({ right }) => right).length,
  marked: marks.filter(({ right }) => right !== null).length,
});
