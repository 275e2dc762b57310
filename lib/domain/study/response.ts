import type { ChangeEvent, Report } from '@/lib/domain/benchmarks/delta/change-event';
import type { FineBenchAnswer } from '@/lib/domain/benchmarks/finebench/answer';
import type { TumorAnswer } from '@/lib/domain/benchmarks/tumorvqa/answer';
import type { Verdict } from '@/lib/domain/curation/verdict';
import type { Evidence } from '@/lib/domain/measurement/evidence';
import type { ItemKind } from './item';
import type { ReaderRole } from './roles';

/** By rubric key: 1 to 5, or yes and no. An item that is not yet rated is absent. */
export type Ratings = Record<string, number | boolean>;

/** Why no change type fits an event at all. */
export const REJECTION_REASONS = ['notPresent', 'notAssessable'] as const;
export type RejectionReason = (typeof REJECTION_REASONS)[number];
export const REJECTION_LABELS: Record<RejectionReason, string> = {
  notPresent: 'Finding not present',
  notAssessable: 'Not assessable',
};

export type EventVerdict =
  | { verdict: 'accepted' }
  | ({ verdict: 'corrected' } & ChangeEvent)
  | { verdict: 'rejected'; reason?: RejectionReason };

export interface AddedEvent {
  /** Null until the reader chooses, since nothing is preselected. */
  type: ChangeEvent['type'] | null;
  text: string;
  source: 'reader' | 'deltamed';
  evidence?: Evidence[];
}

/** A reader's judgement of one item. It may be unfinished. */
export type ResponseValue =
  /** The ratings are of the report as it was given, whether or not it was then `edited`. */
  | { kind: 'report'; ratings: Ratings; comment: string; edited?: Report }
  /** `verdicts` and `evidence` are by the event's place in the item's list. */
  | {
      kind: 'events';
      ratings: Ratings;
      verdicts: Record<string, EventVerdict>;
      added: AddedEvent[];
      evidence?: Record<string, Evidence[]>;
    }
  | { kind: 'finebench'; answer: FineBenchAnswer | null; evidence?: Evidence[] }
  | { kind: 'spatialvqa'; answer: string; evidence?: Evidence[] }
  | ({ kind: 'tumorvqa'; evidence?: Evidence[] } & TumorAnswer)
  | {
      kind: 'curation';
      verdict: Verdict | null;
      question: string;
      answer: string;
      reason: string;
      /** Set when a bulk action gave the verdict. */
      bulk?: boolean;
    };
export type ResponseKind = ResponseValue['kind'];
export type ValueOf<Kind extends ResponseKind> = Extract<ResponseValue, { kind: Kind }>;

export const responseKindFor = (role: ReaderRole, item: ItemKind): ResponseKind =>
  role === 'annotator' ? 'curation' : item;

const BLANK_RESPONSES: { [Kind in ResponseKind]: ValueOf<Kind> } = {
  report: { kind: 'report', ratings: {}, comment: '' },
  events: { kind: 'events', ratings: {}, verdicts: {}, added: [] },
  finebench: { kind: 'finebench', answer: null },
  spatialvqa: { kind: 'spatialvqa', answer: '' },
  tumorvqa: { kind: 'tumorvqa', form: 'free', answer: '' },
  curation: { kind: 'curation', verdict: null, question: '', answer: '', reason: '' },
};

/** A correction that restores the original is an acceptance. */
export function verdictFor(original: ChangeEvent, edited: ChangeEvent): EventVerdict {
  const same = original.type === edited.type && original.text === edited.text;
  return same ? { verdict: 'accepted' } : { verdict: 'corrected', type: edited.type, text: edited.text };
}

/** The value as a form of that kind takes it: blank where nothing has been said yet. */
export function valueAs<Kind extends ResponseKind>(kind: Kind, value: ResponseValue | null): ValueOf<Kind> {
  return value?.kind === kind ? (value as ValueOf<Kind>) : BLANK_RESPONSES[kind];
}
