import { ApiError } from '@/lib/contracts/api-error';
import { judgingApi, type ToJudge } from '@/lib/contracts/judging';
import { storedPredictionSchema, storedUnitSchema } from '@/lib/contracts/run-format';
import { judgesBlind } from '@/lib/domain/leaderboard/tally';
import { audit } from '../audit';
import type { Actor } from '../auth/actor';
import { requireReadsLocked, requireStudy, requireUser } from '../auth/permissions';
import type { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { defineUseCase } from '../use-case';
import { benchmarkOf } from './benchmarks';
import { putJudgements, scoreRun } from './run-store';

interface Judge {
  studyId: string;
  userId: string;
}

async function requireJudge(db: Transaction, actor: Actor, studyId: string): Promise<Judge> {
  const { roles } = await requireStudy(db, actor, studyId);
  if (!judgesBlind(roles))
    throw new ApiError(
      'forbidden',
      'Only a physician who cannot see the leaderboard can judge answers blind.',
    );
  return { studyId, userId: requireUser(actor).id };
}

/** Nobody judges an answer of their own. */
const sampledFor = ({ studyId, userId }: Judge): Prisma.PredictionWhereInput => ({
  isSampled: true,
  readerId: { not: userId },
  run: { studyId },
});

async function progressOf(db: Transaction, judge: Judge): Promise<{ left: number; done: number }> {
  const where = sampledFor(judge);
  const done = await db.prediction.count({
    where: { ...where, judgements: { some: { judge: judge.userId, isBlind: true } } },
  });
  return { done, left: (await db.prediction.count({ where })) - done };
}

/** The runs are mixed, in an order of each judge's own. */
async function nextFor(db: Transaction, { studyId, userId }: Judge): Promise<string | undefined> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT p.id FROM "Run" r JOIN "Prediction" p ON p."runId" = r.id AND p."isSampled"
    WHERE r."studyId" = ${studyId} AND p."readerId" <> ${userId}
      AND NOT EXISTS (SELECT FROM "Judgement" WHERE "predictionId" = p.id AND judge = ${userId} AND "isBlind")
    ORDER BY md5(p.id || ${userId}) LIMIT 1`;
  return rows.at(0)?.id;
}

async function shownTo(
  db: Transaction,
  judge: Judge,
  id: string,
): Promise<ToJudge & { runId: string; values: Record<string, number> }> {
  const row = await db.prediction.findFirst({
    where: { id, ...sampledFor(judge) },
    include: {
      run: { select: { benchmark: true } },
      judgements: { where: { judge: judge.userId, isBlind: true } },
    },
  });
  const prediction = row && storedPredictionSchema.parse(row.content).value;
  const shown =
    row &&
    prediction !== null &&
    benchmarkOf(row.run.benchmark).toJudge?.(storedUnitSchema.parse(row.unit).reference, prediction);
  if (!row || !shown)
    throw new ApiError('conflict', 'This answer is no longer to be judged. Reload the page.');
  const values = Object.fromEntries(
    row.judgements.flatMap(({ part, value }) => (value === null ? [] : [[part, value]])),
  );
  return { ...shown, runId: row.runId, values };
}

export const getJudgingProgress = defineUseCase(judgingApi.progress, async ({ prisma }, actor, { studyId }) =>
  progressOf(prisma, await requireJudge(prisma, actor, studyId)),
);

export const getNextToJudge = defineUseCase(
  judgingApi.next,
  async ({ prisma }, actor, { studyId, predictionId: named }) => {
    const judge = await requireJudge(prisma, actor, studyId);
    const predictionId = named ?? (await nextFor(prisma, judge));
    const next =
      predictionId === undefined ? null : { predictionId, ...(await shownTo(prisma, judge, predictionId)) };
    if (next) await requireReadsLocked(prisma, actor, studyId, 'answers');
    return { ...(await progressOf(prisma, judge)), next };
  },
);

export const saveJudgements = defineUseCase(
  judgingApi.save,
  async (app, actor, { studyId, predictionId, values }) => {
    const run = await app.prisma.$transaction(async (tx) => {
      const judge = await requireJudge(tx, actor, studyId);
      const { runId, parts, choices } = await shownTo(tx, judge, predictionId);
      await requireReadsLocked(tx, actor, studyId, 'answers');
      if (!parts.every(({ part }) => choices.some(({ value }) => value === values[part])))
        throw new ApiError('invalid', 'Give each answer one of the scores that are offered.');
      const own = { predictionId, judge: judge.userId, isPerson: true, isBlind: true, note: '' };
      await putJudgements(
        tx,
        runId,
        parts.map(({ part }) => ({ ...own, part, value: values[part] })),
      );
      await audit(tx, actor, {
        action: 'run.judgeBlind',
        subjectId: predictionId,
        studyId,
        detail: { runId },
      });
      return tx.run.findUniqueOrThrow({ where: { id: runId }, select: { id: true, state: true } });
    });
    if (run.state !== 'collecting') await scoreRun(app, run.id);
    return {};
  },
);
