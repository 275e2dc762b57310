import { z } from 'zod';
import { STATISTIC_LABELS, type StatisticName } from '@/lib/domain/agreement/statistic';
import type { ResultTable } from '@/lib/domain/results/result-table';
import { SECTION_NAMES, TABLE_IDS } from '@/lib/domain/results/sections';
import { PURPOSES } from '@/lib/domain/study/design';
import { KINDS_FOR_ROLE } from '@/lib/domain/study/item';
import { READER_ROLES } from '@/lib/domain/study/roles';
import { userKindSchema } from './accounts';
import { endpoint, file, nothing } from './endpoint';
import { evidenceSchema } from './evidence';
import { readStateSchema } from './reading';
import { inStudy } from './studies';
import { id, label, text } from './values';

const pair = z.tuple([z.number(), z.number()]);
const heading = z.object({ key: z.string(), label: z.string() });
const kindSchema = z.enum(KINDS_FOR_ROLE.physician);
const queryNumber = z.coerce.number<number | string>();
const pageSchema = queryNumber.int().min(1).max(1e6).default(1);

const cellSchema = z.object({
  text: z.string(),
  detail: z.string().optional(),
  value: z.number().optional(),
  ci: pair.optional(),
  n: z.number().optional(),
  statistic: z.enum(Object.keys(STATISTIC_LABELS) as StatisticName[]).optional(),
  note: z.string().optional(),
  warn: z.boolean().optional(),
  hasCases: z.boolean().optional(),
});

const chartSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('bars'), ordered: z.boolean() }),
  z.object({ kind: z.literal('heatMap'), range: pair, across: z.string(), down: z.string() }),
  z.object({ kind: z.literal('lines'), y: z.string(), range: pair.optional() }),
  z.object({ kind: z.literal('intervals'), columns: z.array(z.string()), x: z.string() }),
  z.object({ kind: z.literal('scatter'), guides: z.array(z.object({ label: z.string(), y: z.number() })) }),
]);

const tableSchema = z.object({
  id: z.string(),
  title: z.string(),
  notes: z.array(z.string()),
  warnings: z.array(z.string()),
  rowHeading: z.string(),
  columns: z.array(heading),
  rows: z.array(heading.extend({ cells: z.array(cellSchema) })),
  chart: chartSchema.optional(),
}) satisfies z.ZodType<ResultTable>;

const filterSchema = z.object({
  /** Readers' ids, with commas between them. */
  readers: z
    .string()
    .regex(/^[\w,-]{1,8000}$/, 'must be ids with commas between them')
    .optional(),
  kind: kindSchema.optional(),
  category: text(1000).optional(),
  model: text(1000).optional(),
  from: z.iso.date('date must be written like 2025-01-31').optional(),
  to: z.iso.date('date must be written like 2025-01-31').optional(),
});
const querySchema = filterSchema.extend({ field: text(1000).optional(), metric: text(200).optional() });
export type ResultsQuery = z.infer<typeof querySchema>;

const resultsSchema = z.object({
  tables: z.array(tableSchema),
  /** The caller has reads of their own to finish, and so gets only the progress. */
  blinded: z.boolean(),
  /** Sentences on simulated readers and synthetic cases. */
  notices: z.array(z.string()),
  /** What the query can choose from. */
  choices: z.object({
    readers: z.array(heading),
    kinds: z.array(kindSchema),
    categories: z.array(z.string()),
    models: z.array(z.string()),
    fields: z.array(heading),
    metrics: z.array(z.string()),
  }),
  /** The ones that the tables about one field show. */
  field: z.string().nullable(),
  metric: z.string().nullable(),
});
export type Results = z.infer<typeof resultsSchema>;

const figureSchema = z.object({ table: z.enum(TABLE_IDS), row: text(2000), column: text(2000) });
export type FigureAddress = z.infer<typeof figureSchema>;

const figureCasesSchema = z.object({
  cases: z.array(z.object({ id, label: z.string(), notable: z.boolean(), lines: z.array(z.string()) })),
  total: z.int(),
});
export type FigureCases = z.infer<typeof figureCasesSchema>;

const planRequestSchema = z.object({
  scale: z.enum(['nominal', 'ordinal', 'interval']),
  shares: z
    .array(z.number().min(0, 'must not be negative').max(1e9))
    .max(20, 'may number 20 at most')
    .default([]),
  readersPerCase: z.int().min(2).max(10),
  agreement: z.number().min(0).max(0.99),
  width: z.number().min(0.02).max(1),
  seed: z.int().min(0).max(999_999_999).default(1),
});

const planSchema = z.object({
  statistic: cellSchema.shape.statistic.unwrap(),
  typicalCases: z.int(),
  assuredCases: z.int(),
  curve: z.array(z.object({ cases: z.int(), width: z.number(), range: pair })),
});

/** The column `scores` of a metric. */
export const metricScoresSchema = z.object({
  format: z.literal(1),
  scores: z.array(z.object({ caseId: id, model: z.string().nullable(), value: z.number() })),
});

const caseSummarySchema = z.object({
  id,
  label: z.string(),
  patient: z.string(),
  /** From the key table, if it was asked for. */
  sourceId: z.string().nullable(),
  synthetic: z.boolean(),
  intervalDays: z.int().nullable(),
  scans: z.int(),
  registration: z.enum(['none', 'pending', 'good', 'fair', 'poor']),
  items: z.int(),
  /** Main reads. Null for a PI who has yet to read: the counts would give away the hidden cases. */
  reads: z.object({ assigned: z.int(), submitted: z.int() }).nullable(),
});
export type CaseSummary = z.infer<typeof caseSummarySchema>;

const caseReadsSchema = z.object({
  label: z.string(),
  reads: z.array(
    z.object({
      id,
      reader: z.object({ id, name: z.string(), kind: userKindSchema }),
      role: z.enum(READER_ROLES),
      state: readStateSchema,
      purpose: z.enum(PURPOSES),
      /** Such as that it was flagged or skipped, and why. */
      remarks: z.array(z.string()),
    }),
  ),
  /** One line for each thing judged, with each read's answer and evidence by the read's id. */
  lines: z.array(
    z.object({
      section: z.string(),
      prompt: z.string(),
      referenceAnswer: z.string().nullable(),
      answers: z.record(id, z.string()),
      evidence: z.record(id, z.array(evidenceSchema)),
      /** The submitted main reads of one role do not all say the same. */
      differs: z.boolean(),
    }),
  ),
});
export type CaseReads = z.infer<typeof caseReadsSchema>;

export const CASES_PER_PAGE = 100;
export const MAX_SCORES_BYTES = 20 * 2 ** 20;

const inResults = inStudy.extend(querySchema.shape);

export const resultsApi = {
  /** Without a section, every table. */
  results: endpoint(
    'GET',
    '/studies/{studyId}/results',
    inResults.extend({ section: z.enum(SECTION_NAMES).optional() }),
    resultsSchema,
  ),
  /** The cases behind one cell of one table. */
  figureCases: endpoint(
    'GET',
    '/studies/{studyId}/results/cases',
    inResults.extend({ ...figureSchema.shape, page: pageSchema }),
    figureCasesSchema,
  ),
  methods: endpoint(
    'GET',
    '/studies/{studyId}/results/methods',
    inStudy.extend(filterSchema.shape),
    z.object({ paragraph: z.string(), readers: z.array(z.object({ code: z.string(), name: z.string() })) }),
  ),
  bundle: endpoint('GET', '/studies/{studyId}/results/bundle.zip', inStudy.extend(filterSchema.shape), file),
  plan: endpoint(
    'POST',
    '/studies/{studyId}/results/plan',
    inStudy.extend(planRequestSchema.shape),
    planSchema,
  ),
  /** The body is the table itself. A metric replaces one of the same name. */
  uploadMetrics: endpoint(
    'POST',
    '/studies/{studyId}/metrics',
    inStudy.extend({ fileName: text(300).default('The table') }),
    z.object({
      metrics: z.array(z.object({ name: z.string(), scores: z.int() })),
      notes: z.array(z.string()),
    }),
  ),
  removeMetric: endpoint('DELETE', '/studies/{studyId}/metrics', inStudy.extend({ name: label }), nothing),
  cases: endpoint(
    'GET',
    '/studies/{studyId}/cases',
    inStudy.extend({ page: pageSchema, sourceIds: z.enum(['shown', 'hidden']).default('hidden') }),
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
