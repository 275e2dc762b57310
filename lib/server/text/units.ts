import type { Usage } from '@/lib/contracts/text-jobs';
import { storable } from '@/lib/contracts/values';
import type { App } from '../app';
import type { Outcome } from './built-in-task';
import type { TaskJob, TextTask, Unit } from './text-task';

/** A job while it runs. `signal` fires when it is cancelled or the server stops. */
export interface Work {
  app: App;
  task: TextTask;
  job: TaskJob<unknown>;
  signal: AbortSignal;
}

export interface PendingUnit extends Unit {
  position: number;
}

/** A null outcome is a unit that was skipped. */
export interface Tried {
  unit: PendingUnit;
  input: unknown;
  outcome: Outcome | null;
}

export function pendingUnits({ app, job }: Work, take: number): Promise<PendingUnit[]> {
  return app.prisma.textUnit.findMany({
    where: { jobId: job.id, state: 'pending' },
    select: { position: true, key: true, caseId: true },
    orderBy: { position: 'asc' },
    take,
  });
}

/** Units go with their patient, who may be withdrawn while the job works on them. */
export async function isAnyErased({ app, job }: Work, units: PendingUnit[]): Promise<boolean> {
  const where = { jobId: job.id, position: { in: units.map(({ position }) => position) } };
  return (await app.prisma.textUnit.count({ where })) < units.length;
}

export async function addUsage({ app, job }: Work, usage: Usage): Promise<void> {
  const data = Object.fromEntries(Object.entries(usage).map(([name, increment]) => [name, { increment }]));
  await app.prisma.textJob.update({ where: { id: job.id }, data });
}

/** Stores the outputs and marks their units in one transaction. A unit that is no longer pending is left alone. */
export async function settleUnits({ app, task, job }: Work, tried: Tried[]): Promise<void> {
  const rows = tried.map(({ unit: { position }, outcome }) =>
    outcome && 'error' in outcome
      ? { position, state: 'failed', error: storable(outcome.error) }
      : { position, state: outcome ? 'done' : 'skipped' },
  );
  await app.prisma.$transaction(async (tx) => {
    const settled = await tx.$queryRaw<{ position: number }[]>`
      UPDATE "TextUnit" u SET state = x.state, error = x.error
      FROM jsonb_to_recordset(${JSON.stringify(rows)}::jsonb) AS x(position int, state "TextUnitState", error text)
      WHERE u."jobId" = ${job.id} AND u.position = x.position AND u.state = 'pending'
        AND u.position = ANY(${rows.map(({ position }) => position)}::int[])
      RETURNING u.position`;
    const results = tried.flatMap(({ unit, input, outcome }) =>
      outcome && 'output' in outcome && settled.some(({ position }) => position === unit.position)
        ? [{ unit, input, output: outcome.output }]
        : [],
    );
    if (results.length > 0) await task.store(tx, job, results);
  });
}
