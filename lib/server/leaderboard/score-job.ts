import { runProvenanceSchema, runResultSchema } from '@/lib/contracts/run-format';
import { isInputError } from '@/lib/domain/input-error';
import type { App } from '../app';
import { asJson } from '../db/transaction';
import { GAVE_UP, throwIfInterrupted, type JobKind } from '../jobs/job-kind';
import { studyLexicon } from '../lexicon/study-lexicon';
import { benchmarkOf } from './benchmarks';
import type { BenchmarkRun } from './run-store';
import { allPages } from './run-units';
import type { ScoreInput } from './tasks';

async function measuringOf({ prisma, store }: App, run: BenchmarkRun): Promise<ScoreInput['measuring']> {
  const { edition, studyId, releaseId } = run;
  const before = run.result === null ? null : runResultSchema.parse(run.result);
  if (before?.edition === edition)
    return { done: { edition, scoredWith: before.scoredWith, notes: before.notes } };
  const setting = await benchmarkOf(run.benchmark).load?.(prisma, { studyId, releaseId });
  return {
    edition,
    lexicon: (await studyLexicon(prisma, studyId)).data,
    setting,
    store: store.place,
  };
}

async function scoreOnce(app: App, run: BenchmarkRun, signal: AbortSignal): Promise<void> {
  const { prisma } = app;
  const { id, edition, revision, benchmark } = run;
  const overtaken = new AbortController();
  const input = {
    benchmark,
    options: runProvenanceSchema.parse(run.provenance).options,
    measuring: await measuringOf(app, run),
    pages: await allPages(prisma, id),
  };
  const outcome = await app
    .runTask('scoreUnits', input, {
      signal: AbortSignal.any([signal, overtaken.signal]),
      onProgress: ({ fraction }) =>
        void prisma.run.updateMany({ where: { id, edition }, data: { fraction } }).then(
          ({ count }) => count === 0 && overtaken.abort(),
          () => {},
        ),
    })
    .catch((error: unknown) => {
      if (!overtaken.signal.aborted) throw error;
    });
  if (!outcome) return;
  for (const rows of outcome.changes) {
    await prisma.$executeRaw`
      UPDATE "Prediction" p SET detail = x.detail, tallies = x.tallies, score = x.score, groups = x.groups
      FROM jsonb_to_recordset(${rows}::jsonb) AS x(id text, detail jsonb, tallies jsonb, score float8, groups text[])
      WHERE p.id = x.id AND EXISTS (SELECT FROM "Run" WHERE id = ${id} AND edition = ${edition})`;
  }
  await prisma.run.updateMany({
    where: { id, edition },
    data: { result: asJson({ ...outcome.result, revision }) },
  });
  await prisma.run.updateMany({
    where: { id, revision, state: 'scoring' },
    data: { state: 'scored', fraction: 1 },
  });
}

/** Goes round again for as long as the run changes meanwhile. */
async function scoreStoredRun(app: App, id: string, signal: AbortSignal): Promise<void> {
  const where = { id, state: 'scoring' } as const;
  try {
    for (let run; !signal.aborted && (run = await app.prisma.run.findFirst({ where }));)
      await scoreOnce(app, run as BenchmarkRun, signal);
  } catch (error) {
    throwIfInterrupted(error, signal);
    const message = isInputError(error) ? error.message : 'Scoring failed. The server’s log says why.';
    await app.prisma.run.updateMany({ where, data: { state: 'failed', error: message } });
    if (!isInputError(error)) throw error;
  }
}

export const scoringJobs: JobKind = {
  run: scoreStoredRun,
  pending: ({ prisma }) => prisma.run.findMany({ where: { state: 'scoring' }, select: { id: true } }),
  giveUp: ({ prisma }, id) =>
    prisma.run.updateMany({ where: { id, state: 'scoring' }, data: { state: 'failed', error: GAVE_UP } }),
};

/** A run whose predictions a request was storing, and not a job, cannot be taken up by another process. */
export async function failAbandonedRuns(app: App, before: Date): Promise<void> {
  await app.prisma.run.updateMany({
    where: {
      state: 'collecting',
      createdAt: { lt: before },
      NOT: { provenance: { path: ['source'], equals: 'job' } },
    },
    data: {
      state: 'failed',
      error: 'The server stopped before all predictions were stored. Remove the run and add it again.',
    },
  });
}
