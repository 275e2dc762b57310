import { z } from 'zod';
import { exclusionCountsSchema } from './cohort';
import { endpoint, nothing } from './endpoint';
import { inStudy } from './studies';
import { id, label, text, timestamp } from './values';

export const progressSchema = z.object({ stage: z.string(), fraction: z.number() });
export type Progress = z.infer<typeof progressSchema>;

const sourcePath = text(4096).min(1);
const scanSourceSchema = z.object({
  /** An uploaded file or folder. From the command line, an absolute path on the server. */
  path: sourcePath,
  /** Which scan, where the path holds several; `deltaread inspect` lists the ids. */
  scanId: id.optional(),
  /** For files that carry no date. */
  date: z.iso.date('must be a date written as YYYY-MM-DD').optional(),
});

export const pairRequestSchema = z.object({
  baseline: scanSourceSchema,
  followup: scanSourceSchema,
  tables: z.array(sourcePath).max(50).default([]),
  /** The patient's id at the source, for files that carry none or that disagree. */
  patient: label.optional(),
});
export type PairRequest = z.infer<typeof pairRequestSchema>;

export const totalsSchema = z.object({
  created: z.int(),
  known: z.int(),
  itemsAdded: z.int(),
  reportsAdded: z.int(),
  notesAdded: z.int(),
  scansAdded: z.int(),
  scansCorrected: z.int(),
  scansFailed: z.int(),
  readsFlagged: z.int(),
});
export type Totals = z.infer<typeof totalsSchema>;

export const importResultSchema = z.object({
  cases: z.array(z.object({ id, label: z.string(), created: z.boolean(), itemsAdded: z.int() })),
  /** Warnings, and what was set aside or left as it was. */
  notes: z.array(z.string()),
  /** Of a cohort, whose `cases` are only the first ones. */
  totals: totalsSchema.optional(),
  exclusions: exclusionCountsSchema.optional(),
});
export type ImportResult = z.infer<typeof importResultSchema>;

export const importSchema = z.object({
  id,
  state: z.enum(['uploading', 'queued', 'running', 'preview', 'done', 'failed', 'cancelled']),
  createdAt: timestamp,
  /** It failed, and its files are kept so that it can go on. */
  resumable: z.boolean(),
  progress: progressSchema.nullable(),
  result: importResultSchema.nullable(),
  error: z.string().nullable(),
  /** Its cases can be read meanwhile, linked by position. */
  registrationsPending: z.int(),
});
export type Import = z.infer<typeof importSchema>;

const inImport = z.object({ importId: id });

export const importsApi = {
  list: endpoint('GET', '/studies/{studyId}/imports', inStudy, z.object({ imports: z.array(importSchema) })),
  /** With the `resumeKey` of an unfinished upload, it gives that import back. */
  create: endpoint(
    'POST',
    '/studies/{studyId}/imports',
    inStudy.extend({ resumeKey: id.optional() }),
    inImport,
  ),
  /** The body is the file's bytes, and `path` goes in the query. With `offset`, they go on from that byte. */
  upload: endpoint(
    'PUT',
    '/imports/{importId}/files',
    inImport.extend({ path: sourcePath, offset: z.coerce.number<number>().int().min(0).optional() }),
    nothing,
  ),
  start: endpoint('POST', '/imports/{importId}/start', inImport.extend({ pair: pairRequestSchema }), nothing),
  get: endpoint('GET', '/imports/{importId}', inImport, importSchema),
  cancel: endpoint('POST', '/imports/{importId}/cancel', inImport, nothing),
};
