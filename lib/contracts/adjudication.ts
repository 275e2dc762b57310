import { z } from 'zod';
import { FLAG_REASONS } from '@/lib/domain/study/design';
import { READER_ROLES } from '@/lib/domain/study/roles';
import { endpoint } from './endpoint';
import { itemContentSchema } from './items';
import { rubricItemSchema } from './protocol';
import { responseValueSchema } from './responses';
import { id, MAX_ANSWER_LENGTH, text, timestamp } from './values';

const countsSchema = z.object({ disputed: z.int(), escalated: z.int(), decided: z.int(), agreed: z.int() });
const queuedCaseSchema = countsSchema.extend({
  caseId: id,
  caseNumber: z.int(),
  /** The caller read it, and may not decide it. */
  isOwn: z.boolean(),
});
export type QueuedCase = z.infer<typeof queuedCaseSchema>;

export const QUEUE_PARTS = ['open', 'decided', 'agreed'] as const;
export type QueuePart = (typeof QUEUE_PARTS)[number];

const disputeSchema = z.object({
  itemId: id,
  /** Whose reads these are. */
  role: z.enum(READER_ROLES),
  state: z.enum(['disputed', 'escalated', 'decided', 'agreed']),
  content: itemContentSchema,
  referenceAnswer: z.string().nullable(),
  support: z.string().nullable(),
  /** Where no sentence was imported, the report's closest by rule. */
  guessedSupport: z.string().nullable(),
  flags: z.array(z.string()),
  rubric: z.array(rubricItemSchema),
  /** A label holds for one case, and says nothing of who the reader is. */
  reads: z.array(
    z.object({
      label: z.string(),
      value: responseValueSchema,
      isSimulated: z.boolean(),
      isAided: z.boolean(),
    }),
  ),
  decision: z
    .object({ value: responseValueSchema, note: z.string(), at: timestamp, isBulk: z.boolean() })
    .nullable(),
  /** Stands for the reads and the decision as they are here. A decision sent with an older one is refused. */
  seen: z.string(),
});
export type Dispute = z.infer<typeof disputeSchema>;

const inCase = z.object({ studyId: id, caseId: id });

const adjudicatedCaseSchema = z.object({
  caseNumber: z.int(),
  items: z.array(disputeSchema),
  /** What readers wrote when they flagged the case. */
  flags: z.array(z.object({ label: z.string(), reason: z.enum(FLAG_REASONS), note: z.string() })),
  /** The next that is open for this adjudicator. */
  nextCaseId: id.nullable(),
});
export type AdjudicatedCase = z.infer<typeof adjudicatedCaseSchema>;

export const adjudicationApi = {
  /** For a PI or an adjudicator. Pass `next` as `after` for more. */
  queue: endpoint(
    'GET',
    '/studies/{studyId}/adjudication',
    z.object({
      studyId: id,
      part: z.enum(QUEUE_PARTS).default('open'),
      after: z.coerce
        .number<number>()
        .int()
        .min(0)
        .max(2 ** 31 - 1)
        .default(0),
    }),
    z.object({
      cases: z.array(queuedCaseSchema),
      next: z.int().nullable(),
      /** Of cases. */
      totals: z.record(z.enum(QUEUE_PARTS), z.int()),
      adjudicators: z.int(),
    }),
  ),
  case: endpoint('GET', '/studies/{studyId}/adjudication/{caseId}', inCase, adjudicatedCaseSchema),
  decide: endpoint(
    'POST',
    '/studies/{studyId}/adjudication/{caseId}/decisions',
    inCase.extend({
      itemId: id,
      role: z.enum(READER_ROLES),
      seen: z.string().max(100),
      value: responseValueSchema,
      note: text(MAX_ANSWER_LENGTH).trim().default(''),
    }),
    z.object({ revision: z.int() }),
  ),
};
