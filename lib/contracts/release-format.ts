import { z } from 'zod';
import { STANDINGS, type Standing } from '@/lib/domain/release/standing';
import { KINDS_FOR_ROLE, type ItemContent, type ItemDetail } from '@/lib/domain/study/item';
import type { ResponseValue } from '@/lib/domain/study/response';
import type { ReaderRole } from '@/lib/domain/study/roles';
import { experienceSchema } from './accounts';
import { timepointSchema } from './imaging';

export const RELEASE_FORMAT = 1;

export const releaseCountsSchema = z.partialRecord(
  z.enum(KINDS_FOR_ROLE.physician),
  z.partialRecord(z.enum(STANDINGS), z.int()),
);

/** What a frozen release lost when a patient was withdrawn. */
export const amendmentSchema = z.object({
  at: z.iso.datetime(),
  reason: z.literal('patientWithdrawn'),
  /** The pseudonym, so that whoever has an earlier export knows what to delete. */
  patient: z.string(),
  cases: z.array(z.int()),
  /** Of those that it included. */
  items: z.int(),
});
export type Amendment = z.infer<typeof amendmentSchema>;

/**
 * The stored form of a release. Protocols, contents and readers' values are copied as they were and never parsed
 * again, so that a frozen release exports the same whatever those types later gain.
 */
export const manifestSchema = z.object({
  study: z.string(),
  /** DeltaRead's version. */
  madeWith: z.string(),
  lastCase: z.int(),
  protocols: z.array(z.unknown()),
  /** Readers and adjudicators, by id and never by name. */
  people: z.record(z.string(), experienceSchema.extend({ simulated: z.boolean() })),
  hasSyntheticCases: z.boolean(),
  counts: releaseCountsSchema,
  /** Oldest first; absent where there is none. */
  amendments: z.array(amendmentSchema).optional(),
});
export type Manifest = z.infer<typeof manifestSchema>;

const volumeSchema = z.object({
  /** Made from the pseudonym, in CT-RATE's pattern. */
  name: z.string(),
  examId: z.string().nullable(),
  scanId: z.string().nullable(),
  /** Of the stored scan's manifest. */
  sha256: z.string().nullable(),
});

export const releasedCaseSchema = z.object({
  number: z.int(),
  patient: z.string(),
  patientId: z.string(),
  split: z.string().nullable(),
  synthetic: z.boolean(),
  /** The patient has other cases, so their id alone does not name this one. */
  isOneOfSeveral: z.boolean(),
  volumes: z.record(timepointSchema, volumeSchema.nullable()),
});
export type ReleasedCase = z.infer<typeof releasedCaseSchema>;

export interface ReleasedReview {
  role: ReaderRole;
  settledBy: 'oneRead' | 'agreement' | 'adjudication' | 'bulkAction' | null;
  value: ResponseValue | null;
  decision: { by: string; at: string; note: string; ownCase: boolean } | null;
  reads: {
    by: string;
    submittedAt: string;
    protocolVersion: number;
    itemVersion: number;
    revision: number;
    aided: boolean;
    /** A scan was corrected or added after the read began, so it may not be the one whose hash is given. */
    scanChanged: boolean;
    value: ResponseValue;
  }[];
}

export interface ReleasedItem {
  id: string;
  standing: Standing;
  isIncluded: boolean;
  model: string | null;
  /** The engine that made it, where DeltaRead's rules or a language model did. */
  madeBy?: unknown;
  content: ItemContent;
  answer: string | null;
  support: string | null;
  detail?: ItemDetail;
  /** What was imported, where review changed it. */
  original: { content: ItemContent; answer: string | null } | null;
  reviews: ReleasedReview[];
}
