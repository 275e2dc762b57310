import { z } from 'zod';
import type { FineBenchDetail } from '@/lib/domain/benchmarks/finebench/detail';
import type { Observation } from '@/lib/domain/benchmarks/finebench/observation';
import { FINEBENCH_ANSWER_TYPES } from '@/lib/domain/benchmarks/finebench/question';
import type { FineSchema } from '@/lib/domain/benchmarks/finebench/schema';
import { text } from './values';

const span = z.object({ section: z.enum(['findings', 'impression']), start: z.int(), end: z.int() });

export const fineBenchDetailSchema = z.object({
  kind: z.literal('finebench'),
  format: z.literal(1),
  schemaVersion: z.int(),
  spans: z.array(span),
}) satisfies z.ZodType<FineBenchDetail>;

export const observationsSchema = z.array(
  z.object({
    finding: z.string(),
    isPresent: z.boolean(),
    isHedged: z.boolean(),
    isPlural: z.boolean(),
    span: span.nullable(),
    context: span.nullable(),
    facts: z.array(z.object({ attribute: z.string(), value: z.string(), span: span.nullable() })),
  }),
) satisfies z.ZodType<Observation[]>;

export const schemaName = text(400).trim().toLowerCase().min(1, 'must not be empty');
export const schemaComment = text(1000).trim();

export const fineSchemaSchema = z.object({
  findings: z.array(
    z.object({
      name: z.string().min(1),
      attributes: z.array(
        z.object({
          name: z.string().min(1),
          type: z.enum(FINEBENCH_ANSWER_TYPES),
          from: z.array(z.string()),
          values: z.array(z.string()),
          unit: z.string().nullable(),
          comment: z.string(),
        }),
      ),
      comment: z.string(),
    }),
  ),
}) satisfies z.ZodType<FineSchema>;

export const SCHEMA_FILE = { format: 'deltaread-finebench-schema', formatVersion: 1 } as const;

/** As it is stored and downloaded. */
export const schemaFileSchema = z.object({
  format: z.literal(SCHEMA_FILE.format),
  formatVersion: z.literal(
    SCHEMA_FILE.formatVersion,
    `this DeltaRead reads version ${SCHEMA_FILE.formatVersion}`,
  ),
  ...fineSchemaSchema.shape,
});
