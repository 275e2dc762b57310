import { z } from 'zod';
import {
  BUILT_IN_JUDGE_VERSION,
  judgeBuiltIn,
  type Answered,
  type Ruling,
} from '@/lib/domain/benchmarks/spatialvqa/judge/built-in-judge';
import { askRuling, PROMPT_VERSIONS } from '@/lib/domain/benchmarks/spatialvqa/prompts';
import { BUILT_IN_JUDGE, NO_VOTE, PENDING } from '@/lib/domain/benchmarks/spatialvqa/scoring/jury';
import type { TextProvenance } from '@/lib/domain/text-provenance';
import type { Transaction } from '../db/transaction';
import { requireRunManager } from '../leaderboard/permission';
import { putJudgements, scoreRun } from '../leaderboard/run-store';
import type { TextTask } from '../text/text-task';
import { answersOf, requireComplete, requireSpatialRun } from './run-answers';

const judgeOf = ({ endpoint, model, version }: TextProvenance): string =>
  model === null ? BUILT_IN_JUDGE : `${endpoint} (${model}, prompt ${version})`;

const isSeated = async (db: Transaction, runId: string, judge: string): Promise<boolean> =>
  (await db.judgement.findFirst({ where: { prediction: { runId }, judge, isPerson: false, part: '' } })) !==
  null;

/**
 * A missing vote counts as wrong, so a trial or a broken endpoint would sink the jury. An engine joins it only once
 * it has been asked about every answer, and most of its calls have succeeded.
 */
async function seatIfComplete(tx: Transaction, runId: string, judge: string, jobId: string): Promise<void> {
  const unvoted = await tx.prediction.findMany({
    where: { runId, judgements: { none: { judge, isPerson: false } } },
    select: { id: true },
  });
  const failed = new Set(
    (await tx.textUnit.findMany({ where: { jobId, state: 'failed' } })).map(({ key }) => key),
  );
  const answers = await tx.prediction.count({ where: { runId } });
  if (unvoted.some(({ id }) => !failed.has(id)) || 2 * unvoted.length >= answers) return;
  await tx.judgement.updateMany({
    where: { prediction: { runId }, judge, isPerson: false, part: PENDING },
    data: { part: '' },
  });
  const nulls = unvoted.map(({ id }) => ({
    predictionId: id,
    part: '',
    judge,
    isPerson: false,
    value: null,
    note: NO_VOTE,
  }));
  await putJudgements(tx, runId, nulls);
}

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
  async store(tx, { subject: runId, provenance }, results) {
    const judge = judgeOf(provenance);
    const part = (await isSeated(tx, runId, judge)) ? '' : PENDING;
    const votes = results.map(({ unit, output: { isCorrect, reason } }) => ({
      predictionId: unit.key,
      part,
      judge,
      isPerson: false,
      value: isCorrect === null ? null : Number(isCorrect),
      note: reason,
    }));
    await putJudgements(tx, runId, votes);
  },
  async finish(app, { id, subject: runId, provenance }) {
    await app.prisma.$transaction((tx) => seatIfComplete(tx, runId, judgeOf(provenance), id));
    await scoreRun(app, runId);
  },
};
