import type { RubricItem } from '@/lib/domain/benchmarks/delta/rubric';
import { isAnswered, unitChoices } from '@/lib/domain/benchmarks/finebench/answer';
import { isTumorAnswered } from '@/lib/domain/benchmarks/tumorvqa/answer';
import type { ContentOf, ItemContent } from './item';
import { responseKindFor, valueAs, type Ratings, type ResponseValue, type ValueOf } from './response';
import type { ReaderRole } from './roles';

export interface Task {
  role: ReaderRole;
  rubric: RubricItem[];
  content: ItemContent;
}

const rubricOf = (task: Task): RubricItem[] => task.rubric.filter((item) => item.about === task.content.kind);

function ratingsFault(task: Task, ratings: Ratings): string | null {
  for (const [key, rating] of Object.entries(ratings)) {
    const item = rubricOf(task).find((candidate) => candidate.key === key);
    if (!item) return `"${key}" is not in this item's rubric.`;
    if (item.scale === 'likert' && typeof rating !== 'number')
      return `${item.label} takes a rating from 1 to 5.`;
    if (item.scale === 'yesNo' && typeof rating !== 'boolean') return `${item.label} takes yes or no.`;
  }
  return null;
}

function answerFault(question: ContentOf<'finebench'>, { answer }: ValueOf<'finebench'>): string | null {
  if (answer === null || answer.type === 'notStated') return null;
  if (answer.type !== question.answerType) return `This question takes a ${question.answerType} answer.`;
  if (answer.type === 'choice' && !question.choices.includes(answer.choice))
    return 'That is not one of the choices.';
  const units: (string | null)[] = question.unit === null ? [null] : unitChoices(question.unit);
  return answer.type === 'number' && !units.includes(answer.unit)
    ? 'That unit does not fit this question.'
    : null;
}

function tumorFault(question: ContentOf<'tumorvqa'>, { form, answer }: ValueOf<'tumorvqa'>): string | null {
  // An adjudicator has the options, and may still take a reader's free text.
  if (form === 'free' || answer === '') return null;
  return question.options.includes(answer) ? null : 'That is not one of the options.';
}

/** Why the value cannot be a response to this item at all, or null. Being unfinished is no fault. */
export function responseFault(task: Task, value: ResponseValue): string | null {
  const { content } = task;
  const expected = responseKindFor(task.role, content.kind);
  if (value.kind !== expected) return `This item takes a response of the kind "${expected}".`;
  if (value.kind === 'events' && content.kind === 'events') {
    const places = content.events.map((_, place) => String(place));
    if (Object.keys({ ...value.verdicts, ...value.evidence }).some((place) => !places.includes(place)))
      return 'There is no such event.';
  }
  if (value.kind === 'finebench' && content.kind === 'finebench') return answerFault(content, value);
  if (value.kind === 'tumorvqa' && content.kind === 'tumorvqa') return tumorFault(content, value);
  return 'ratings' in value ? ratingsFault(task, value.ratings) : null;
}

function eventsToDo(content: ContentOf<'events'>, value: ValueOf<'events'>): string[] {
  const listed = content.events.flatMap((_, place) => {
    const verdict = value.verdicts[place];
    if (!verdict) return [`Judge event ${place + 1}`];
    return verdict.verdict === 'corrected' && !verdict.text.trim()
      ? [`Give event ${place + 1} a wording`]
      : [];
  });
  const added = value.added.flatMap((event, place) =>
    event.type && event.text.trim() ? [] : [`Finish or remove added event ${place + 1}`],
  );
  return [...listed, ...added];
}

function curationToDo(value: ValueOf<'curation'>): string[] {
  if (value.verdict === null) return ['Accept, edit or reject the question'];
  if (value.verdict === 'rejected' && !value.reason.trim()) return ['Give a reason for rejecting'];
  const blank = !value.question.trim() || !value.answer.trim();
  return value.verdict === 'edited' && blank ? ['Fill in both the question and its answer'] : [];
}

/** What the reader still has to do for this item before the read can be submitted. */
export function toDo(task: Task, saved: ResponseValue | null): string[] {
  const value = valueAs(responseKindFor(task.role, task.content.kind), saved);
  if (value.kind === 'curation') return curationToDo(value);
  if (value.kind === 'finebench') return isAnswered(value.answer) ? [] : ['Answer the question'];
  if (value.kind === 'spatialvqa') return value.answer.trim() ? [] : ['Answer the question'];
  if (value.kind === 'tumorvqa')
    return task.content.kind === 'tumorvqa' && isTumorAnswered(task.content, value)
      ? []
      : ['Answer the question'];
  const unrated = rubricOf(task)
    .filter((item) => !(item.key in value.ratings))
    .map((item) => `Rate “${item.label}”`);
  if (value.kind === 'report' && value.edited && !(value.edited.findings + value.edited.impression).trim())
    return ['Give the edited report a text, or undo the edit', ...unrated];
  return value.kind === 'events' && task.content.kind === 'events'
    ? [...eventsToDo(task.content, value), ...unrated]
    : unrated;
}
