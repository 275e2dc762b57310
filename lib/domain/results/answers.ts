import type { Category } from '@/lib/domain/agreement/statistic';
import { typedNumber, type FineBenchAnswer } from '@/lib/domain/benchmarks/finebench/answer';
import { numberSaid } from '@/lib/domain/benchmarks/tumorvqa/answer';
import { letterOf } from '@/lib/domain/benchmarks/tumorvqa/question';
import { answerWords, readYes } from '@/lib/domain/benchmarks/tumorvqa/scoring/read-choice';
import { TIMEPOINTS } from '@/lib/domain/imaging/volume';
import type { Evidence } from '@/lib/domain/measurement/evidence';
import { sizeOf } from '@/lib/domain/measurement/growth';
import { ITEM_KIND_LABELS, type ContentOf, type ItemContent } from '@/lib/domain/study/item';
import type { EventVerdict, ResponseValue, ValueOf } from '@/lib/domain/study/response';
import {
  choiceField,
  FIELDS,
  NOT_ASSESSABLE,
  NOT_STATED,
  numberField,
  REJECTED,
  tumorNumberField,
  type Field,
} from './fields';
import type { Answers, Read, Subject } from './study-data';

/** One version of an item, with the units that it offers. */
export interface JudgedItem {
  content: ItemContent;
  subject: Subject;
  events: Subject[];
}

export interface ItemFacts {
  /** Its place among the case's items, from 1. */
  number: number;
  version: number;
  model: string | null;
  content: ItemContent;
}

function categoriesOf(content: ItemContent): string[] {
  if (content.kind === 'spatialvqa') return content.categories;
  if (content.kind === 'tumorvqa') return [content.level, content.subtype];
  if (content.kind === 'events') return content.events.map(({ type }) => type);
  return content.kind === 'report'
    ? []
    : [content.finding, content.attribute].filter((name) => name !== null);
}

function choicesOf(content: ItemContent): string[] | undefined {
  if (content.kind === 'tumorvqa') return content.options.map((_, place) => letterOf(place));
  return content.kind === 'finebench' ? content.choices : undefined;
}

export function judgedItem(caseNumber: number, { number, version, model, content }: ItemFacts): JudgedItem {
  const subject: Subject = {
    unit: `c${caseNumber}-i${number}-v${version}`,
    label: 'question' in content ? content.question : (model ?? ITEM_KIND_LABELS[content.kind]),
    kind: content.kind,
    model,
    categories: categoriesOf(content),
    choices: choicesOf(content),
  };
  const events = (content.kind === 'events' ? content.events : []).map(({ type, text }, place) => ({
    ...subject,
    unit: `${subject.unit}-e${place + 1}`,
    label: text,
    categories: [type],
  }));
  return { content, subject, events };
}

type Rate = (field: Field, subject: Subject, value: Category) => void;

/** Wordings count as the same whatever their case and punctuation. */
const plainWords = (text: string): string =>
  (text.toLowerCase().match(/\p{N}+(?:\.\p{N}+)?|[\p{L}\p{M}]+/gu) ?? []).join(' ');

/** Each unit's multiple of the one in which its family is compared. */
const COMMON_UNITS = new Map<string | null, [string, number]>([
  ['cm', ['mm', 10]],
  ['cm³', ['mL', 1]],
  ['mm³', ['mL', 0.001]],
]);

function rateFineBench(
  content: ContentOf<'finebench'>,
  answer: FineBenchAnswer,
  subject: Subject,
  rate: Rate,
): void {
  if (answer.type === 'number') {
    const [unit, factor] = COMMON_UNITS.get(answer.unit) ?? [answer.unit, 1];
    const number = typedNumber(answer.typed);
    // Rounded, so that 1.1 cm equals 11 mm.
    if (number !== null)
      rate(numberField(unit), subject, factor === 1 ? number : Number((number * factor).toPrecision(12)));
  } else if (content.answerType === 'choice') {
    rate(choiceField(content.attribute), subject, answer.type === 'choice' ? answer.choice : NOT_STATED);
  } else if (content.answerType === 'location') {
    const { side, place } = answer.type === 'location' ? answer : { side: null, place: '' };
    rate(FIELDS.side, subject, side ?? NOT_STATED);
    rate(FIELDS.place, subject, plainWords(place) || NOT_STATED);
  }
}

/** Options differ from question to question, so choices are compared by their letters. */
function rateTumor(
  content: ContentOf<'tumorvqa'>,
  value: ValueOf<'tumorvqa'>,
  subject: Subject,
  rate: Rate,
): void {
  const isYes = content.answerType === 'binary' ? readYes(value.answer) : null;
  const number = numberSaid(value);
  if (isYes !== null) rate(FIELDS.tumorYesNo, subject, isYes ? 'yes' : 'no');
  else if (value.form === 'choice')
    rate(FIELDS.tumorOption, subject, letterOf(content.options.indexOf(value.answer)));
  else if (content.answerType !== 'numeric')
    rate(FIELDS.tumorWords, subject, answerWords(value.answer).join(' ') || '?');
  else if (number !== null) rate(tumorNumberField(content.subtype, content.unit), subject, number);
}

/** With several lesions on one event, nothing says which of them two readers both measured. */
function rateSizes(evidence: Evidence[] | undefined, event: Subject, rate: Rate): void {
  if (evidence?.length !== 1 || evidence[0].source !== 'reader') return;
  for (const timepoint of TIMEPOINTS) {
    const measurement = evidence[0][timepoint];
    const { longMm, volumeMm3 } = sizeOf(measurement?.otherScan ? null : measurement);
    const subject = { ...event, unit: `${event.unit}-${timepoint}`, label: `${event.label} (${timepoint})` };
    if (longMm !== undefined) rate(FIELDS.longMm, subject, longMm);
    if (volumeMm3 !== undefined) rate(FIELDS.volumeMm3, subject, volumeMm3);
  }
}

const verdictWord = (judged: EventVerdict): string =>
  judged.verdict !== 'rejected'
    ? judged.verdict
    : judged.reason === 'notAssessable'
      ? NOT_ASSESSABLE
      : REJECTED;

/** What a read's responses come to, as values on fields and as lists of events. */
export function answersOf(read: Read, rubric: Field[], responses: [JudgedItem, ResponseValue][]): Answers {
  const answers: Answers = { ratings: [], eventLists: [] };
  const rate: Rate = (field, subject, value) =>
    void answers.ratings.push({
      unit: subject.unit,
      rater: read.readerId,
      value,
      cluster: read.case.patient,
      field,
      subject,
      read,
    });

  function rateEvents(
    { subject, events }: JudgedItem,
    content: ContentOf<'events'>,
    value: ValueOf<'events'>,
  ): void {
    const kept = content.events.map((given, place) => {
      const judged: EventVerdict | undefined = value.verdicts[place];
      if (!judged) return null;
      const event = judged.verdict === 'accepted' ? given : judged.verdict === 'corrected' ? judged : null;
      rate(FIELDS.verdict, events[place], verdictWord(judged));
      rate(FIELDS.changeType, events[place], event?.type ?? verdictWord(judged));
      rateSizes(value.evidence?.[place], events[place], rate);
      return event;
    });
    const added = value.added.flatMap(({ type, text }) => (type ? [{ type, text }] : []));
    answers.eventLists.push({ subject, read, kept, added });
  }

  for (const [item, value] of responses) {
    const { content, subject } = item;
    if (value.kind === 'report' || value.kind === 'events') {
      for (const field of rubric) {
        const rating = field.rubric?.about === value.kind ? value.ratings[field.rubric.key] : undefined;
        if (typeof rating === 'number') rate(field, subject, rating);
        else if (typeof rating === 'boolean') rate(field, subject, rating ? 'yes' : 'no');
      }
    }
    if (value.kind === 'events' && content.kind === 'events') rateEvents(item, content, value);
    else if (value.kind === 'curation' && value.verdict && !value.bulk)
      rate(FIELDS.curation, subject, value.verdict);
    else if (value.kind === 'spatialvqa' && value.answer.trim())
      rate(FIELDS.spatial, subject, plainWords(value.answer) || '?');
    else if (value.kind === 'tumorvqa' && content.kind === 'tumorvqa' && value.answer.trim())
      rateTumor(content, value, subject, rate);
    else if (value.kind === 'finebench' && content.kind === 'finebench' && value.answer) {
      rateFineBench(content, value.answer, subject, rate);
    }
  }
  return answers;
}
