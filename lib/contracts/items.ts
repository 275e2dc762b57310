import { z } from 'zod';
import { CHANGE_TYPES } from '@/lib/domain/benchmarks/delta/change-event';
import { SIDES } from '@/lib/domain/benchmarks/finebench/answer';
import { FINEBENCH_ANSWER_TYPES } from '@/lib/domain/benchmarks/finebench/question';
import { SPATIAL_CATEGORIES } from '@/lib/domain/benchmarks/spatialvqa/question';
import type { ItemContent } from '@/lib/domain/study/item';
import type { Protocol } from '@/lib/domain/study/protocol';
import type { ResponseValue } from '@/lib/domain/study/response';
import { timepointSchema } from './imaging';
import { MAX_ANSWER_LENGTH, text } from './values';

export const changeTypeSchema = z.enum(CHANGE_TYPES);
export const reportSchema = z.object({ findings: z.string(), impression: z.string() });

export const itemContentSchema = z.discriminatedUnion('kind', [
  reportSchema.extend({ kind: z.literal('report') }),
  z.object({
    kind: z.literal('events'),
    events: z.array(z.object({ type: changeTypeSchema, text: z.string() })),
  }),
  z.object({
    kind: z.literal('finebench'),
    timepoint: timepointSchema,
    question: z.string(),
    finding: z.string().nullable(),
    attribute: z.string().nullable(),
    answerType: z.enum(FINEBENCH_ANSWER_TYPES),
    choices: z.array(z.string()),
    unit: z.string().nullable(),
  }),
  z.object({
    kind: z.literal('spatialvqa'),
    timepoint: timepointSchema,
    question: z.string(),
    categories: z.array(z.enum(SPATIAL_CATEGORIES)),
  }),
]) satisfies z.ZodType<ItemContent>;

const rubricItem = z.object({ key: z.string(), about: z.enum(['report', 'events']), label: z.string() });
export const rubricItemSchema = z.discriminatedUnion('scale', [
  rubricItem.extend({ scale: z.literal('likert'), anchors: z.array(z.string()).length(5) }),
  rubricItem.extend({ scale: z.literal('yesNo'), question: z.string() }),
]);

export const protocolSchema = z.object({
  rubric: z.array(rubricItemSchema),
  deltaMed: z.enum(['on', 'off']),
}) satisfies z.ZodType<Protocol>;

const written = text(MAX_ANSWER_LENGTH);
const ratings = z.record(z.string().max(64), z.union([z.int().min(1).max(5), z.boolean()]));

export const responseValueSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('report'), ratings, comment: written }),
  z.object({
    kind: z.literal('events'),
    ratings,
    verdicts: z.record(
      z.string().max(8),
      z.discriminatedUnion('verdict', [
        z.object({ verdict: z.literal('accepted') }),
        z.object({ verdict: z.literal('corrected'), type: changeTypeSchema, text: written }),
        z.object({ verdict: z.literal('rejected') }),
      ]),
    ),
    added: z
      .array(
        z.object({
          type: changeTypeSchema.nullable(),
          text: written,
          source: z.enum(['reader', 'deltamed']),
        }),
      )
      .max(200),
  }),
  z.object({
    kind: z.literal('finebench'),
    answer: z
      .discriminatedUnion('type', [
        z.object({ type: z.literal('choice'), choice: written }),
        z.object({ type: z.literal('location'), side: z.enum(SIDES).nullable(), place: written }),
        z.object({ type: z.literal('number'), typed: written, unit: written.nullable() }),
        z.object({ type: z.literal('notStated') }),
      ])
      .nullable(),
  }),
  z.object({ kind: z.literal('spatialvqa'), answer: written }),
  z.object({
    kind: z.literal('curation'),
    verdict: z.enum(['accepted', 'edited', 'rejected']).nullable(),
    question: written,
    answer: written,
    reason: written,
  }),
]) satisfies z.ZodType<ResponseValue>;
