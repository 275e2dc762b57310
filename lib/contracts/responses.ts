import { z } from 'zod';
import { MAX_SECTION_LENGTH } from '@/lib/domain/benchmarks/delta/report-edit';
import { SIDES } from '@/lib/domain/benchmarks/finebench/answer';
import { TUMOR_FORMS } from '@/lib/domain/benchmarks/tumorvqa/question';
import { VERDICTS } from '@/lib/domain/curation/verdict';
import { REJECTION_REASONS, type ResponseValue } from '@/lib/domain/study/response';
import { evidenceSchema } from './evidence';
import { changeTypeSchema } from './items';
import { MAX_ANSWER_LENGTH, text } from './values';

const written = text(MAX_ANSWER_LENGTH);
const section = text(MAX_SECTION_LENGTH);
export const MAX_ATTACHED_EVIDENCE = 50;
const evidence = z.array(evidenceSchema).max(MAX_ATTACHED_EVIDENCE);
const ratings = z.record(z.string().max(64), z.union([z.int().min(1).max(5), z.boolean()]));

export const responseValueSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('report'),
    ratings,
    comment: written,
    edited: z.object({ findings: section, impression: section }).optional(),
  }),
  z.object({
    kind: z.literal('events'),
    ratings,
    verdicts: z.record(
      z.string().max(8),
      z.discriminatedUnion('verdict', [
        z.object({ verdict: z.literal('accepted') }),
        z.object({ verdict: z.literal('corrected'), type: changeTypeSchema, text: written }),
        z.object({ verdict: z.literal('rejected'), reason: z.enum(REJECTION_REASONS).optional() }),
      ]),
    ),
    added: z
      .array(
        z.object({
          type: changeTypeSchema.nullable(),
          text: written,
          source: z.enum(['reader', 'deltamed']),
          evidence: evidence.optional(),
        }),
      )
      .max(200),
    evidence: z.record(z.string().max(8), evidence).optional(),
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
    evidence: evidence.optional(),
  }),
  z.object({ kind: z.literal('spatialvqa'), answer: written, evidence: evidence.optional() }),
  z.object({
    kind: z.literal('tumorvqa'),
    form: z.enum(TUMOR_FORMS),
    answer: written,
    evidence: evidence.optional(),
  }),
  z.object({
    kind: z.literal('curation'),
    verdict: z.enum(VERDICTS).nullable(),
    question: written,
    answer: written,
    reason: written,
    bulk: z.boolean().optional(),
  }),
]) satisfies z.ZodType<ResponseValue>;
