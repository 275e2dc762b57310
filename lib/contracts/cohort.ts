import { z } from 'zod';
import { EXCLUSIONS, PAIRINGS, type PatientChoices } from '@/lib/domain/cohort/cohort';
import { FIELDS } from '@/lib/domain/cohort/table-fields';
import { endpoint, file, nothing } from './endpoint';
import { vec3Schema } from './imaging';
import { inStudy } from './studies';
import { id, text } from './values';

export const PATIENTS_PER_PAGE = 20;
export const SKIPPED_PER_PAGE = 100;
export const MAX_PACS_EXAMS = 5000;

const name = text(4096).min(1);
const inImport = z.object({ importId: id });
const page = z.coerce.number<number>().int().min(1).max(1e6).default(1);
export const exclusionSchema = z.enum(EXCLUSIONS);
export const exclusionCountsSchema = z.array(z.object({ reason: exclusionSchema, exams: z.int() }));
export type ExclusionCounts = z.infer<typeof exclusionCountsSchema>;

export const cohortOptionsSchema = z.object({
  pairing: z.enum(PAIRINGS).optional(),
  /** Whether a patient's only exam becomes a case. By default, where no patient has two or questions ask about one. */
  singles: z.boolean().optional(),
  /** Whether text about scans that are absent becomes cases. By default, only while the study has no scans. */
  textOnly: z.boolean().optional(),
  /** By table and column: what it holds. Null leaves the column out. */
  mappings: z.record(name, z.record(name, z.enum(FIELDS).nullable())).default({}),
  skippedTables: z.array(name).max(1000).default([]),
});
export type CohortOptions = z.infer<typeof cohortOptionsSchema>;

export const cohortRequestSchema = z.object({
  /** A folder or zip on the server. Without it, the cohort is what was uploaded or pulled. */
  folder: name.optional(),
  /** More tables on the server, from outside the folder. */
  tables: z.array(name).max(50).default([]),
  /** Study Instance UIDs to pull from the PACS. */
  pacsExams: z
    .array(
      z
        .string()
        .max(128)
        .regex(/^\d+(\.\d+)+$/, 'is not a UID'),
    )
    .max(MAX_PACS_EXAMS)
    .default([]),
  options: cohortOptionsSchema.prefault({}),
});

export const choicesSchema = z.object({
  scans: z.record(name, id).optional(),
  order: z.array(name).max(1000).optional(),
  excluded: z.record(name, exclusionSchema.nullable()).optional(),
}) satisfies z.ZodType<PatientChoices>;

const tableReportSchema = z.object({
  name: z.string(),
  role: z.enum(['text', 'metadata', 'labels', 'scans', 'notChest', 'unused']),
  rows: z.int(),
  /** About patients or scans that are neither in the import nor in the study. */
  unusedRows: z.int(),
  columns: z.array(z.object({ name: z.string(), field: z.enum(FIELDS).nullable(), sample: z.string() })),
  /** It must be mended or the table skipped before the import can go on. */
  problem: z.string().nullable(),
  notes: z.array(z.string()),
});
export type TableReport = z.infer<typeof tableReportSchema>;

export const surveySchema = z.object({
  scans: z.int(),
  skipped: z.int(),
  damaged: z.int(),
  /** The options' values, with their defaults settled. */
  textOnly: z.boolean(),
  singles: z.boolean(),
  tables: z.array(tableReportSchema),
});
export type Survey = z.infer<typeof surveySchema>;

const previewSchema = surveySchema.extend({
  options: cohortOptionsSchema,
  patients: z.int(),
  cases: z.int(),
  needOrder: z.int(),
  withWarnings: z.int(),
  exclusions: exclusionCountsSchema,
});
export type Preview = z.infer<typeof previewSchema>;

const examPreviewSchema = z.object({
  key: z.string(),
  label: z.string(),
  date: z.string().nullable(),
  scanId: id.nullable(),
  scans: z.array(
    z.object({
      id,
      path: z.string(),
      description: z.string().nullable(),
      kernel: z.string().nullable(),
      size: vec3Schema,
      /** Null where the source gives none. */
      spacingMm: vec3Schema.nullable(),
    }),
  ),
  /** The study already has a scan of it. */
  stored: z.boolean(),
  /** The labels of a dataset that are positive. */
  findings: z.array(z.string()),
  excluded: exclusionSchema.nullable(),
  warnings: z.array(z.string()),
});
export type ExamPreview = z.infer<typeof examPreviewSchema>;

const patientPreviewSchema = z.object({
  sourceId: z.string(),
  exams: z.array(examPreviewSchema),
  cases: z.array(
    z.object({
      baseline: z.string().nullable(),
      followup: z.string().nullable(),
      intervalDays: z.int().nullable(),
      known: z.boolean(),
      reports: z.int(),
      items: z.int(),
      warnings: z.array(z.string()),
    }),
  ),
  notes: z.int(),
  orderFixed: z.boolean(),
  needsOrder: z.boolean(),
  warnings: z.array(z.string()),
});
export type PatientPreview = z.infer<typeof patientPreviewSchema>;

export const PATIENT_FILTERS = ['all', 'needOrder', 'withWarnings', 'excluded'] as const;
export type PatientFilter = (typeof PATIENT_FILTERS)[number];

const pacsExamSchema = z.object({
  studyUid: z.string(),
  patientId: z.string(),
  patientName: z.string(),
  date: z.string().nullable(),
  description: z.string(),
  instances: z.int().nullable(),
});
export type PacsExam = z.infer<typeof pacsExamSchema>;

export const cohortApi = {
  sources: endpoint(
    'GET',
    '/studies/{studyId}/import-sources',
    inStudy,
    z.object({ roots: z.array(z.string()), pacs: z.boolean() }),
  ),
  /** A POST, so that no patient's id is in an address or a proxy's log. */
  searchPacs: endpoint(
    'POST',
    '/studies/{studyId}/pacs-search',
    inStudy.extend({
      patientIds: z.array(text(64).trim().min(1)).max(200).default([]),
      accession: text(64).trim().optional(),
      from: z.iso.date().optional(),
      to: z.iso.date().optional(),
    }),
    z.object({ exams: z.array(pacsExamSchema), more: z.boolean() }),
  ),
  /** How many bytes of each file the server has. */
  received: endpoint(
    'POST',
    '/imports/{importId}/received',
    inImport.extend({ paths: z.array(name).max(1000) }),
    z.object({ bytes: z.array(z.int()) }),
  ),
  analyse: endpoint(
    'POST',
    '/imports/{importId}/analyse',
    inImport.extend(cohortRequestSchema.shape),
    nothing,
  ),
  preview: endpoint('GET', '/imports/{importId}/preview', inImport, previewSchema),
  /** Analyses again. The PI's choices for patients are kept. */
  setOptions: endpoint(
    'PUT',
    '/imports/{importId}/options',
    inImport.extend({ options: cohortOptionsSchema }),
    nothing,
  ),
  patients: endpoint(
    'GET',
    '/imports/{importId}/patients',
    inImport.extend({ page, filter: z.enum(PATIENT_FILTERS).default('all') }),
    z.object({ patients: z.array(patientPreviewSchema), total: z.int() }),
  ),
  /** Adds to the patient's earlier choices. */
  choose: endpoint(
    'PATCH',
    '/imports/{importId}/patients',
    inImport.extend({ sourceId: name, choices: choicesSchema }),
    nothing,
  ),
  skipped: endpoint(
    'GET',
    '/imports/{importId}/skipped',
    inImport.extend({ page }),
    z.object({ files: z.array(z.object({ path: z.string(), reason: z.string(), damaged: z.boolean() })) }),
  ),
  thumbnail: endpoint(
    'GET',
    '/imports/{importId}/thumbnails/{scanId}',
    inImport.extend({ scanId: id }),
    file,
  ),
  /** Goes on with a cohort import that failed, from where it stopped. */
  resume: endpoint('POST', '/imports/{importId}/resume', inImport, nothing),
  commit: endpoint(
    'POST',
    '/imports/{importId}/commit',
    /** `confirmOrder` accepts the shown order of every patient who has no dates. */
    inImport.extend({ confirmOrder: z.boolean().default(false) }),
    nothing,
  ),
};
