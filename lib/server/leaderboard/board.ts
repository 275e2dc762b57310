import { Readable } from 'node:stream';
import { ApiError } from '@/lib/contracts/api-error';
import { leaderboardApi, type RunDetails } from '@/lib/contracts/leaderboard';
import { manifestSchema } from '@/lib/contracts/release-format';
import { runProvenanceSchema, runResultSchema } from '@/lib/contracts/run-format';
import { leaderboardCsv } from '@/lib/formats/leaderboard/table-csv';
import type { App } from '../app';
import { audit } from '../audit';
import type { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { download } from '../download';
import { releaseName } from '../releases/amend';
import { finishRun } from '../text/finish-run';
import { defineUseCase } from '../use-case';
import { BENCHMARKS } from './benchmarks';
import { requireRunViewer } from './permission';
import { requireRun, scoreRun, type BenchmarkRun } from './run-store';
import { allPages } from './run-units';

export const detailsOf = (run: BenchmarkRun): RunDetails => ({
  ...run,
  createdAt: run.createdAt.toISOString(),
  provenance: runProvenanceSchema.parse(run.provenance),
  result: run.result === null ? null : runResultSchema.parse(run.result),
});

async function runsWhere(db: Transaction, where: Prisma.RunWhereInput): Promise<RunDetails[]> {
  const runs = await db.run.findMany({
    where: { benchmark: { not: null }, ...where },
    orderBy: { createdAt: 'asc' },
  });
  return (runs as BenchmarkRun[]).map(detailsOf);
}

/** A job that was cancelled or failed never finishes its run, which is then scored as far as it got. */
async function scoreStoppedRuns(app: App, studyId: string): Promise<void> {
  const stopped = await app.prisma.$queryRaw<{ runId: string; jobId: string }[]>`
    SELECT r.id AS "runId", j.id AS "jobId" FROM "Run" r
    JOIN "TextJob" j ON j."studyId" = r."studyId" AND r.id IN (j.id, j.options ->> 'runId')
    WHERE r."studyId" = ${studyId} AND r.state = 'collecting' AND j.state IN ('cancelled', 'failed')`;
  for (const { runId, jobId } of stopped) await finishRun(app, jobId, runId);
  // One that was scored before, and that such a job then added to.
  const behind = await app.prisma.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Run" r WHERE "studyId" = ${studyId} AND state = 'scored' AND (result ->> 'revision')::int < revision
      AND NOT EXISTS (
        SELECT FROM "TextJob" j WHERE j."studyId" = r."studyId" AND j.state IN ('queued', 'running')
          AND r.id IN (j.id, j.subject, j.options ->> 'runId'))`;
  for (const { id } of behind) await scoreRun(app, id);
}

export const getLeaderboard = defineUseCase(leaderboardApi.get, async (app, actor, { studyId }) => {
  const { prisma } = app;
  const { roles } = await requireRunViewer(prisma, actor, studyId);
  await scoreStoppedRuns(app, studyId);
  const releases = await prisma.release.findMany({
    where: { studyId, frozenAt: { not: null } },
    orderBy: { number: 'desc' },
  });
  return {
    benchmarks: BENCHMARKS.map((benchmark) => ({
      ...benchmark,
      hasReaders: benchmark.fromReader !== undefined,
      ratedBy: benchmark.toRate ? ('reading' as const) : benchmark.toJudge ? ('judging' as const) : null,
    })),
    releases: releases.map((release) => {
      const { counts, hasSyntheticCases, people } = manifestSchema.parse(release.manifest);
      const holding = BENCHMARKS.filter(({ kinds }) =>
        kinds.some((kind) => counts[kind]?.reviewed || (release.withUnreviewed && counts[kind]?.unreviewed)),
      );
      return {
        ...release,
        benchmarks: holding.map(({ id }) => id),
        isSynthetic: hasSyntheticCases || Object.values(people).some(({ simulated }) => simulated),
      };
    }),
    runs: await runsWhere(prisma, { studyId }),
    isPi: actor.isOperator || roles.includes('pi'),
  };
});

export const exportLeaderboard = defineUseCase(
  leaderboardApi.exportCsv,
  async ({ prisma }, actor, { studyId, releaseId, benchmark }) => {
    const { study } = await requireRunViewer(prisma, actor, studyId);
    const release = await prisma.release.findFirst({ where: { id: releaseId, studyId } });
    if (!release) throw new ApiError('notFound', 'There is no such release.');
    const runs = await runsWhere(prisma, { releaseId, benchmark, state: 'scored' });
    await audit(prisma, actor, {
      action: 'leaderboard.export',
      subjectId: releaseId,
      studyId,
      detail: { benchmark },
    });
    const { hasSyntheticCases } = manifestSchema.parse(release.manifest);
    const csv = leaderboardCsv(runs, { number: release.number, hasSyntheticCases });
    return download(
      Readable.from([Buffer.from(csv)]),
      `${study.name}-${benchmark}-${releaseName(release)}.csv`,
      'text/csv; charset=utf-8',
    );
  },
);

export const getRun = defineUseCase(leaderboardApi.run, async ({ prisma }, actor, { studyId, runId }) => {
  await requireRunViewer(prisma, actor, studyId);
  return detailsOf(await requireRun(prisma, studyId, runId));
});

export const compareTwoRuns = defineUseCase(
  leaderboardApi.compare,
  async ({ prisma, runTask }, actor, { studyId, runId, otherId }, { request }) => {
    await requireRunViewer(prisma, actor, studyId);
    const [first, second] = [
      await requireRun(prisma, studyId, runId),
      await requireRun(prisma, studyId, otherId),
    ];
    if (first.benchmark !== second.benchmark || first.releaseId !== second.releaseId)
      throw new ApiError('conflict', 'Two runs can be compared only on one benchmark and one release.');
    const waiting = [first, second].find(({ state }) => state !== 'scored');
    if (waiting) throw new ApiError('conflict', `${waiting.model} is not scored yet.`);
    const pages: [string[], string[]] = [await allPages(prisma, runId), await allPages(prisma, otherId)];
    const { options } = detailsOf(first).provenance;
    return runTask('compareRuns', { benchmark: first.benchmark, options, pages }, { signal: request.signal });
  },
);
