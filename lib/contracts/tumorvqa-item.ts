import { z } from 'zod';
import { SCAN_FIELDS, type TumorDetail, type TumorQuestion } from '@/lib/domain/benchmarks/tumorvqa/question';
import { ANSWER_TYPES, LEVELS } from '@/lib/domain/benchmarks/tumorvqa/subtypes';
import { TOOL_NAMES, type ToolStep } from '@/lib/domain/benchmarks/tumorvqa/tools/trace';
import { timepointSchema } from './imaging';

export const tumorQuestionSchema = z.object({
  question: z.string(),
  subtype: z.string(),
  level: z.enum(LEVELS),
  answerType: z.enum(ANSWER_TYPES),
  unit: z.string().nullable(),
  options: z.array(z.string()),
  choiceStem: z.string().optional(),
}) satisfies z.ZodType<TumorQuestion>;

export const toolStepSchema = z.object({
  step: z.int(),
  tool: z.enum(TOOL_NAMES),
  arguments: z.record(z.string(), z.string()),
  result: z.record(z.string(), z.json()),
}) satisfies z.ZodType<ToolStep>;

const pointSchema = z.tuple([z.number(), z.number(), z.number()]);

export const derivationSchema = z.object({
  subject: z.string(),
  reasoning: z.string(),
  trace: z.array(toolStepSchema),
  evidence: z.array(
    z.object({
      label: z.string(),
      timepoint: timepointSchema,
      pointMm: pointSchema,
      endsMm: z.tuple([pointSchema, pointSchema]).optional(),
    }),
  ),
  labels: z.array(z.string()),
  thresholds: z.array(z.string()),
});

export const tumorDetailSchema = z.object({
  kind: z.literal('tumorvqa'),
  format: z.literal(1),
  qid: z.string(),
  key: z.object({ letters: z.array(z.string()), answer: z.string().nullable() }),
  organs: z.array(z.string()),
  lesion: z.string().nullable(),
  requiresTools: z.array(z.string()),
  scan: z.partialRecord(z.enum(SCAN_FIELDS), z.string()),
  derivation: derivationSchema.nullable(),
}) satisfies z.ZodType<TumorDetail>;
