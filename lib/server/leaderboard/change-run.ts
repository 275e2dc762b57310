import { isDeepStrictEqual } from 'node:util';
import { ApiError } from '@/lib/contracts/api-error';
import { leaderboardApi } from '@/lib/contracts/leaderboard';
import { audit } from '../audit';
import { defineUseCase } from '../use-case';
import { benchmarkOf, optionsFor } from './benchmarks';
import { detailsOf } from './board';
import { requireRunManager } from './permission';
import { releaseUnits } from './release-units';
import { createRun, deleteRuns, requireRun, scoreRun } from './run-store';
import { allPages, unitsIn } from './run-units';

export const removeRun = defineUseCase(leaderboardApi.remove, (app, actor, { studyId, runId }) =>
  app.prisma.$transaction(async (tx) => {
    await requireRunManager(tx, actor, studyId);
    await requireRun(tx, studyId, runId);
    await deleteRuns(tx, actor, studyId, [runId]);
    return {};
  }),
);

export const scoreAgain = defineUseCase(leaderboardApi.scoreAgain, async (app, actor, input) => {
  const { prisma } = app;
  const { studyId, runId } = input;
  await requireRunManager(prisma, actor, studyId);
  const run = detailsOf(await requireRun(prisma, studyId, runId));
  if (run.state === 'collecting')
    throw new ApiError('conflict', 'This run is still getting its predictions.');
  const { provenance, model } = run;
  const benchmark = benchmarkOf(run.benchmark);
  const options = optionsFor(benchmark, input.options ?? provenance.options);
  const { releaseId = run.releaseId } = input;

  if (releaseId === run.releaseId) {
    await prisma.$transaction(async (tx) => {
      await tx.run.update({
        where: { id: runId },
        data: { provenance: { ...provenance, options }, edition: { increment: 1 } },
      });
      await audit(tx, actor, { action: 'run.scoreAgain', subjectId: runId, studyId });
    });
    await scoreRun(app, runId);
    return { runId };
  }

  if (provenance.source === 'readers')
    throw new ApiError(
      'conflict',
      'Choose the other release on the leaderboard, and score its readers there.',
    );
  const release = await releaseUnits(prisma, benchmark, { studyId, releaseId });
  const before = unitsIn(await allPages(prisma, runId, true));
  const asked = new Map(release.units.map(({ id, reference }) => [id, benchmark.asked?.(reference)]));
  const same = before.filter(({ unitId, reference }) =>
    isDeepStrictEqual(asked.get(unitId), benchmark.asked?.(reference)),
  );
  const earlier = new Map(same.map((unit) => [unit.unitId, unit]));
  const isWhole = before.length === provenance.unitsInRelease;
  const rows = release.units
    .filter(({ id }) => isWhole || earlier.has(id))
    .map((unit) => {
      const { prediction = null, failure, trace } = earlier.get(unit.id) ?? {};
      return {
        unit,
        outcome: { value: prediction, failure: failure ?? undefined, trace: trace ?? undefined },
      };
    });
  const kept = rows.filter(({ unit }) => earlier.has(unit.id)).length;
  if (kept === 0) throw new ApiError('conflict', 'That release has nothing that this run answered.');
  const copy = `Copied from its run on another release, without judgements; ${before.length - kept} of that run’s predictions answer something that this release lacks or words otherwise.`;
  const copyId = await createRun(app, actor, {
    ...provenance,
    benchmark: benchmark.id,
    release,
    model,
    options,
    rows,
    notes: [...provenance.notes, copy],
  });
  await scoreRun(app, copyId);
  return { runId: copyId };
});
