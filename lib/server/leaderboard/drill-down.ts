import { Readable } from 'node:stream';
import { ApiError } from '@/lib/contracts/api-error';
import { leaderboardApi, UNITS_A_PAGE } from '@/lib/contracts/leaderboard';
import { RUN_FORMAT, storedPredictionSchema, storedUnitSchema } from '@/lib/contracts/run-format';
import { audit } from '../audit';
import { requireUser } from '../auth/permissions';
import { Prisma } from '../db/generated/client';
import { download } from '../download';
import { defineUseCase } from '../use-case';
import { requireRunViewer } from './permission';
import { putJudgements, requireRun, scoreRun } from './run-store';
import { runPages, unitsIn } from './run-units';

const HAS_FAILED = { content: { path: ['failure'], string_starts_with: '' } };
const FILTERS = {
  all: {},
  missing: {
    AND: [
      { content: { path: ['value'], equals: Prisma.JsonNull } },
      { content: { path: ['failure'], equals: Prisma.DbNull } },
    ],
  },
  failed: HAS_FAILED,
  judged: { judgements: { some: { isPerson: true } } },
} satisfies Record<string, Prisma.PredictionWhereInput>;

export const listUnits = defineUseCase(leaderboardApi.units, async ({ prisma }, actor, input) => {
  const { studyId, runId, show, group, order, page } = input;
  await requireRunViewer(prisma, actor, studyId);
  await requireRun(prisma, studyId, runId);
  const where = { runId, ...FILTERS[show], ...(group && { groups: { has: group } }) };
  const byScore = { score: { sort: order === 'worst' ? 'asc' : 'desc', nulls: 'last' } } as const;
  const rows = await prisma.prediction.findMany({
    where,
    omit: { tallies: true },
    include: {
      case: { select: { number: true } },
      judgements: { orderBy: [{ updatedAt: 'asc' }, { judge: 'asc' }] },
    },
    orderBy: [...(order === 'release' ? [] : [byScore]), { position: 'asc' }],
    skip: (page - 1) * UNITS_A_PAGE,
    take: UNITS_A_PAGE,
  });
  return {
    total: await prisma.prediction.count({ where }),
    units: rows.map((row) => {
      const { value, failure = null, trace } = storedPredictionSchema.parse(row.content);
      return {
        ...row,
        ...storedUnitSchema.parse(row.unit),
        predictionId: row.id,
        unitId: row.unitId ?? '',
        caseNumber: row.case.number,
        prediction: value,
        failure,
        hasTrace: trace !== undefined,
        detail: (row.detail as { value: unknown } | null)?.value ?? null,
      };
    }),
  };
});

export const exportUnits = defineUseCase(
  leaderboardApi.exportUnits,
  async ({ prisma }, actor, { studyId, runId }) => {
    await requireRunViewer(prisma, actor, studyId);
    const { model, benchmark } = await requireRun(prisma, studyId, runId);
    await audit(prisma, actor, { action: 'run.export', subjectId: runId, studyId });
    async function* lines(): AsyncGenerator<Buffer> {
      for await (const page of runPages(prisma, runId, true)) {
        const rows = unitsIn([page]).map(
          ({ unitId, name, patient, reference, prediction, failure, detail, judgements, trace }) => {
            const row = {
              format: RUN_FORMAT,
              benchmark,
              model,
              unitId,
              name,
              patient,
              reference,
              prediction,
              failure,
              detail,
              judgements,
              trace,
            };
            return `${JSON.stringify(row)}\n`;
          },
        );
        yield Buffer.from(rows.join(''));
      }
    }
    return download(Readable.from(lines()), `${model}-${benchmark}.jsonl`, 'application/jsonl');
  },
);

export const judgeUnit = defineUseCase(leaderboardApi.judge, async (app, actor, input) => {
  const { studyId, runId, predictionId, part, value, note } = input;
  const state = await app.prisma.$transaction(async (tx) => {
    await requireRunViewer(tx, actor, studyId);
    const judge = requireUser(actor).id;
    const run = await requireRun(tx, studyId, runId);
    const row = await tx.prediction.findFirst({
      where: { id: predictionId, runId },
      select: { readerId: true },
    });
    if (!row) throw new ApiError('notFound', 'This run has no such prediction.');
    if (row.readerId === judge)
      throw new ApiError('forbidden', 'This is your own answer, so another physician must judge it.');
    const own = { predictionId, part, judge, isPerson: true, isBlind: false };
    if (value === null) await tx.judgement.deleteMany({ where: own });
    else await putJudgements(tx, runId, [{ ...own, value, note }]);
    await audit(tx, actor, {
      action: 'run.judge',
      subjectId: predictionId,
      studyId,
      detail: { runId, value },
    });
    return run.state;
  });
  if (state !== 'collecting') await scoreRun(app, runId);
  return {};
});
