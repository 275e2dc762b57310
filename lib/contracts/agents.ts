import { z } from 'zod';
import { SETUP_NAMES } from '@/lib/domain/agents/setups';
import type { Trace } from '@/lib/domain/agents/trace';
import { TUMOR_FORMS } from '@/lib/domain/benchmarks/tumorvqa/question';
import { AGENT_MODES } from '@/lib/domain/benchmarks/tumorvqa/tools/definitions';
import { endpoint, file, nothing } from './endpoint';
import { timepointSchema } from './imaging';
import { statisticSchema } from './run-format';
import { id, label, timestamp } from './values';

export const AGENT_TASK = 'tumorvqa-agent';
export const MOST_STEPS = 20;
export const MOST_FRAMES = 85;
export const MOST_NOISE_PERCENT = 50;
export const MOST_TOKEN_DAYS = 365;

const noisePercent = z.int().min(0).max(MOST_NOISE_PERCENT).default(0);
/** Of the noise, and of the sample where only some questions are asked. */
const seed = z
  .int()
  .min(0)
  .max(2 ** 31 - 1)
  .default(1);

export const agentOptionsSchema = z.object({
  setup: z.enum(SETUP_NAMES).default('oracle'),
  form: z.enum(TUMOR_FORMS).default('choice'),
  calling: z.enum(['functions', 'text']).default('functions'),
  maxSteps: z.int().min(2).max(MOST_STEPS).default(8),
  frames: z.int().min(2).max(MOST_FRAMES).default(16),
  noisePercent,
  seed,
});
export type AgentOptions = z.infer<typeof agentOptionsSchema>;

const callSchema = z.object({
  step: z.number(),
  thought: z.string().optional(),
  tool: z.string(),
  arguments: z.record(z.string(), z.unknown()),
  result: z.record(z.string(), z.json()),
});

/** The field `trace` of a stored prediction, whose format it shares. */
export const traceSchema = z.object({
  tools: z.array(z.string()).nullable(),
  steps: z.array(
    z.union([
      callSchema,
      z.object({ step: z.number(), final_answer: z.string() }),
      z.object({ step: z.number(), error: z.string() }),
    ]),
  ),
}) satisfies z.ZodType<Trace>;

const point = z.tuple([z.number(), z.number(), z.number()]);
const shownCallSchema = callSchema.extend({
  spot: z
    .object({ timepoint: timepointSchema, pointMm: point, endsMm: z.tuple([point, point]).optional() })
    .nullable(),
});
export type ShownCall = z.infer<typeof shownCallSchema>;

const shownTraceSchema = z.object({
  model: z.string(),
  caseId: id,
  patient: z.string(),
  question: z.string(),
  answer: z.string().nullable(),
  score: z.number().nullable(),
  calls: z.array(shownCallSchema),
  /** How it ended: with an answer, or why not. */
  reply: z.string().nullable(),
  error: z.string().nullable(),
  expectedTools: z.array(z.string()),
  /** Null for an imported question. */
  reference: z.object({ calls: z.array(shownCallSchema), reasoning: z.string() }).nullable(),
  review: z.object({
    repeats: z.array(z.int().nullable()),
    madeAs: z.array(z.int().nullable()),
    skippedKnowledge: z.boolean(),
    toolJaccard: z.number().nullable(),
    callRecall: z.number().nullable(),
    sequenceMatch: z.number().nullable(),
  }),
  previousId: id.nullable(),
  nextId: id.nullable(),
});
export type ShownTrace = z.infer<typeof shownTraceSchema>;

const traceSummarySchema = z.object({
  traces: z.int(),
  figures: z.array(
    z.object({
      key: z.string(),
      label: z.string(),
      statistic: statisticSchema,
      /** For a fault, the first predictions that have it. */
      examples: z.array(z.object({ predictionId: id, name: z.string() })),
    }),
  ),
});
export type TraceSummary = z.infer<typeof traceSummarySchema>;

const tokenSchema = z.object({
  id,
  name: z.string(),
  releaseId: id,
  mode: z.enum(AGENT_MODES),
  noisePercent: z.int(),
  calls: z.int(),
  expiresAt: timestamp,
  lastUsedAt: timestamp.nullable(),
});

const inStudy = z.object({ studyId: id });
const inRun = inStudy.extend({ runId: id });

export const agentsApi = {
  traces: endpoint('GET', '/studies/{studyId}/runs/{runId}/traces', inRun, traceSummarySchema),
  trace: endpoint(
    'GET',
    '/studies/{studyId}/runs/{runId}/traces/{predictionId}',
    inRun.extend({ predictionId: id }),
    shownTraceSchema,
  ),
  /** Those that have neither expired nor been revoked. */
  tokens: endpoint(
    'GET',
    '/studies/{studyId}/agent-tokens',
    inStudy,
    z.object({ tokens: z.array(tokenSchema) }),
  ),
  /** The only time that the token is shown. */
  createToken: endpoint(
    'POST',
    '/studies/{studyId}/agent-tokens',
    inStudy.extend({
      releaseId: id,
      name: label,
      mode: z.enum(AGENT_MODES),
      noisePercent,
      seed,
      days: z.int().min(1).max(MOST_TOKEN_DAYS).default(30),
    }),
    z.object({ id, token: z.string() }),
  ),
  revokeToken: endpoint(
    'DELETE',
    '/studies/{studyId}/agent-tokens/{tokenId}',
    inStudy.extend({ tokenId: id }),
    nothing,
  ),
  /** The Model Context Protocol over HTTP, without sessions. The body is one JSON-RPC message. */
  mcp: endpoint('POST', '/mcp', z.looseObject({}), file),
};
