import { z } from 'zod';
import { FLAGS } from '@/lib/domain/curation/flags';
import { CURATION_STATUSES } from '@/lib/domain/curation/verdict';
import { QUESTION_KINDS } from '@/lib/domain/study/item';
import { endpoint, nothing } from './endpoint';
import { timepointSchema } from './imaging';
import { id, text, timestamp } from './values';

export const MAX_PICKED = 5000;
const caseNumber = z.coerce
  .number<number>()
  .int()
  .min(0)
  .max(2 ** 31 - 1);
const statusSchema = z.enum(CURATION_STATUSES);
const flaggedSchema = z.object({ flag: z.enum(FLAGS), reason: z.string() });

/** `mine`: an annotator's own cases, by their own numbers, with their own verdicts. `study`: a PI's view of all. */
const scopeSchema = z.object({ studyId: id, scope: z.enum(['mine', 'study']) });
export type Scope = z.infer<typeof scopeSchema>['scope'];

export const filterSchema = z.object({
  /** Every word, or "quoted phrase", must occur in the question, its answer or its supporting sentence. */
  search: text(200).default(''),
  status: statusSchema.optional(),
  flag: z.enum([...FLAGS, 'any', 'none']).optional(),
  kind: z.enum(QUESTION_KINDS).optional(),
  caseNumber: caseNumber.optional(),
});
export type QuestionFilter = z.infer<typeof filterSchema>;

const listedQuestionSchema = z.object({
  id,
  kind: z.enum(QUESTION_KINDS),
  /** Null for a question about both dates. */
  timepoint: timepointSchema.nullable(),
  question: z.string(),
  answer: z.string().nullable(),
  support: z.string().nullable(),
  flags: z.array(flaggedSchema),
  status: statusSchema,
});
export type ListedQuestion = z.infer<typeof listedQuestionSchema>;

const listedCaseSchema = z.object({
  /** Of the assignment in the scope `mine`, and of the case in `study`. */
  id,
  number: z.int(),
  isSubmitted: z.boolean(),
  questions: z.array(listedQuestionSchema),
});
export type ListedCase = z.infer<typeof listedCaseSchema>;

export const bulkRequestSchema = scopeSchema.extend({
  /** `submit` is an annotator's: it submits each of their cases in which every question has a verdict. */
  action: z.enum(['accepted', 'rejected', 'escalated', 'submit']),
  reason: text(500).trim().default(''),
  filter: filterSchema.prefault({}),
  /** Narrows the filter's matches to these. */
  picked: z.array(z.object({ caseNumber, id })).min(1, 'must not be empty').max(MAX_PICKED).optional(),
});
export type BulkRequest = z.infer<typeof bulkRequestSchema>;

const bulkActionSchema = z.object({
  id,
  action: bulkRequestSchema.shape.action,
  state: z.enum(['running', 'done', 'stopped', 'undoing', 'undone', 'failed']),
  fraction: z.number(),
  /** Questions, or for `submit` cases. */
  changed: z.int(),
  /** Of those, how many undoing has put back. */
  restored: z.int(),
  createdAt: timestamp,
});
export type BulkAction = z.infer<typeof bulkActionSchema>;

const noteSchema = z.object({
  /** The item's id in the assignment. */
  id,
  support: z.string().nullable(),
  /** No sentence was imported, and this is the report's closest by rule. */
  isGuessed: z.boolean(),
  flags: z.array(flaggedSchema),
});
export type QuestionNote = z.infer<typeof noteSchema>;

const inBulkAction = z.object({ studyId: id, bulkActionId: id });

export const curationApi = {
  /** Whole cases, in order. Pass `next` as `after` for more. */
  questions: endpoint(
    'GET',
    '/studies/{studyId}/questions',
    scopeSchema.extend({ ...filterSchema.shape, after: caseNumber.default(0) }),
    z.object({ cases: z.array(listedCaseSchema), next: z.int().nullable() }),
  ),
  counts: endpoint(
    'GET',
    '/studies/{studyId}/questions/counts',
    scopeSchema.extend(filterSchema.omit({ status: true }).shape),
    z.object({ counts: z.record(statusSchema, z.int()) }),
  ),
  /** What an annotator sees beside each question of a case. */
  notes: endpoint(
    'GET',
    '/assignments/{assignmentId}/question-notes',
    z.object({ assignmentId: id }),
    z.object({ notes: z.array(noteSchema) }),
  ),
  /** The caller's latest, newest first. */
  bulkActions: endpoint(
    'GET',
    '/studies/{studyId}/bulk-actions',
    scopeSchema,
    z.object({ bulkActions: z.array(bulkActionSchema) }),
  ),
  startBulk: endpoint(
    'POST',
    '/studies/{studyId}/bulk-actions',
    bulkRequestSchema,
    z.object({ bulkActionId: id }),
  ),
  stopBulk: endpoint('POST', '/studies/{studyId}/bulk-actions/{bulkActionId}/stop', inBulkAction, nothing),
  undoBulk: endpoint('POST', '/studies/{studyId}/bulk-actions/{bulkActionId}/undo', inBulkAction, nothing),
};
