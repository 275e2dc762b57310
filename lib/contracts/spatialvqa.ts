import { z } from 'zod';
import { endpoint, file, nothing } from './endpoint';
import { statisticSchema } from './run-format';
import { id, label, text } from './values';

const inStudy = z.object({ studyId: id });
const inRun = inStudy.extend({ runId: id });
const judgeName = text(500);

const overviewSchema = z.object({
  reportsWithoutQuestions: z.int(),
  questions: z.int(),
  validated: z.int(),
  notSpatial: z.int(),
  notRelevant: z.int(),
  failed: z.int(),
  /** They failed validation, and nobody has yet accepted or rejected them. */
  failedAndOpen: z.int(),
  curated: z.int(),
  rejected: z.int(),
  /** Of the questions that are not rejected. */
  categories: z.array(z.object({ name: z.string(), questions: z.int() })),
});
export type SpatialOverview = z.infer<typeof overviewSchema>;

const judgeSchema = z.object({
  name: z.string(),
  /** False for the built-in judge until it is added, and for an engine that has not seen every answer. */
  isOnJury: z.boolean(),
  right: z.int(),
  wrong: z.int(),
  /** Abstentions, and missing votes. */
  undecided: z.int(),
  /** With the majority of the physicians' blind votes, on the answers that both decided. */
  agreement: statisticSchema,
  kappa: statisticSchema,
});
export type JudgeSummary = z.infer<typeof judgeSchema>;

const JUDGES = '/studies/{studyId}/runs/{runId}/judges';

export const spatialApi = {
  overview: endpoint('GET', '/studies/{studyId}/spatialvqa', inStudy, overviewSchema),
  judges: endpoint(
    'GET',
    JUDGES,
    inRun,
    z.object({ judges: z.array(judgeSchema), judgedByPhysicians: z.int() }),
  ),
  /** The body is the judge's file itself. It replaces the votes of a judge of that name. */
  addJudge: endpoint(
    'POST',
    JUDGES,
    inRun.extend({ judge: label, fileName: text(300).default('The file') }),
    z.object({ joined: z.int(), missing: z.int(), unused: z.int() }),
  ),
  removeJudge: endpoint('DELETE', JUDGES, inRun.extend({ judge: judgeName }), nothing),
  /** A zip of the predictions, each judge's votes and the jury's matrix, in the authors' formats. */
  exportFiles: endpoint('GET', '/studies/{studyId}/runs/{runId}/spatialvqa.zip', inRun, file),
};
