import { ApiError } from '@/lib/contracts/api-error';
import { MOST_FAILURES_LISTED, textJobsApi, textProvenanceSchema } from '@/lib/contracts/text-jobs';
import { audit } from '../audit';
import type { Actor } from '../auth/actor';
import { requirePi } from '../auth/permissions';
import type { TextJob } from '../db/generated/client';
import { lockStudy, type Transaction } from '../db/transaction';
import { endpointsFor } from '../language-model/endpoints';
import { defineUseCase } from '../use-case';
import { enqueueTextJob, taskJobOf, UNDER_WAY } from './run-job';
import { canDo, refuseSecond, startTextJob } from './start-job';
import { taskNamed } from './tasks';

const MOST_JOBS_LISTED = 10;
const BUILT_IN = { endpointId: null, name: 'Built-in rules', model: null };

async function requireJob(
  db: Transaction,
  actor: Actor,
  { studyId, jobId }: { studyId: string; jobId: string },
): Promise<TextJob> {
  await requirePi(db, actor, studyId);
  const job = await db.textJob.findFirst({ where: { id: jobId, studyId } });
  if (!job) throw new ApiError('notFound', 'There is no such job.');
  return job;
}

export const listTextJobs = defineUseCase(textJobsApi.list, async ({ prisma }, actor, where) => {
  await requirePi(prisma, actor, where.studyId);
  const task = await taskNamed(where.task);
  const endpoints = await endpointsFor(prisma, where.studyId);
  const jobs = await prisma.textJob.findMany({
    where,
    orderBy: { createdAt: 'desc' },
    take: MOST_JOBS_LISTED,
  });
  const counts = await prisma.textUnit.groupBy({
    by: ['jobId', 'state'],
    where: { jobId: { in: jobs.map(({ id }) => id) } },
    _count: true,
  });
  const unitsOf = (id: string): Record<string, number> =>
    Object.fromEntries(
      counts.filter(({ jobId }) => jobId === id).map(({ state, _count }) => [state, _count]),
    );
  return {
    engines: [
      ...(task.builtIn ? [BUILT_IN] : []),
      ...endpoints
        .filter((one) => canDo(task, one))
        .map(({ id, name, model }) => ({ endpointId: id, name, model })),
    ],
    jobs: jobs.map((job) => ({
      ...job,
      provenance: textProvenanceSchema.parse(job.provenance),
      units: { pending: 0, done: 0, skipped: 0, failed: 0, ...unitsOf(job.id) },
      usage: job,
      createdAt: job.createdAt.toISOString(),
    })),
  };
});

export const createTextJob = defineUseCase(textJobsApi.start, async (app, actor, request) => ({
  jobId: await startTextJob(app, actor, request),
}));

export const cancelTextJob = defineUseCase(textJobsApi.cancel, async ({ prisma }, actor, input) => {
  const { id, studyId } = await requireJob(prisma, actor, input);
  await prisma.$transaction(async (tx) => {
    const { count } = await tx.textJob.updateMany({
      where: { id, state: UNDER_WAY },
      data: { state: 'cancelled' },
    });
    if (count > 0) await audit(tx, actor, { action: 'textJob.cancel', subjectId: id, studyId });
  });
  return {};
});

export const resumeTextJob = defineUseCase(textJobsApi.resume, async (app, actor, input) => {
  const stored = await requireJob(app.prisma, actor, input);
  const { id, studyId } = stored;
  const task = await taskNamed(stored.task);
  const job = await taskJobOf(app.prisma, task, stored);
  await task.authorise?.(app.prisma, actor, job);
  await app.prisma.$transaction(async (tx) => {
    await lockStudy(tx, studyId);
    await refuseSecond(tx, stored);
    await tx.textJob.update({ where: { id }, data: { state: 'queued', error: null } });
    // The run that it made was scored as far as it had got, and those figures are no longer final.
    if (task.open ?? task.begin)
      await tx.$executeRaw`
        UPDATE "Run" r SET state = 'collecting', revision = revision + 1 FROM "TextJob" j
        WHERE j.id = ${id} AND r."studyId" = j."studyId" AND r.id IN (j.id, j.options ->> 'runId')`;
    // Failed units go last, or a job that stopped at a row of failures would stop there again.
    await tx.$executeRaw`
      UPDATE "TextUnit" u SET state = 'pending', error = NULL, position = moved.position
      FROM (
        SELECT position AS before,
          row_number() OVER (ORDER BY position) + (SELECT max(position) FROM "TextUnit" WHERE "jobId" = ${id}) AS position
        FROM "TextUnit" WHERE "jobId" = ${id} AND state = 'failed') moved
      WHERE u."jobId" = ${id} AND u.position = moved.before`;
    await audit(tx, actor, { action: 'textJob.resume', subjectId: id, studyId });
  });
  await enqueueTextJob(app, id, job.provenance);
  return {};
});

export const listFailures = defineUseCase(textJobsApi.failures, async ({ prisma }, actor, input) => {
  const { id } = await requireJob(prisma, actor, input);
  const failures = await prisma.$queryRaw<{ caseNumber: number | null; error: string }[]>`
    SELECT c.number AS "caseNumber", u.error FROM "TextUnit" u LEFT JOIN "Case" c ON c.id = u."caseId"
    WHERE u."jobId" = ${id} AND u.state = 'failed' ORDER BY u.position LIMIT ${MOST_FAILURES_LISTED}`;
  return { failures };
});
