import { z } from 'zod';
import type { Statistic } from '@/lib/domain/agreement/statistic';

/** Of everything that a leaderboard's run stores as JSON. */
export const RUN_FORMAT = 1;
const format = z.literal(RUN_FORMAT);

export const statisticSchema = z.union([
  z.object({
    estimate: z.number(),
    ci: z.tuple([z.number(), z.number()]).nullable(),
    n: z.number(),
    note: z.string().optional(),
  }),
  z.object({ estimate: z.null(), reason: z.string() }),
]) satisfies z.ZodType<Statistic>;
const statisticsSchema = z.record(z.string(), statisticSchema);

export const optionsSchema = z.record(z.string(), z.string());

export const runProvenanceSchema = z.object({
  format,
  source: z.enum(['upload', 'job', 'readers']),
  /** Where its predictions came from, in a sentence. */
  description: z.string(),
  /** Whatever else its maker records, such as the engine, the model and the prompt's version. */
  facts: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()])),
  options: optionsSchema,
  /** A run can cover only some of them. */
  unitsInRelease: z.int(),
  unknown: z.int(),
  /** The first of them. */
  unknownIds: z.array(z.string()),
  notes: z.array(z.string()),
});
export type RunProvenance = z.infer<typeof runProvenanceSchema>;

export const metricInfoSchema = z.object({
  key: z.string(),
  label: z.string(),
  range: z.tuple([z.number(), z.number()]).nullable(),
  lowerIsBetter: z.boolean(),
  isMinor: z.boolean(),
});
export type MetricInfo = z.infer<typeof metricInfoSchema>;

export const runResultSchema = z.object({
  format,
  /** The run's edition that was measured. */
  edition: z.int(),
  /** And its revision that was counted. */
  revision: z.int().optional(),
  /** The scorer's version, and the lexicon and encoders that it used. */
  scoredWith: z.array(z.string()),
  notes: z.array(z.string()),
  metrics: z.array(metricInfoSchema),
  statistics: statisticsSchema,
  groups: z.array(
    z.object({ dimension: z.string(), name: z.string(), n: z.int(), statistics: statisticsSchema }),
  ),
  sums: z.record(z.string(), z.number()),
  counts: z.object({
    predictions: z.int(),
    patients: z.int(),
    missing: z.int(),
    failed: z.int(),
    /** Predictions that a person has judged. */
    judged: z.int(),
  }),
});
export type RunResult = z.infer<typeof runResultSchema>;

export const storedUnitSchema = z.object({
  format,
  name: z.string(),
  /** The pseudonym. */
  patient: z.string(),
  reference: z.unknown(),
});
export type StoredUnit = z.infer<typeof storedUnitSchema>;

export const storedPredictionSchema = z.object({
  format,
  /** In the benchmark's own shape. Null where there is none. */
  value: z.unknown(),
  /** Why the call that was to make it failed. */
  failure: z.string().optional(),
  /** An agent's steps. */
  trace: z.unknown().optional(),
});
export type StoredPrediction = z.infer<typeof storedPredictionSchema>;
