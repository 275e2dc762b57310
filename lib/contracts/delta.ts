import { z } from 'zod';
import { ZERO_SHOT_MODES } from '@/lib/domain/benchmarks/delta/prompts/zero-shot-modes';
import { crossCheckSchema, readingSourceSchema } from './cross-check';
import { eventsTraceSchema, reportTraceSchema } from './delta-trace';
import { endpoint } from './endpoint';
import { timepointSchema } from './imaging';
import { changeTypeSchema, reportSchema } from './items';
import { pageNumber } from './reading';
import { inStudy } from './studies';
import { textProvenanceSchema } from './text-jobs';
import { id } from './values';

export const CASE_FILTERS = ['all', 'written', 'unwritten', 'flagged'] as const;
export type CaseFilter = (typeof CASE_FILTERS)[number];

const progressSchema = z.object({
  cases: z.int(),
  withSources: z.int(),
  withReport: z.int(),
  withEvents: z.int(),
  awaitReport: z.int(),
  awaitEvents: z.int(),
  /** What an engine made, and no reader has seen. */
  drafts: z.object({ report: z.int(), events: z.int() }),
  crossChecked: z.int(),
  flagged: z.int(),
});
export type DeltaProgress = z.infer<typeof progressSchema>;

/** Null for what was imported. */
const madeBy = textProvenanceSchema.nullable();

const builtCaseSchema = z.object({
  id,
  number: z.int(),
  sourceReports: z.record(timepointSchema, reportSchema.nullable()),
  report: z.object({ text: reportSchema, madeBy, trace: reportTraceSchema.nullable() }).nullable(),
  events: z
    .object({
      list: z.array(z.object({ type: changeTypeSchema, text: z.string() })),
      /** For each event, what is implausible about it. */
      flags: z.array(z.array(z.string())),
      madeBy,
      trace: eventsTraceSchema.nullable(),
    })
    .nullable(),
  crossCheck: crossCheckSchema.nullable(),
});
export type BuiltCase = z.infer<typeof builtCaseSchema>;

export const crossCheckOptionsSchema = z.object({
  twoStage: readingSourceSchema,
  direct: readingSourceSchema,
});

export const MOST_SLICES = 85;
export const SLICE_WINDOWS = ['lung', 'softTissue', 'both'] as const;

export const zeroShotOptionsSchema = z.object({
  mode: z.enum(ZERO_SHOT_MODES),
  /** Of each scan. */
  slices: z.int().min(1).max(MOST_SLICES),
  window: z.enum(SLICE_WINDOWS),
});
export type ZeroShotOptions = z.infer<typeof zeroShotOptionsSchema>;

const DELTA = '/studies/{studyId}/delta';

export const deltaApi = {
  progress: endpoint('GET', DELTA, inStudy, progressSchema),
  /** One case a page. `number` finds the page of that case, or of the next that the filter keeps. */
  case: endpoint(
    'GET',
    `${DELTA}/cases`,
    inStudy.extend({
      filter: z.enum(CASE_FILTERS).default('all'),
      page: pageNumber,
      number: pageNumber.unwrap().optional(),
    }),
    z.object({ page: z.int(), total: z.int(), case: builtCaseSchema.nullable() }),
  ),
  /** What models have said of the study's pairs, for a cross-check. */
  readings: endpoint(
    'GET',
    `${DELTA}/readings`,
    inStudy,
    z.object({ readings: z.array(z.object({ source: readingSourceSchema, name: z.string() })) }),
  ),
  /** With a report go the events that an engine extracted from it. */
  discard: endpoint(
    'DELETE',
    `${DELTA}/drafts`,
    inStudy.extend({ kind: z.enum(['report', 'events']) }),
    z.object({ discarded: z.int() }),
  ),
};
