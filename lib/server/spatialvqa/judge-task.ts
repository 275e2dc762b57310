import { z } from 'zod';
import {
  BUILT_IN_JUDGE_VERSION,
  judgeBuiltIn,
  type Answered,
  type Ruling,
} from '@/lib/domain/benchmarks/spatialvqa/judge/built-in-judge';
import { askRuling, PROMPT_VERSIONS } from '@/lib/domain/benchmarks/spatialvqa/prompts';
import { BUILT_IN_JUDGE, NO_VOTE } from '@/lib/domain/benchmarks/spatialvqa/scoring/jury';
import type { TextProvenance } from '@/lib/domain/text-provenance';
import { requireRunManager } from '../leaderboard/permission';
import { putJudgements, scoreRun } from '../leaderboard/run-store';
import type { TextTask } from '../text/text-task';
import { answersOf, requireComplete, requireSpatialRun } from './run-answers';

const judgeOf = ({ endpoint, model, version }: TextProvenance): string =>
  model === null ? BUILT_IN_JUDGE : `${endpoint} (${model}, prompt ${version})`;

/** Seats an engine on the jury of the run that is the job's subject. A second job gives the votes that are missing. */
export const judgeTask: TextTask<object, Answered, Ruling> = {
  name: 'spatialvqa-judge',
  options: z.object({}),
  async authorise(db, actor, { studyId, subject }) {
    await requireRunManager(db, actor, studyId);
    requireComplete(await requireSpatialRun(db, studyId, subject));
  },
  units: (db, { subject, provenance }) => db.$queryRaw`
    SELECT p.id AS key, p."caseId" FROM "Prediction" p
    WHERE p."runId" = ${subject} AND NOT EXISTS (
      SELECT FROM "Judgement" j
      WHERE j."predictionId" = p.id AND j.judge = ${judgeOf(provenance)} AND NOT j."isPerson" AND j.note <> ${NO_VOTE})
    ORDER BY p.position`,
  load: ({ prisma }, { subject }, units) =>
    answersOf(
      prisma,
      subject,
      'id',
      units.map(({ key }) => key),
    ),
  builtIn: {
    version: BUILT_IN_JUDGE_VERSION,
    run: (answered, { lexicon }) => judgeBuiltIn(answered, lexicon),
  },
  model: { promptVersion: PROMPT_VERSIONS.judge, run: (answered, model) => askRuling(answered, model.ask) },
  // The jury must be of one size for every answer, also where a call fails or the job is stopped.
  async begin(tx, { subject, provenance }) {
    await tx.$executeRaw`
      INSERT INTO "Judgement" ("predictionId", part, judge, "isPerson", value, note, "updatedAt")
      SELECT id, '', ${judgeOf(provenance)}, false, NULL, ${NO_VOTE}, now() FROM "Prediction" WHERE "runId" = ${subject}
      ON CONFLICT DO NOTHING`;
  },
  async store(tx, { subject, provenance }, results) {
    const judge = judgeOf(provenance);
    const seated = await tx.judgement.findMany({
      where: { predictionId: { in: results.map(({ unit }) => unit.key) }, judge, isPerson: false },
      select: { predictionId: true },
    });
    // A judge that was taken off the jury meanwhile stays off.
    const open = new Set(seated.map(({ predictionId }) => predictionId));
    const votes = results
      .filter(({ unit }) => open.has(unit.key))
      .map(({ unit, output: { isCorrect, reason } }) => ({
        predictionId: unit.key,
        part: '',
        judge,
        isPerson: false,
        value: isCorrect === null ? null : Number(isCorrect),
        note: reason,
      }));
    await putJudgements(tx, subject, votes);
  },
  finish: (app, { subject }) => scoreRun(app, subject),
};
