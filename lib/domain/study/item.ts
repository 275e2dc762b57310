import type { ChangeEvent, Report } from '@/lib/domain/benchmarks/delta/change-event';
import type { FineBenchQuestion } from '@/lib/domain/benchmarks/finebench/question';
import type { SpatialQuestion } from '@/lib/domain/benchmarks/spatialvqa/question';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import type { CaseText } from './case-text';
import type { ReaderRole } from './roles';

/** One version of an item, as a reader sees it. */
export type ItemContent =
  | ({ kind: 'report' } & Report)
  | { kind: 'events'; events: ChangeEvent[] }
  | ({ kind: 'finebench'; timepoint: Timepoint } & FineBenchQuestion)
  | ({ kind: 'spatialvqa'; timepoint: Timepoint } & SpatialQuestion);
export type ItemKind = ItemContent['kind'];
export type ContentOf<Kind extends ItemKind> = Extract<ItemContent, { kind: Kind }>;

export const QUESTION_KINDS = ['finebench', 'spatialvqa'] as const;
export type Question = ContentOf<(typeof QUESTION_KINDS)[number]>;
export const isQuestion = (content: ItemContent): content is Question => 'question' in content;

export const ITEM_KIND_LABELS: Record<ItemKind, string> = {
  report: 'Difference report',
  events: 'Change events',
  finebench: 'FineBench',
  spatialvqa: 'SpatialVQA',
};

export const KINDS_FOR_ROLE: Record<ReaderRole, ItemKind[]> = {
  physician: ['report', 'events', 'finebench', 'spatialvqa'],
  annotator: [...QUESTION_KINDS],
};

export interface NewItem {
  content: ItemContent;
  referenceAnswer: string | null;
  /** The model that wrote it. Absent for the benchmark's own text. */
  source?: string;
  /** The report's sentence that backs the answer. */
  support?: string;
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
