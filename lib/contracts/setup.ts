import { z } from 'zod';
import { FLAG_REASONS, PURPOSES } from '@/lib/domain/study/design';
import { PI_REOPEN_REASONS } from '@/lib/domain/study/reopening';
import type { Setup } from '@/lib/domain/study/templates';
import { endpoint, nothing } from './endpoint';
import { caseFlowSchema, designSchema, plantedErrorSchema, protocolSchema } from './protocol';
import { pageNumber, readStateSchema } from './reading';
import { inStudy } from './studies';
import { id, MAX_ANSWER_LENGTH, text, timestamp } from './values';

export const setupSchema = z.object({
  protocol: protocolSchema,
  design: designSchema,
}) satisfies z.ZodType<Setup>;

const versionSchema = z.object({
  version: z.int(),
  createdAt: timestamp,
  note: z.string(),
  protocol: protocolSchema,
  /** Null, like `flow`, for the version that a study has until it is set up. */
  design: designSchema.nullable(),
  flow: caseFlowSchema.nullable(),
  /** Reads that were begun under it. */
  reads: z.int(),
});
export type Version = z.infer<typeof versionSchema>;

const goldPurposeSchema = z.enum(['calibration', 'gold']);
const goldCaseSchema = z.object({
  caseId: id,
  caseNumber: z.int(),
  purpose: goldPurposeSchema,
  /** It is part of the frozen protocol, so its answers are fixed. */
  isInUse: z.boolean(),
});

const overviewSchema = z.object({
  /** Newest first. */
  versions: z.array(versionSchema),
  draft: setupSchema.nullable(),
  splits: z.array(z.string()),
  /** The columns of the label tables that were imported. */
  labels: z.array(z.string()),
  /** For a PI who is still reading, only those whose answers are their own. */
  goldCases: z.array(goldCaseSchema),
  /** Cases that the newest version counted, and that have since gone with their patient. */
  withdrawnSinceFreeze: z.int(),
});
export type ProtocolOverview = z.infer<typeof overviewSchema>;

const forecastSchema = z.object({
  flow: caseFlowSchema,
  readers: z.int(),
  /** Why it cannot be frozen. */
  faults: z.array(z.string()),
  warnings: z.array(z.string()),
});
export type Forecast = z.infer<typeof forecastSchema>;

export const SCHEDULE_PAGE = 100;
const scheduledReadSchema = z.object({
  id,
  caseId: id,
  caseLabel: z.string(),
  readerName: z.string(),
  /** What the reader calls the case; null until they open it. */
  readerLabel: z.string().nullable(),
  purpose: z.enum(PURPOSES),
  afterWashout: z.boolean(),
  planted: plantedErrorSchema.pick({ kind: true, before: true, after: true }).nullable(),
  version: z.int(),
  state: readStateSchema,
  withdrawal: z.enum(['skipped', 'readerLeft']).nullable(),
  flag: z.object({ reason: z.enum(FLAG_REASONS), note: z.string() }).nullable(),
  activeSeconds: z.int(),
  modelShown: z.boolean(),
  canReopen: z.boolean(),
});
export type ScheduledRead = z.infer<typeof scheduledReadSchema>;

const readerLoadSchema = z.object({
  id,
  name: z.string(),
  hasLeft: z.boolean(),
  /** Main cases, and then all kinds. */
  main: z.int(),
  assigned: z.int(),
  submitted: z.int(),
  skipped: z.int(),
  flagged: z.int(),
  activeSeconds: z.int(),
});
export type ReaderLoad = z.infer<typeof readerLoadSchema>;

export const setupApi = {
  overview: endpoint('GET', '/studies/{studyId}/protocol', inStudy, overviewSchema),
  saveDraft: endpoint(
    'PUT',
    '/studies/{studyId}/protocol/draft',
    inStudy.extend({ draft: setupSchema.nullable() }),
    nothing,
  ),
  /** What freezing would give. It changes nothing. */
  forecast: endpoint(
    'POST',
    '/studies/{studyId}/protocol/forecast',
    inStudy.extend({ setup: setupSchema }),
    forecastSchema,
  ),
  freeze: endpoint(
    'POST',
    '/studies/{studyId}/protocol/versions',
    /** `follows` is the newest version that the PI knew of. */
    inStudy.extend({ setup: setupSchema, follows: z.int(), note: text(1000).trim().default('') }),
    z.object({ version: z.int() }),
  ),
  /** Shows the draft, or else the newest version. Without a number, on the first case that has something to judge. */
  preview: endpoint(
    'POST',
    '/studies/{studyId}/previews',
    inStudy.extend({ caseNumber: z.int().min(1).max(1_000_000_000).optional() }),
    z.object({ assignmentId: id }),
  ),
  /** Takes the answers in a preview as its case's right ones. */
  setGold: endpoint(
    'PUT',
    '/assignments/{assignmentId}/gold',
    z.object({
      assignmentId: id,
      purpose: goldPurposeSchema,
      explanation: text(MAX_ANSWER_LENGTH).default(''),
    }),
    nothing,
  ),
  removeGold: endpoint(
    'DELETE',
    '/studies/{studyId}/gold-cases/{caseId}',
    inStudy.extend({ caseId: id }),
    nothing,
  ),
  schedule: endpoint(
    'GET',
    '/studies/{studyId}/schedule',
    inStudy.extend({
      readerId: id.optional(),
      only: z.enum(['flagged', 'checks']).optional(),
      page: pageNumber,
    }),
    z.object({
      readers: z.array(readerLoadSchema),
      /** Reads that the protocol asks for and no reader holds. */
      unassigned: z.int(),
      isPool: z.boolean(),
      reads: z.array(scheduledReadSchema),
      total: z.int(),
    }),
  ),
  reopen: endpoint(
    'POST',
    '/studies/{studyId}/schedule/{assignmentId}/reopen',
    inStudy.extend({ assignmentId: id, reason: z.enum(PI_REOPEN_REASONS) }),
    nothing,
  ),
};
