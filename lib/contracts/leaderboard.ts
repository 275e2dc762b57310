import { z } from 'zod';
import { BENCHMARK_IDS, type Judgement } from '@/lib/domain/leaderboard/tally';
import { endpoint, file, nothing } from './endpoint';
import {
  metricInfoSchema,
  optionsSchema,
  runProvenanceSchema,
  runResultSchema,
  statisticSchema,
} from './run-format';
import { id, label, text, timestamp } from './values';

export const MAX_PREDICTIONS_BYTES = 200 * 2 ** 20;
export const MOST_RATED = 500;
export const UNITS_A_PAGE = 25;
export const UNIT_FILTERS = ['all', 'missing', 'failed', 'judged'] as const;
export const UNIT_ORDERS = ['worst', 'best', 'release'] as const;

export const benchmarkIdSchema = z.enum(BENCHMARK_IDS);
const inStudy = z.object({ studyId: id });
const inRun = inStudy.extend({ runId: id });
const onBoard = inStudy.extend({ releaseId: id, benchmark: benchmarkIdSchema });

const benchmarkSchema = z.object({
  id: benchmarkIdSchema,
  unitName: z.string(),
  fileHelp: z.string(),
  hasReaders: z.boolean(),
  /** Where physicians rate a sample of a run: in the reading room, or on the page for judging answers. */
  ratedBy: z.enum(['reading', 'judging']).nullable(),
  options: z.array(
    z.object({
      key: z.string(),
      label: z.string(),
      choices: z.array(z.object({ value: z.string(), label: z.string() })),
    }),
  ),
});
export type BenchmarkInfo = z.infer<typeof benchmarkSchema>;

const runSchema = z.object({
  id,
  model: z.string(),
  benchmark: benchmarkIdSchema,
  releaseId: id,
  state: z.enum(['collecting', 'scoring', 'scored', 'failed']),
  fraction: z.number(),
  error: z.string().nullable(),
  createdAt: timestamp,
  provenance: runProvenanceSchema,
  /** While it is `scoring` again, the result from before. */
  result: runResultSchema.nullable(),
});
export type RunDetails = z.infer<typeof runSchema>;

const runRowSchema = runSchema.extend({
  provenance: runProvenanceSchema.omit({ unknownIds: true }),
  result: runResultSchema.omit({ groups: true, sums: true }).nullable(),
});
export type RunRow = z.infer<typeof runRowSchema>;

const leaderboardSchema = z.object({
  benchmarks: z.array(benchmarkSchema),
  /** The frozen ones, newest first. */
  releases: z.array(
    z.object({
      id,
      number: z.int(),
      name: z.string(),
      benchmarks: z.array(benchmarkIdSchema),
      isSynthetic: z.boolean(),
    }),
  ),
  runs: z.array(runRowSchema),
  isPi: z.boolean(),
});
export type Leaderboard = z.infer<typeof leaderboardSchema>;

const judgementSchema = z.object({
  part: z.string(),
  judge: z.string(),
  isPerson: z.boolean(),
  isBlind: z.boolean().optional(),
  value: z.number().nullable(),
  note: z.string(),
}) satisfies z.ZodType<Judgement>;

const scoredUnitSchema = z.object({
  predictionId: id,
  unitId: z.string(),
  caseId: id,
  caseNumber: z.int(),
  patient: z.string(),
  name: z.string(),
  /** Its own value of the first metric. */
  score: z.number().nullable(),
  reference: z.unknown(),
  prediction: z.unknown(),
  failure: z.string().nullable(),
  hasTrace: z.boolean(),
  detail: z.unknown(),
  judgements: z.array(judgementSchema),
});
export type ScoredUnit = z.infer<typeof scoredUnitSchema>;

const comparisonSchema = z.object({
  units: z.int(),
  patients: z.int(),
  metrics: z.array(
    metricInfoSchema.extend({
      first: z.number().nullable(),
      second: z.number().nullable(),
      /** The first less the second. */
      difference: statisticSchema,
    }),
  ),
});
export type RunComparison = z.infer<typeof comparisonSchema>;

const created = z.object({ runId: id });

export const leaderboardApi = {
  get: endpoint('GET', '/studies/{studyId}/leaderboard', inStudy, leaderboardSchema),
  exportCsv: endpoint('GET', '/studies/{studyId}/leaderboard/table.csv', onBoard, file),
  /** Replaces the rows of readers, one for each seniority, by the reads submitted so far. */
  scoreReaders: endpoint(
    'POST',
    '/studies/{studyId}/leaderboard/readers',
    onBoard.extend({ options: optionsSchema.default({}) }),
    z.object({ runIds: z.array(id) }),
  ),
  /** The body is the predictions file itself. */
  upload: endpoint(
    'POST',
    '/studies/{studyId}/runs',
    onBoard.extend({
      model: label,
      fileName: text(300).default('The file'),
      /** As a query string of its own: `parsing=authors&case=lower`. */
      options: text(1000).default(''),
      /** What becomes of the units that the file lacks. */
      missing: z.enum(['wrong', 'leftOut']).default('wrong'),
    }),
    created,
  ),
  run: endpoint('GET', '/studies/{studyId}/runs/{runId}', inRun, runSchema),
  remove: endpoint('DELETE', '/studies/{studyId}/runs/{runId}', inRun, nothing),
  /** Against its own release the run is scored again. Against another, a copy of it is. */
  scoreAgain: endpoint(
    'POST',
    '/studies/{studyId}/runs/{runId}/scoring',
    inRun.extend({ releaseId: id.optional(), options: optionsSchema.optional() }),
    created,
  ),
  /** Gives a sample of the predictions to the study's physicians, who are not told whose they are. */
  sendToRating: endpoint(
    'POST',
    '/studies/{studyId}/runs/{runId}/rating',
    inRun.extend({ size: z.int().min(1).max(MOST_RATED), seed: z.int().min(0).default(1) }),
    z.object({ added: z.int(), already: z.int() }),
  ),
  compare: endpoint(
    'GET',
    '/studies/{studyId}/runs/{runId}/comparison',
    inRun.extend({ otherId: id }),
    comparisonSchema,
  ),
  units: endpoint(
    'GET',
    '/studies/{studyId}/runs/{runId}/units',
    inRun.extend({
      show: z.enum(UNIT_FILTERS).default('all'),
      /** "Dimension: name". */
      group: text(500).optional(),
      order: z.enum(UNIT_ORDERS).default('worst'),
      page: z.coerce.number().int().min(1).max(1e6).default(1),
    }),
    z.object({ total: z.int(), units: z.array(scoredUnitSchema) }),
  ),
  /** One line of JSON a unit, with its reference, prediction, detail and judgements. */
  exportUnits: endpoint('GET', '/studies/{studyId}/runs/{runId}/units.jsonl', inRun, file),
  /** The caller's own score for a part of a unit. Null takes it back. */
  judge: endpoint(
    'PUT',
    '/studies/{studyId}/runs/{runId}/units/{predictionId}/judgement',
    inRun.extend({
      predictionId: id,
      part: text(200).default(''),
      value: z.number().min(0).max(1).nullable(),
      note: text(2000).default(''),
    }),
    nothing,
  ),
};
