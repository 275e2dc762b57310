import { z } from 'zod';
import { FLAG_REASONS } from '@/lib/domain/study/design';
import { READER_REOPEN_REASONS } from '@/lib/domain/study/reopening';
import { READER_ROLES } from '@/lib/domain/study/roles';
import { caseImagesSchema } from './case-images';
import { attentionSchema } from './cross-check';
import { endpoint, nothing } from './endpoint';
import { vec3Schema } from './imaging';
import { changeTypeSchema, itemContentSchema } from './items';
import { protocolSchema } from './protocol';
import { responseValueSchema } from './responses';
import { inStudy } from './studies';
import { id, label, text, timestamp } from './values';

const inAssignment = z.object({ assignmentId: id });
export const readStateSchema = z.enum(['new', 'started', 'submitted']);
export type ReadState = z.infer<typeof readStateSchema>;

const worklistEntrySchema = z.object({
  id,
  label: z.string(),
  state: readStateSchema,
  /** Left out where the cases come one by one, since it would give a repeat away. */
  intervalDays: z.int().nullable().optional(),
  savedAt: timestamp.nullable(),
  isCalibration: z.boolean(),
  isFlagged: z.boolean(),
  /** It belongs to a session that has ended, and cannot be opened. */
  isClosed: z.boolean(),
});
export type WorklistEntry = z.infer<typeof worklistEntrySchema>;

const savedResponseSchema = z.object({ revision: z.int(), value: responseValueSchema });
export type SavedResponse = z.infer<typeof savedResponseSchema>;

const readItemSchema = z.object({
  /** Of the version that this reader sees. It differs from read to read. */
  id,
  content: itemContentSchema,
  /** Only an annotator gets it. */
  referenceAnswer: z.string().nullable().optional(),
  /** For a list of events, where the protocol shows the cross-check. */
  attention: attentionSchema.optional(),
  response: savedResponseSchema.nullable(),
});
export type ReadItem = z.infer<typeof readItemSchema>;

const flagSchema = z.object({ reason: z.enum(FLAG_REASONS), note: text(1000).trim().default('') });
export type Flag = z.infer<typeof flagSchema>;

const feedbackSchema = z.object({
  explanation: z.string(),
  marks: z.array(
    z.object({ prompt: z.string(), given: z.string(), expected: z.string(), right: z.boolean().nullable() }),
  ),
});
export type Feedback = z.infer<typeof feedbackSchema>;

const progressSchema = z.object({ submitted: z.int(), total: z.int() });
/** The read that is to be done next. Null where there is none, or it has yet to be taken from the pool. */
const nextSchema = z.object({ nextAssignmentId: id.nullable() });

/** Nothing here may differ between a main, gold, planted and repeated read. */
const assignmentSchema = caseImagesSchema.extend({
  id,
  studyId: id,
  studyName: z.string(),
  role: z.enum(READER_ROLES),
  label: z.string(),
  mode: z.enum(['read', 'calibration', 'preview']),
  state: readStateSchema,
  protocol: protocolSchema,
  items: z.array(readItemSchema),
  notes: z.array(z.object({ date: z.string(), text: z.string() })),
  /** A scan was corrected or added after this read began. */
  scanChanged: z.boolean(),
  flag: flagSchema.nullable(),
  /** The answers were locked as unaided, so that DeltaMed may be shown. */
  unaidedLocked: z.boolean(),
  /** Why the reader could not reopen it; null where they could. */
  whyFinal: z.string().nullable(),
  /** For a calibration case, once it is submitted. */
  feedback: feedbackSchema.nullable(),
  progress: progressSchema,
  previousAssignmentId: id.nullable(),
  ...nextSchema.shape,
});
export type Assignment = z.infer<typeof assignmentSchema>;

export const WORKLIST_PAGE = 200;
export const pageNumber = z.coerce.number<number>().int().min(1).max(1_000_000).default(1);

const worklistSchema = z.object({
  /** Under a frozen protocol, a physician gets only the cases that they have opened, and the next. */
  assignments: z.array(worklistEntrySchema),
  pages: z.int(),
  progress: progressSchema,
  skipped: z.int(),
  ...nextSchema.shape,
  /** The next case is taken from a pool that still has one for this reader. */
  canClaim: z.boolean(),
  /** Set while the reader waits for their second session. */
  resumesAt: timestamp.nullable(),
  /** Cases are kept from this reader because they have seen others' reads or the answers. */
  hasSeenTooMuch: z.boolean(),
  instructions: z.string(),
});
export type Worklist = z.infer<typeof worklistSchema>;

export const MAX_REPLACED_EDITS = 500;
export const editSchema = inAssignment.extend({
  itemId: id,
  /** Sending an edit twice saves it once. */
  editId: id,
  /** The revision that the reader was looking at; 0 for none. */
  baseRevision: z.int().min(0),
  /** Earlier edits that this one builds on, whose fate the sender never heard. */
  replaces: z.array(id).max(MAX_REPLACED_EDITS).default([]),
  value: responseValueSchema,
});
export type Edit = z.infer<typeof editSchema>;

const saveResultSchema = z.discriminatedUnion('outcome', [
  z.object({ outcome: z.literal('saved'), revision: z.int() }),
  z.object({ outcome: z.literal('conflict'), current: savedResponseSchema }),
]);
export type SaveResult = z.infer<typeof saveResultSchema>;

const lesionSchema = z.object({ point: vec3Schema, diameterMm: z.number() }).nullable();
const modelShowingSchema = inAssignment.extend({
  model: label,
  weightsSha256: z.string().regex(/^[0-9a-f]{64}$/),
  backend: z.enum(['webgpu', 'wasm']),
  outOfScope: text(2000).nullable(),
  report: z.object({ findings: text(50_000), impression: text(50_000) }),
  events: z
    .array(
      z.object({
        type: changeTypeSchema,
        text: text(1000),
        confidence: z.number().nullable(),
        baseline: lesionSchema,
        followup: lesionSchema,
      }),
    )
    .max(1000),
});

/** `revisions`, by item, is what the reader has on screen; a stale tab cannot submit answers unseen. */
const finishSchema = inAssignment.extend({ revisions: z.record(id, z.int()).optional() });

export const readingApi = {
  worklist: endpoint(
    'GET',
    '/studies/{studyId}/worklist',
    inStudy.extend({ page: pageNumber }),
    worklistSchema,
  ),
  /** The reader's next read, taken from the pool where they hold none. */
  claim: endpoint('POST', '/studies/{studyId}/claims', inStudy, nextSchema),
  /** Changes nothing, so it may be fetched ahead. */
  assignment: endpoint('GET', '/assignments/{assignmentId}', inAssignment, assignmentSchema),
  /** Marks the read as opened. `seconds` is the whole of this visit so far, so sending it twice counts once. */
  reportVisit: endpoint(
    'PUT',
    '/assignments/{assignmentId}/visits/{visitId}',
    inAssignment.extend({ visitId: id, seconds: z.int().min(0).max(1_000_000) }),
    nothing,
  ),
  save: endpoint('PUT', '/assignments/{assignmentId}/responses/{itemId}', editSchema, saveResultSchema),
  lockUnaided: endpoint('POST', '/assignments/{assignmentId}/lock-unaided', finishSchema, nothing),
  submit: endpoint('POST', '/assignments/{assignmentId}/submit', finishSchema, nextSchema),
  reopen: endpoint(
    'POST',
    '/assignments/{assignmentId}/reopen',
    inAssignment.extend({ reason: z.enum(READER_REOPEN_REASONS) }),
    nothing,
  ),
  flag: endpoint(
    'PUT',
    '/assignments/{assignmentId}/flag',
    inAssignment.extend({ flag: flagSchema.nullable() }),
    nothing,
  ),
  skip: endpoint(
    'POST',
    '/assignments/{assignmentId}/skip',
    inAssignment.extend(flagSchema.shape),
    nextSchema,
  ),
  recordModelShowing: endpoint(
    'POST',
    '/assignments/{assignmentId}/runs',
    modelShowingSchema,
    z.object({ runId: id }),
  ),
};
