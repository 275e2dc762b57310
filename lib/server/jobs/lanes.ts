import { EventEmitter, once } from 'node:events';
import type { App } from '../app';
import { log } from '../log';
import { lockName, runAttempt } from './attempt';
import type { JobKind } from './job-kind';
import { QUEUES, type Queue } from './job-table';
import { logUnlessOutage, repeat } from './repeat';

/** A new job is announced at once. A retry, and the job of a dead process, wait for the next look. */
const LOOK_EVERY_MS = 2000;
/** Only a process that dies between its change and its job leaves work without one. */
const REQUEUE_EVERY_MS = 15_000;
/** The time that a process has between fetching a job and locking it. */
const UNLOCKED_SECONDS = 2;
/** After an outage, every process first gets time to put its own jobs back. */
const GRACE_MS = 5000;

type Kinds = Record<Queue, JobKind>;

/** Takes one queue's jobs in turn, and sleeps when there are none. */
async function runLane(app: App, queue: Queue, kind: JobKind, bell: EventEmitter): Promise<void> {
  const { table, stopping: signal } = app.jobs;
  while (!signal.aborted) {
    // Heard from before the fetch, so that a job added meanwhile is not slept through.
    const rung = once(bell, queue, { signal }).catch(() => {});
    try {
      for (let attempt; !signal.aborted && (attempt = await table.next(queue));)
        await runAttempt(app, kind, attempt);
    } catch (error) {
      logUnlessOutage('The job queue failed.', error);
    }
    await rung;
  }
}

async function reviveDead({ jobs, config }: App, activeSeconds: number): Promise<void> {
  for (const attempt of await jobs.table.activeFor(activeSeconds)) {
    const { queue, subjectId } = attempt;
    const lock = await jobs.peers.tryLock(lockName(queue, subjectId));
    if (!lock) continue;
    try {
      // The embedded database starts with its process, so there a new start does not excuse the job.
      if (attempt.isFromBefore && config.databaseUrl) await jobs.table.putBack(attempt);
      else if (await jobs.table.fail(attempt))
        log.warn({ queue, subjectId }, 'A job lost its process, and will be run again.');
    } finally {
      await lock.release();
    }
  }
}

async function requeuePending(app: App, kinds: Kinds): Promise<void> {
  // A queue with a backlog is left until that is gone: a cohort leaves thousands of pairs to register.
  const busy = await app.jobs.table.queuesWithWork();
  for (const queue of QUEUES.filter((name) => !busy.includes(name))) {
    const pending = await kinds[queue].pending(app);
    if (pending.length === 0) continue;
    const queued = await app.jobs.table.subjects(queue);
    for (const { id } of pending) if (!queued.has(id)) await app.jobs.enqueue(queue, id);
  }
}

/** Runs jobs in this process until it stops, and takes up those of any process that dies. */
export async function startWorking(app: App, kinds: Kinds): Promise<void> {
  const { jobs } = app;
  const bell = new EventEmitter().setMaxListeners(0);
  let revivesFromMs = 0;
  jobs.peers.on('wake', (queue) => bell.emit(queue));
  jobs.peers.on('back', () => (revivesFromMs = performance.now() + GRACE_MS));
  await jobs.peers.becomeWorker();
  await reviveDead(app, app.config.databaseUrl ? UNLOCKED_SECONDS : 0);
  await requeuePending(app, kinds);
  for (const queue of QUEUES) {
    const kind = kinds[queue];
    for (let lane = 0; lane < (kind.lanes ?? 1); lane++) jobs.keep(runLane(app, queue, kind, bell));
  }
  const look = async (): Promise<void> => {
    if (app.config.databaseUrl && performance.now() > revivesFromMs) await reviveDead(app, UNLOCKED_SECONDS);
    for (const queue of await jobs.table.queuesWithWork()) bell.emit(queue);
  };
  jobs.keep(repeat(LOOK_EVERY_MS, jobs.stopping, look));
  jobs.keep(repeat(REQUEUE_EVERY_MS, jobs.stopping, () => requeuePending(app, kinds)));
}
