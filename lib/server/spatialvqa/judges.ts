import { Readable } from 'node:stream';
import { ApiError } from '@/lib/contracts/api-error';
import { MAX_PREDICTIONS_BYTES } from '@/lib/contracts/leaderboard';
import { spatialApi, type JudgeSummary } from '@/lib/contracts/spatialvqa';
import { agreement } from '@/lib/domain/agreement/agreement';
import { undefinedBecause } from '@/lib/domain/agreement/statistic';
import { BUILT_IN_JUDGE, physiciansVote, voteOf } from '@/lib/domain/benchmarks/spatialvqa/scoring/jury';
import type { Judgement } from '@/lib/domain/leaderboard/tally';
import { audit } from '../audit';
import { download } from '../download';
import { bodyOf } from '../http/body';
import { requireRunManager, requireRunViewer } from '../leaderboard/permission';
import { inParts } from '../leaderboard/release-units';
import { putJudgements, scoreRun } from '../leaderboard/run-store';
import { allPages } from '../leaderboard/run-units';
import { defineUseCase } from '../use-case';
import { requireComplete, requireSpatialRun } from './run-answers';

interface Reviewed {
  id: string;
  patient: string;
  builtIn: boolean | null;
  judgements: Judgement[];
}

function againstPhysicians(
  reviewed: Reviewed[],
  voteOn: (unit: Reviewed) => boolean | null,
): Pick<JudgeSummary, 'agreement' | 'kappa'> {
  const rows = reviewed.flatMap((unit) => {
    const votes = { physicians: physiciansVote(unit.judgements), judge: voteOn(unit) };
    if (votes.physicians === null || votes.judge === null) return [];
    return Object.entries(votes).map(([rater, vote]) => ({
      unit: unit.id,
      cluster: unit.patient,
      rater,
      value: String(vote),
    }));
  });
  const none = undefinedBecause('No answer has both its vote and a physician’s blind one.');
  const found =
    rows.length > 0
      ? agreement(rows, { scale: 'nominal', categories: ['false', 'true'] }, [
          'percentAgreement',
          'cohenKappa',
        ])
      : {};
  return { agreement: found.percentAgreement ?? none, kappa: found.cohenKappa ?? none };
}

export const listJudges = defineUseCase(spatialApi.judges, async ({ prisma }, actor, { studyId, runId }) => {
  await requireRunViewer(prisma, actor, studyId);
  await requireSpatialRun(prisma, studyId, runId);
  const counts = await prisma.$queryRaw<Omit<JudgeSummary, 'agreement' | 'kappa'>[]>`
    WITH votes AS (
      SELECT j.judge, j.value >= 0.5 AS vote, j.part = '' AS seated
      FROM "Prediction" p JOIN "Judgement" j ON j."predictionId" = p.id WHERE p."runId" = ${runId} AND NOT j."isPerson"
    )
    SELECT judge AS name, seated AS "isOnJury", count(*) FILTER (WHERE vote)::int AS right,
      count(*) FILTER (WHERE NOT vote)::int AS wrong, count(*) FILTER (WHERE vote IS NULL)::int AS undecided
    FROM (
      SELECT * FROM votes UNION ALL
      SELECT ${BUILT_IN_JUDGE}, (detail #>> '{value,builtIn,isCorrect}')::boolean, false FROM "Prediction"
      WHERE "runId" = ${runId} AND NOT EXISTS (SELECT FROM votes WHERE judge = ${BUILT_IN_JUDGE})) each_vote
    GROUP BY judge, seated ORDER BY seated DESC, judge`;
  // An open ruling is made with the judges' votes in view, so it says nothing of their agreement.
  const reviewed = await prisma.$queryRaw<Reviewed[]>`
    SELECT p.id, p.unit ->> 'patient' AS patient, (p.detail #>> '{value,builtIn,isCorrect}')::boolean AS "builtIn",
      jsonb_agg(jsonb_build_object('judge', j.judge, 'part', j.part, 'isPerson', j."isPerson",
        'isBlind', j."isBlind", 'value', j.value)) AS judgements
    FROM "Prediction" p JOIN "Judgement" j ON j."predictionId" = p.id WHERE p."runId" = ${runId}
      AND (j."isBlind" OR NOT j."isPerson")
    GROUP BY p.id HAVING bool_or(j."isPerson" AND j.value IS NOT NULL)`;
  const judges = counts.map((judge) => ({
    ...judge,
    ...againstPhysicians(reviewed, ({ builtIn, judgements }) => {
      const own = judgements.find((each) => !each.isPerson && each.judge === judge.name);
      return own ? voteOf(own) : judge.name === BUILT_IN_JUDGE ? builtIn : null;
    }),
  }));
  return { judges, judgedByPhysicians: reviewed.length };
});

export const addJudge = defineUseCase(spatialApi.addJudge, async (app, actor, input, { request }) => {
  const { studyId, runId, judge, fileName: name } = input;
  await requireRunManager(app.prisma, actor, studyId);
  requireComplete(await requireSpatialRun(app.prisma, studyId, runId));
  if (judge === BUILT_IN_JUDGE)
    throw new ApiError('invalid', 'That is the built-in judge’s name. Choose another.');
  const bytes = await bodyOf(request, name, MAX_PREDICTIONS_BYTES);
  const pages = await allPages(app.prisma, runId);
  const { votes, joined, unused } = await app.runTask(
    'joinJudgeFile',
    { bytes, name, pages },
    { signal: request.signal },
  );
  await app.prisma.$transaction(async (tx) => {
    await tx.judgement.deleteMany({ where: { prediction: { runId }, judge, isPerson: false } });
    for (const part of inParts(votes))
      await putJudgements(
        tx,
        runId,
        part.map((vote) => ({ ...vote, part: '', judge, isPerson: false })),
      );
    await audit(tx, actor, { action: 'run.addJudge', subjectId: runId, studyId, detail: { joined, unused } });
  });
  await scoreRun(app, runId);
  return { joined, unused, missing: votes.length - joined };
});

export const removeJudge = defineUseCase(
  spatialApi.removeJudge,
  async (app, actor, { studyId, runId, judge }) => {
    const wasJudge = await app.prisma.$transaction(async (tx) => {
      await requireRunManager(tx, actor, studyId);
      requireComplete(await requireSpatialRun(tx, studyId, runId));
      const { count } = await tx.judgement.deleteMany({
        where: { prediction: { runId }, judge, isPerson: false },
      });
      if (count > 0) await audit(tx, actor, { action: 'run.removeJudge', subjectId: runId, studyId });
      return count > 0;
    });
    if (wasJudge) await scoreRun(app, runId);
    return {};
  },
);

export const exportRunFiles = defineUseCase(
  spatialApi.exportFiles,
  async (app, actor, { studyId, runId }, { request }) => {
    await requireRunViewer(app.prisma, actor, studyId);
    const { model } = await requireSpatialRun(app.prisma, studyId, runId);
    await audit(app.prisma, actor, { action: 'run.export', subjectId: runId, studyId });
    const zip = await app.runTask(
      'writeRunFiles',
      { model, pages: await allPages(app.prisma, runId) },
      { signal: request.signal },
    );
    return download(Readable.from([Buffer.from(zip)]), `${model}-spatialvqa.zip`, 'application/zip');
  },
);
