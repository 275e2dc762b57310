import { z } from 'zod';
import { CHANGE_TYPES } from '@/lib/domain/benchmarks/delta/change-event';
import { FINEBENCH_ANSWER_TYPES } from '@/lib/domain/benchmarks/finebench/question';
import { SPATIAL_CATEGORIES } from '@/lib/domain/benchmarks/spatialvqa/question';
import type { ItemContent, ItemDetail } from '@/lib/domain/study/item';
import { eventsTraceSchema, reportTraceSchema } from './delta-trace';
import { fineBenchDetailSchema } from './finebench-format';
import { timepointSchema } from './imaging';
import { validationDetailSchema } from './spatialvqa-detail';
import { tumorDetailSchema, tumorQuestionSchema } from './tumorvqa-item';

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
  tumorQuestionSchema.extend({ kind: z.literal('tumorvqa'), timepoint: timepointSchema }),
]) satisfies z.ZodType<ItemContent>;

export const itemDetailSchema = z.discriminatedUnion('kind', [
  reportTraceSchema,
  eventsTraceSchema,
  fineBenchDetailSchema,
  tumorDetailSchema,
  validationDetailSchema,
]) satisfies z.ZodType<ItemDetail>;
