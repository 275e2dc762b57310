import { z } from 'zod';
import { exclusionCountsSchema, exclusionSchema } from './cohort';
import { endpoint, file, nothing } from './endpoint';
import { inStudy } from './studies';
import { id, label, text } from './values';

export const MAX_LISTED_LEAKS = 100;
export const PATIENT_ROWS_PER_PAGE = 50;

const checksSchema = z.object({
  splits: z.array(z.object({ name: z.string().nullable(), patients: z.int() })),
  /** The seed of the last split that was drawn. */
  seed: z.int().nullable(),
  leakCount: z.int(),
  leaks: z.array(
    z.object({
      kind: z.enum(['patientInSplits', 'samePixels']),
      patients: z.array(z.string()),
      splits: z.array(z.string()),
      message: z.string(),
    }),
  ),
  exclusions: exclusionCountsSchema,
  /** Reads that began before a scan of their case was corrected or added. */
  flaggedReads: z.int(),
});
export type CohortChecks = z.infer<typeof checksSchema>;

const patientSchema = z.object({
  pseudonym: z.string(),
  split: z.string().nullable(),
  key: z.object({ sourceId: z.string(), dateShiftDays: z.int() }).nullable(),
  exams: z.array(
    z.object({
      /** Shifted. */
      date: z.string().nullable(),
      /** Of the scan that its cases show. */
      scanVersion: z.int().nullable(),
      excluded: exclusionSchema.nullable(),
    }),
  ),
  cases: z.array(
    z.object({
      id: z.string(),
      label: z.string(),
      flaggedReads: z.int(),
      /** Set where no dates give the order, which may then be corrected. */
      followupExamId: z.string().nullable(),
    }),
  ),
  clinicalNotes: z.int(),
});
export type PatientRow = z.infer<typeof patientSchema>;

export const patientsApi = {
  /** A POST, so that no patient's id is in an address or a proxy's log. */
  list: endpoint(
    'POST',
    '/studies/{studyId}/patients/search',
    inStudy.extend({
      page: z.coerce.number<number>().int().min(1).max(1e6).default(1),
      /** Part of a pseudonym or, with `withKey`, of a source id. */
      search: text(200).trim().default(''),
      /** Also gives each patient's key. It is audited. */
      withKey: z.boolean().default(false),
    }),
    z.object({ patients: z.array(patientSchema), total: z.int() }),
  ),
  checks: endpoint('GET', '/studies/{studyId}/cohort', inStudy, checksSchema),
  split: endpoint(
    'POST',
    '/studies/{studyId}/splits',
    inStudy.extend({
      /** Weights by name, such as 80 and 20. */
      shares: z.record(label, z.number().min(0).max(1e6)),
      seed: z
        .int()
        .min(0)
        .max(2 ** 32 - 1),
      /** Also deals the patients who have a split. */
      replace: z.boolean().default(false),
    }),
    nothing,
  ),
  /** Corrects the order of exams that no dates order. Gives the cases that were turned round. */
  order: endpoint(
    'PUT',
    '/studies/{studyId}/cases/{caseId}/order',
    inStudy.extend({
      caseId: id,
      baselineExamId: id,
      /** Whether source reports and questions follow their scans. */
      moveText: z.boolean(),
    }),
    z.object({ cases: z.array(z.string()) }),
  ),
  keyTable: endpoint('GET', '/studies/{studyId}/key-table.csv', inStudy, file),
};
