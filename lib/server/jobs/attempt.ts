import { randomUUID } from 'node:crypto';
import type { App } from '../app';
import { log, logFailure } from '../log';
import { outageOf } from '../outage';
import type { JobKind } from './job-kind';
import type { Attempt } from './job-table';
import { pause, withSignals } from './repeat';

const MOST_FAILURES = 3;
/** A job may queue its own next turn just before it ends. */
const HANDOVER_MS = 500;
const BUSY_SECONDS = 2;
const OUTAGE_SECONDS = 5;
const NOTE_AGAIN_MS = 500;
/** A lock that no other process asks for. */
const LAST_ATTEMPT = `last attempt ${randomUUID()}`;

/** Whoever runs a job holds this lock. An active job whose lock is free has lost its process. */
export const lockName = (queue: string, subjectId: string): string => `job ${queue} ${subjectId}`;

function work(app: App, kind: JobKind, attempt: Attempt, signal: AbortSignal): Promise<unknown> {
  const { queue, subjectId, failures } = attempt;
  const run = (): Promise<void> => kind.run(app, subjectId, signal);
  signal.throwIfAborted();
  if (failures < MOST_FAILURES - 1) return run();
  // A job that kills its process kills the others there too. Last attempts take turns, so only it is given up.
  if (failures < MOST_FAILURES) return app.jobs.inTurn([LAST_ATTEMPT], run, signal);
  log.error({ queue, subjectId }, 'A job was given up, since every attempt failed.');
  return kind.giveUp(app, subjectId);
}

/** Returns the step that notes in the queue how the attempt ended. */
async function outcomeOf(
  app: App,
  kind: JobKind,
  attempt: Attempt,
  signal: AbortSignal,
): Promise<() => Promise<unknown>> {
  const { table } = app.jobs;
  const { queue, subjectId } = attempt;
  try {
    await work(app, kind, attempt, signal);
    if (!signal.aborted) return () => table.remove(attempt);
  } catch (error) {
    if (!signal.aborted) {
      const isOutage = outageOf(error)?.code === 'unavailable';
      logFailure(isOutage ? 'A job waits for an outage to end.' : 'A job failed.', error, {
        queue,
        subjectId,
      });
      return () => (isOutage ? table.putBack(attempt, OUTAGE_SECONDS) : table.fail(attempt));
    }
  }
  return () => table.putBack(attempt);
}

/** However long the database is away, an attempt that ended here must not pass for one whose process died. */
async function keepTrying(note: () => Promise<unknown>, stopping: AbortSignal): Promise<unknown> {
  for (; ; await pause(NOTE_AGAIN_MS, stopping)) {
    try {
      return await note();
    } catch (error) {
      if (stopping.aborted || !outageOf(error)) throw error;
    }
  }
}

export async function runAttempt(app: App, kind: JobKind, attempt: Attempt): Promise<void> {
  const { jobs } = app;
  const name = lockName(attempt.queue, attempt.subjectId);
  const lock = await jobs.waitForLock([name], AbortSignal.timeout(HANDOVER_MS)).catch(() => null);
  try {
    const note = lock
      ? await withSignals([jobs.stopping, lock.lost], (signal) => outcomeOf(app, kind, attempt, signal))
      : () => jobs.table.putBack(attempt, BUSY_SECONDS);
    await keepTrying(note, jobs.stopping);
  } finally {
    await lock?.release();
  }
}
