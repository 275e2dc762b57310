import { z } from 'zod';
import type { TextProvenance } from '@/lib/domain/text-provenance';
import { endpoint, nothing } from './endpoint';
import { id, text, timestamp } from './values';

export const textProvenanceSchema = z.object({
  task: z.string(),
  engine: z.enum(['built-in', 'endpoint']),
  version: z.string(),
  endpoint: z.string().nullable(),
  model: z.string().nullable(),
  lexicon: z.object({ name: z.string(), version: z.string() }),
}) satisfies z.ZodType<TextProvenance>;

const usageSchema = z.object({
  /** Requests that were answered, with a usable reply or not. */
  calls: z.int(),
  /** Replies taken from the cache, which cost no tokens. */
  cachedCalls: z.int(),
  promptTokens: z.number(),
  completionTokens: z.number(),
});
export type Usage = z.infer<typeof usageSchema>;

const textJobSchema = z.object({
  id,
  state: z.enum(['queued', 'running', 'done', 'cancelled', 'failed']),
  error: z.string().nullable(),
  provenance: textProvenanceSchema,
  units: z.object({ pending: z.int(), done: z.int(), skipped: z.int(), failed: z.int() }),
  usage: usageSchema,
  createdAt: timestamp,
});
export type TextJob = z.infer<typeof textJobSchema>;

export const isUnderWay = ({ state }: Pick<TextJob, 'state'>): boolean =>
  state === 'queued' || state === 'running';

const ofTask = z.object({ studyId: id, task: text(100), subject: text(200).default('') });
const ofJob = z.object({ studyId: id, jobId: id });

const startSchema = ofTask.extend({
  /** Null for the built-in engine. */
  endpointId: id.nullable(),
  options: z.record(z.string(), z.unknown()).default({}),
  /** Only the first so many units, to try an engine out. */
  limit: z.int().min(1).optional(),
});
export type TextJobRequest = z.output<typeof startSchema>;

export const MOST_FAILURES_LISTED = 200;
const JOBS = '/studies/{studyId}/text-jobs';

export const textJobsApi = {
  list: endpoint(
    'GET',
    JOBS,
    ofTask,
    z.object({
      /** Those that can do the task. */
      engines: z.array(
        z.object({ endpointId: id.nullable(), name: z.string(), model: z.string().nullable() }),
      ),
      /** The newest first. */
      jobs: z.array(textJobSchema),
    }),
  ),
  start: endpoint('POST', JOBS, startSchema, z.object({ jobId: id })),
  cancel: endpoint('POST', `${JOBS}/{jobId}/cancel`, ofJob, nothing),
  /** Goes on with the units that are left, and tries the failed ones again. */
  resume: endpoint('POST', `${JOBS}/{jobId}/resume`, ofJob, nothing),
  failures: endpoint(
    'GET',
    `${JOBS}/{jobId}/failures`,
    ofJob,
    z.object({ failures: z.array(z.object({ caseNumber: z.int().nullable(), error: z.string() })) }),
  ),
};
