import { z } from 'zod';
import type { ValidationDetail } from '@/lib/domain/benchmarks/spatialvqa/validate';
import { textProvenanceSchema } from './text-jobs';

export const validationDetailSchema = z.object({
  kind: z.literal('spatialvqa'),
  format: z.literal(1),
  isSpatial: z.boolean().nullable(),
  isRelevant: z.boolean().nullable(),
  reason: z.string(),
  by: textProvenanceSchema,
}) satisfies z.ZodType<ValidationDetail>;
