import { z } from 'zod';
import type { Attention } from '@/lib/domain/benchmarks/delta/cross-check';
import { changeTypeSchema } from './items';
import { textProvenanceSchema } from './text-jobs';
import { id, text } from './values';

const eventSchema = z.object({ type: changeTypeSchema, text: z.string() });

export const attentionSchema = z.object({
  flags: z.array(z.array(z.string())),
  unlisted: z.array(eventSchema),
}) satisfies z.ZodType<Attention>;

/** Where a reading comes from: the case's two source reports, its own difference report and events, a run, or a model's imported reports and events. */
export const readingSourceSchema = z.discriminatedUnion('from', [
  z.object({ from: z.literal('reports') }),
  z.object({ from: z.literal('reference') }),
  z.object({ from: z.literal('run'), runId: id }),
  z.object({ from: z.literal('import'), model: text(1000) }),
]);
export type ReadingSource = z.infer<typeof readingSourceSchema>;

const readingSchema = z.object({ name: z.string(), events: z.array(eventSchema) });

/** The column `content` of a cross-check. */
export const crossCheckSchema = z.object({
  format: z.literal(1),
  provenance: textProvenanceSchema,
  twoStage: readingSchema,
  direct: readingSchema,
  rows: z.array(
    z.object({
      twoStage: eventSchema.nullable(),
      direct: eventSchema.nullable(),
      flags: z.array(z.string()),
    }),
  ),
});
export type CrossCheck = z.infer<typeof crossCheckSchema>;
