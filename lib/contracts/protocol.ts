import { z } from 'zod';
import { TUMOR_FORMS } from '@/lib/domain/benchmarks/tumorvqa/question';
import { GROWTH_RULES } from '@/lib/domain/measurement/growth';
import {
  EXCLUSIONS,
  STRATIFIERS,
  TEMPLATE_NAMES,
  type CaseFlow,
  type Design,
} from '@/lib/domain/study/design';
import { KINDS_FOR_ROLE } from '@/lib/domain/study/item';
import { PLANT_KINDS, type PlantedError } from '@/lib/domain/study/planted';
import {
  DEFAULT_PROTOCOL,
  DELTAMED_MODES,
  MASK_MODES,
  REOPENING_RULES,
  type Protocol,
} from '@/lib/domain/study/protocol';
import { READER_ROLES } from '@/lib/domain/study/roles';
import { itemContentSchema } from './items';
import { responseValueSchema } from './responses';
import { MAX_ANSWER_LENGTH, text } from './values';

const rubricItem = z.object({
  key: z.string().regex(/^[a-z][A-Za-z0-9]{0,63}$/),
  about: z.enum(['report', 'events']),
  label: text(200),
});
export const rubricItemSchema = z.discriminatedUnion('scale', [
  rubricItem.extend({ scale: z.literal('likert'), anchors: z.array(text(300)).length(5) }),
  rubricItem.extend({ scale: z.literal('yesNo'), question: text(300) }),
]);

export const MAX_RUBRIC_ITEMS = 40;
const onOrOff = z.enum(['on', 'off']);

export const protocolSchema = z.object({
  instructions: text(MAX_ANSWER_LENGTH).default(DEFAULT_PROTOCOL.instructions),
  kinds: z.array(z.enum(KINDS_FOR_ROLE.physician)).max(20).default(DEFAULT_PROTOCOL.kinds),
  rubric: z.array(rubricItemSchema).max(MAX_RUBRIC_ITEMS),
  tumorForm: z.enum(TUMOR_FORMS).default(DEFAULT_PROTOCOL.tumorForm),
  deltaMed: z.enum(DELTAMED_MODES),
  sourceReports: onOrOff.default(DEFAULT_PROTOCOL.sourceReports),
  clinicalNotes: onOrOff.default(DEFAULT_PROTOCOL.clinicalNotes),
  otherDates: onOrOff.default(DEFAULT_PROTOCOL.otherDates),
  masks: z.enum(MASK_MODES).default(DEFAULT_PROTOCOL.masks),
  crossCheck: onOrOff.default(DEFAULT_PROTOCOL.crossCheck),
  growthRule: z.enum(GROWTH_RULES).nullable().default(DEFAULT_PROTOCOL.growthRule),
  reopening: z.enum(REOPENING_RULES).default(DEFAULT_PROTOCOL.reopening),
}) satisfies z.ZodType<Protocol>;

export const designSchema = z.object({
  format: z.literal(1),
  template: z.enum(TEMPLATE_NAMES),
  role: z.enum(READER_ROLES),
  sources: z.enum(['benchmark', 'models', 'all']),
  seed: z.int().min(0).max(999_999_999),
  sampleSize: z.int().min(1).max(1_000_000).nullable(),
  split: text(200).nullable(),
  needsScans: z.boolean(),
  onePerPatient: z.boolean(),
  stratifyBy: z.enum(STRATIFIERS),
  strataLabel: text(200).nullable().default(null),
  strataShares: z.enum(['proportional', 'equal']),
  readersPerCase: z.int().min(1).max(100).nullable(),
  allocation: z.enum(['balanced', 'pool']),
  repeats: z.int().min(0).max(1000),
  washoutDays: z.int().min(0).max(365),
  planted: z.int().min(0).max(1000),
  plantKinds: z.array(z.enum(PLANT_KINDS)).max(PLANT_KINDS.length),
}) satisfies z.ZodType<Design>;

export const caseFlowSchema = z.object({
  cases: z.int(),
  excluded: z.record(z.enum(EXCLUSIONS), z.int()),
  main: z.int(),
  calibration: z.int(),
  gold: z.int(),
  planted: z.int(),
  strata: z.array(z.object({ name: z.string(), eligible: z.int(), sampled: z.int() })),
}) satisfies z.ZodType<CaseFlow>;

/** The column `planted` of an assignment and of a sampled case. */
export const plantedErrorSchema = z.object({
  format: z.literal(1),
  kind: z.enum(PLANT_KINDS),
  before: z.string(),
  after: z.string(),
  eventPlace: z.int().nullable(),
  shown: z.record(z.string(), itemContentSchema),
}) satisfies z.ZodType<PlantedError>;

/** The column `answers` of a gold case. */
export const goldAnswersSchema = z.object({
  format: z.literal(1),
  byItemVersion: z.record(z.string(), responseValueSchema),
});
