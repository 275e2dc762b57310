import { z } from 'zod';
import { READER_ROLES } from '@/lib/domain/study/roles';
import { endpoint, file, nothing } from './endpoint';
import {
  gridSchema,
  registrationQualitySchema,
  scanFactsSchema,
  timepointSchema,
  vec3Schema,
} from './imaging';
import { changeTypeSchema, itemContentSchema, reportSchema } from './items';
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
  intervalDays: z.int().nullable(),
  savedAt: timestamp.nullable(),
});
export type WorklistEntry = z.infer<typeof worklistEntrySchema>;

const savedResponseSchema = z.object({ revision: z.int(), value: responseValueSchema });
export type SavedResponse = z.infer<typeof savedResponseSchema>;

const readItemSchema = z.object({
  /** Of the version that this reader sees. */
  id,
  content: itemContentSchema,
  /** Only an annotator gets it. */
  referenceAnswer: z.string().nullable().optional(),
  response: savedResponseSchema.nullable(),
});
export type ReadItem = z.infer<typeof readItemSchema>;

const readScanSchema = z.object({
  grid: gridSchema,
  facts: scanFactsSchema,
  /** Slice k is the WADO-RS frame at `${framesUrl}/${k + 1}`. */
  framesUrl: z.string(),
});
export type ReadScan = z.infer<typeof readScanSchema>;

const assignmentSchema = z.object({
  id,
  studyId: id,
  studyName: z.string(),
  role: z.enum(READER_ROLES),
  label: z.string(),
  synthetic: z.boolean(),
  state: readStateSchema,
  protocol: protocolSchema,
  intervalDays: z.int().nullable(),
  scans: z.record(timepointSchema, readScanSchema.nullable()),
  /** Null while the pair is still being registered, and where there is no pair. */
  registration: registrationQualitySchema.extend({ url: z.string() }).nullable(),
  sourceReports: z.record(timepointSchema, reportSchema.nullable()),
  items: z.array(readItemSchema),
});
export type Assignment = z.infer<typeof assignmentSchema>;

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
        confidence: z.number(),
        baseline: lesionSchema,
        followup: lesionSchema,
      }),
    )
    .max(1000),
});

export const readingApi = {
  worklist: endpoint(
    'GET',
    '/studies/{studyId}/worklist',
    inStudy,
    z.object({ assignments: z.array(worklistEntrySchema) }),
  ),
  assignment: endpoint('GET', '/assignments/{assignmentId}', inAssignment, assignmentSchema),
  frame: endpoint(
    'GET',
    '/assignments/{assignmentId}/scans/{scanKey}/frames/{frame}',
    inAssignment.extend({ scanKey: id, frame: z.coerce.number<number>().int().min(1) }),
    file,
  ),
  registration: endpoint('GET', '/assignments/{assignmentId}/registration', inAssignment, file),
  save: endpoint('PUT', '/assignments/{assignmentId}/responses/{itemId}', editSchema, saveResultSchema),
  submit: endpoint(
    'POST',
    '/assignments/{assignmentId}/submit',
    /** `revisions`, by item, is what the reader has on screen; a stale tab cannot submit answers unseen. */
    inAssignment.extend({ revisions: z.record(id, z.int()).optional() }),
    nothing,
  ),
  reopen: endpoint(
    'POST',
    '/assignments/{assignmentId}/reopen',
    inAssignment.extend({ reason: z.enum(['submittedEarly', 'foundMistake', 'askedByPi']) }),
    nothing,
  ),
  recordModelShowing: endpoint(
    'POST',
    '/assignments/{assignmentId}/runs',
    modelShowingSchema,
    z.object({ runId: id }),
  ),
};
