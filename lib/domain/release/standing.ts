import { answerText } from '@/lib/domain/adjudication/answer-parts';
import { eventAfter } from '@/lib/domain/adjudication/event-parts';
import type { Outcome } from '@/lib/domain/adjudication/outcome';
import { editOf } from '@/lib/domain/benchmarks/delta/report-edit';
import { sameTumorAnswer, tumorAnswerText, withAnswer } from '@/lib/domain/benchmarks/tumorvqa/answer';
import type { Wording } from '@/lib/domain/curation/edited';
import type { CurationStatus } from '@/lib/domain/curation/verdict';
import { sameContent } from '@/lib/domain/curation/words';
import type { ContentOf, ItemContent, Question } from '@/lib/domain/study/item';
import type { ResponseValue } from '@/lib/domain/study/response';

/** A release holds what is `reviewed` and, if its PI asks, what is `unreviewed`. */
export const STANDINGS = ['reviewed', 'unreviewed', 'rejected', 'unsettled', 'noAnswer', 'outdated'] as const;
export type Standing = (typeof STANDINGS)[number];

export const STANDING_LABELS: Record<Standing, string> = {
  reviewed: 'Reviewed',
  unreviewed: 'Not reviewed',
  rejected: 'Rejected',
  unsettled: 'Awaiting adjudication',
  noAnswer: 'Without an answer',
  outdated: 'Stale or made again',
};

export interface Final {
  standing: Standing;
  content: ItemContent;
  answer: string | null;
}

/** A model's own text is released as it was written, whatever the readers made of it. */
export function finalText(
  content: ContentOf<'report' | 'events'>,
  { state, value }: Outcome,
  isModels: boolean,
): Final {
  if (value === null)
    return { standing: state === 'waiting' ? 'unreviewed' : 'unsettled', content, answer: null };
  if (isModels) return { standing: 'reviewed', content, answer: null };
  if (content.kind === 'events' && value.kind === 'events') {
    const kept = content.events.flatMap((event, place) => eventAfter(event, place, value) ?? []);
    const added = value.added.flatMap(({ type, text }) => (type ? [{ type, text }] : []));
    return { standing: 'reviewed', content: { kind: 'events', events: [...kept, ...added] }, answer: null };
  }
  // The ratings are of the report as it was given, so a "not acceptable" does not hold against its edit.
  const edited = content.kind === 'report' && value.kind === 'report' && editOf(content, value);
  if (edited) return { standing: 'reviewed', content: { kind: 'report', ...edited }, answer: null };
  const isUnfit = value.kind === 'report' && value.ratings.clinicallyAcceptable === false;
  return { standing: isUnfit ? 'rejected' : 'reviewed', content, answer: null };
}

function answerIn(content: Question, value: ResponseValue | null): string | null {
  if (value?.kind === 'tumorvqa' && content.kind === 'tumorvqa') return tumorAnswerText(content, value);
  if (value?.kind === 'spatialvqa') return value.answer.trim();
  return value?.kind === 'finebench' && value.answer && value.answer.type !== 'notStated'
    ? answerText(value.answer)
    : null;
}

/**
 * Curation settles a question's wording and answer. Physicians who answered that wording confirm the answer or supply
 * a missing one; only an adjudicator's decision replaces it.
 */
export function finalQuestion(
  { content, answer, status }: Wording & { status: CurationStatus },
  physicians: Outcome,
): Final {
  const as = (standing: Standing, settled = answer): Final => ({
    standing:
      settled === null && (standing === 'reviewed' || standing === 'unreviewed') ? 'noAnswer' : standing,
    content:
      content.kind === 'tumorvqa' && settled !== null && settled !== answer
        ? withAnswer(content, answer, settled)
        : content,
    answer: settled,
  });
  if (status === 'rejected') return as('rejected');
  if (status === 'disputed' || status === 'escalated' || physicians.state === 'disputed')
    return as('unsettled');
  const theirs = answerIn(content, physicians.value);
  const confirms =
    theirs !== null &&
    answer !== null &&
    (content.kind === 'tumorvqa'
      ? sameTumorAnswer(content, theirs, answer, physicians.state === 'decided' ? 0 : undefined)
      : sameContent(theirs, answer));
  if (confirms) return as('reviewed');
  if (physicians.state === 'decided' || (physicians.state === 'agreed' && answer === null))
    return as('reviewed', theirs);
  return as(status === 'open' ? 'unreviewed' : 'reviewed');
}
