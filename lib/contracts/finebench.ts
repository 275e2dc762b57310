import { z } from 'zod';
import type { SchemaEdit } from '@/lib/domain/benchmarks/finebench/schema-edits';
import { endpoint, file } from './endpoint';
import { fineSchemaSchema, observationsSchema, schemaComment, schemaName } from './finebench-format';
import { timepointSchema } from './imaging';
import { reportSchema } from './items';
import { textProvenanceSchema } from './text-jobs';
import { id, text, timestamp } from './values';

export const FINEBENCH_TASKS = {
  facts: 'finebench-facts',
  questions: 'finebench-questions',
  answers: 'finebench-answers',
};
export const REPORTS_A_PAGE = 5;

const inStudy = z.object({ studyId: id });
const version = z.int().min(0).max(1e9);
const target = z.object({ finding: schemaName, attribute: schemaName.nullable() });
const values = z.array(text(200)).max(500);

const editSchema = z.discriminatedUnion('action', [
  z.object({ action: z.literal('remove'), targets: z.array(target).min(1).max(10_000) }),
  target.extend({ action: z.literal('comment'), comment: schemaComment }),
  z.object({ action: z.literal('mergeFindings'), findings: z.array(schemaName).max(8) }),
  z.object({
    action: z.literal('mergeAttributes'),
    finding: schemaName,
    attributes: z.array(schemaName).max(50),
    name: schemaName,
  }),
  target.extend({ action: z.literal('split'), name: text(80).trim().toLowerCase(), values }),
  target.extend({ action: z.literal('add'), values }),
]) satisfies z.ZodType<SchemaEdit>;

const extractedReportSchema = z.object({
  caseNumber: z.int(),
  timepoint: timepointSchema,
  report: reportSchema,
  observations: observationsSchema,
  provenance: textProvenanceSchema,
});
export type ExtractedReport = z.infer<typeof extractedReportSchema>;

const overviewSchema = z.object({
  reports: z.int(),
  extracted: z.int(),
  /** The reports whose questions follow their facts and the newest schema. */
  built: z.int(),
  questions: z.int(),
  /** Of the study's patients. */
  splits: z.array(z.string()),
  /** 0 while the study uses the schema that ships. */
  version: z.int(),
  schema: fineSchemaSchema,
  /** Newest first. */
  versions: z.array(
    z.object({ version: z.int(), note: z.string(), author: z.string().nullable(), createdAt: timestamp }),
  ),
});
export type FineBenchOverview = z.infer<typeof overviewSchema>;

export const fineBenchApi = {
  overview: endpoint('GET', '/studies/{studyId}/finebench', inStudy, overviewSchema),
  frequencies: endpoint(
    'GET',
    '/studies/{studyId}/finebench/frequencies',
    inStudy,
    z.object({
      frequencies: z.array(
        z.object({
          finding: z.string(),
          attribute: z.string().nullable(),
          value: z.string().nullable(),
          reports: z.int(),
        }),
      ),
    }),
  ),
  /** The reports with their facts. `keys` is one frequency's key a line, and keeps the reports that have any of them. */
  reports: endpoint(
    'GET',
    '/studies/{studyId}/finebench/reports',
    inStudy.extend({
      keys: text(4000).default(''),
      page: z.coerce.number<number>().int().min(1).max(1e6).default(1),
    }),
    z.object({ total: z.int(), reports: z.array(extractedReportSchema) }),
  ),
  /** Makes a new version. `basedOn` is the newest one that its author has seen. */
  editSchema: endpoint(
    'POST',
    '/studies/{studyId}/finebench/schema',
    inStudy.extend({
      basedOn: version,
      edit: z.union([editSchema, z.object({ action: z.literal('restore'), version })]),
    }),
    z.object({ version: z.int() }),
  ),
  schemaFile: endpoint(
    'GET',
    '/studies/{studyId}/finebench/schema.json',
    inStudy.extend({ version: z.coerce.number<number>().pipe(version).optional() }),
    file,
  ),
  /** A release's questions, each with its report, to train an answering model. */
  corpus: endpoint(
    'GET',
    '/studies/{studyId}/releases/{releaseId}/finebench-corpus.jsonl',
    inStudy.extend({ releaseId: id, split: text(100).optional() }),
    file,
  ),
};
