import { z } from 'zod';
import { READER_ROLES } from '@/lib/domain/study/roles';
import { userKindSchema } from './accounts';
import { endpoint, file } from './endpoint';
import { rubricItemSchema } from './protocol';
import { readStateSchema } from './reading';
import { inStudy } from './studies';
import { id, timestamp } from './values';

export const statisticSchema = z.union([
  z.object({
    estimate: z.number(),
    ci: z.tuple([z.number(), z.number()]).nullable(),
    n: z.int(),
    note: z.string().optional(),
  }),
  z.object({ estimate: z.null(), reason: z.string() }),
]);

const readerSchema = z.object({ id, name: z.string(), kind: userKindSchema });

const rubricResultSchema = z.object({
  item: rubricItemSchema,
  /** For each reader, a count for each value: 1 to 5, or no and yes. */
  distributions: z.array(z.object({ readerId: id, counts: z.array(z.int()) })),
  agreement: z.record(z.string(), statisticSchema),
  nearCeiling: z.boolean(),
});
export type RubricResult = z.infer<typeof rubricResultSchema>;

const resultsSchema = z.object({
  readers: z.array(
    readerSchema.extend({
      role: z.enum(READER_ROLES),
      assigned: z.int(),
      started: z.int(),
      submitted: z.int(),
      /** Submitted reads in which DeltaMed was shown. */
      aided: z.int(),
      savedAt: timestamp.nullable(),
    }),
  ),
  rubric: z.array(rubricResultSchema),
  /** Cases left out because the caller has yet to read them. */
  withheldCases: z.int(),
});
export type Results = z.infer<typeof resultsSchema>;

const caseSummarySchema = z.object({
  id,
  label: z.string(),
  patient: z.string(),
  /** From the key table. */
  sourceId: z.string().nullable(),
  synthetic: z.boolean(),
  intervalDays: z.int().nullable(),
  scans: z.int(),
  registration: z.enum(['none', 'pending', 'good', 'fair', 'poor']),
  items: z.int(),
  assigned: z.int(),
  submitted: z.int(),
});
export type CaseSummary = z.infer<typeof caseSummarySchema>;

const caseReadsSchema = z.object({
  label: z.string(),
  reads: z.array(z.object({ id, reader: readerSchema, role: z.enum(READER_ROLES), state: readStateSchema })),
  /** One line for each thing judged, with each read's answer by the read's id. */
  lines: z.array(
    z.object({
      section: z.string(),
      prompt: z.string(),
      referenceAnswer: z.string().nullable(),
      answers: z.record(id, z.string()),
    }),
  ),
});
export type CaseReads = z.infer<typeof caseReadsSchema>;

export const CASES_PER_PAGE = 100;

export const resultsApi = {
  results: endpoint('GET', '/studies/{studyId}/results', inStudy, resultsSchema),
  cases: endpoint(
    'GET',
    '/studies/{studyId}/cases',
    inStudy.extend({ page: z.coerce.number<number>().int().min(1).max(1e6).default(1) }),
    z.object({ cases: z.array(caseSummarySchema), total: z.int() }),
  ),
  caseReads: endpoint(
    'GET',
    '/studies/{studyId}/cases/{caseId}',
    inStudy.extend({ caseId: id }),
    caseReadsSchema,
  ),
  exportCsv: endpoint('GET', '/studies/{studyId}/responses.csv', inStudy, file),
};
