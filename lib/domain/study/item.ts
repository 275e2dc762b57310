import type { ChangeEvent, Report } from '@/lib/domain/benchmarks/delta/change-event';
import type { EventsTrace, ReportTrace } from '@/lib/domain/benchmarks/delta/trace';
import type { FineBenchDetail } from '@/lib/domain/benchmarks/finebench/detail';
import type { FineBenchQuestion } from '@/lib/domain/benchmarks/finebench/question';
import type { SpatialQuestion } from '@/lib/domain/benchmarks/spatialvqa/question';
import type { ValidationDetail } from '@/lib/domain/benchmarks/spatialvqa/validate';
import type { TumorDetail, TumorQuestion } from '@/lib/domain/benchmarks/tumorvqa/question';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import type { CaseText } from './case-text';
import type { ReaderRole } from './roles';

/** One version of an item, as a reader sees it. */
export type ItemContent =
  | ({ kind: 'report' } & Report)
  | { kind: 'events'; events: ChangeEvent[] }
  | ({ kind: 'finebench'; timepoint: Timepoint } & FineBenchQuestion)
  | ({ kind: 'spatialvqa'; timepoint: Timepoint } & SpatialQuestion)
  | ({ kind: 'tumorvqa'; timepoint: Timepoint } & TumorQuestion);
export type ItemKind = ItemContent['kind'];
export type ContentOf<Kind extends ItemKind> = Extract<ItemContent, { kind: Kind }>;

export const QUESTION_KINDS = ['finebench', 'spatialvqa', 'tumorvqa'] as const;
export type Question = ContentOf<(typeof QUESTION_KINDS)[number]>;
export const isQuestion = (content: ItemContent): content is Question => 'question' in content;

export const ITEM_KIND_LABELS: Record<ItemKind, string> = {
  report: 'Difference report',
  events: 'Change events',
  finebench: 'FineBench',
  spatialvqa: 'SpatialVQA',
  tumorvqa: 'DeepTumorVQA',
};

export const KINDS_FOR_ROLE: Record<ReaderRole, ItemKind[]> = {
  physician: ['report', 'events', ...QUESTION_KINDS],
  annotator: [...QUESTION_KINDS],
};

/** What a benchmark keeps beside an item. It never goes to a reader, and is frozen into releases. */
export type ItemDetail = TumorDetail | ReportTrace | EventsTrace | FineBenchDetail | ValidationDetail;

/** A derived answer is `stale` once its masks or thresholds change, and `retired` once it has been made again. */
export type Validity = 'current' | 'stale' | 'retired';

export interface NewItem {
  content: ItemContent;
  referenceAnswer: string | null;
  /** The model that wrote it. Absent for the benchmark's own text. */
  source?: string;
  /** The report's sentence that backs the answer. */
  support?: string;
  detail?: ItemDetail;
}

/** A case's text as items, in reading order. */
export function itemsOf(text: CaseText): NewItem[] {
  const items: NewItem[] = [];
  if (text.differenceReport)
    items.push({ content: { kind: 'report', ...text.differenceReport }, referenceAnswer: null });
  if (text.events) items.push({ content: { kind: 'events', events: text.events }, referenceAnswer: null });
  for (const { answer, ...question } of text.finebench) {
    items.push({ content: { kind: 'finebench', ...question }, referenceAnswer: answer });
  }
  for (const { answer, ...question } of text.spatialvqa) {
    items.push({ content: { kind: 'spatialvqa', ...question }, referenceAnswer: answer });
  }
  return items;
}

/** Null for a question about the change between both dates. */
export const timepointOf = (question: Question): Timepoint | null =>
  question.kind === 'tumorvqa' && question.level === 'change' ? null : question.timepoint;
