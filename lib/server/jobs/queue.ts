import { setImmediate } from 'node:timers/promises';
import type pg from 'pg';
import PgBoss from 'pg-boss';

export const QUEUES = [
  'import',
  'register',
  'demo',
  'bulk',
  'release',
  'masks',
  'text',
  'model',
  'score',
] as const;
export type Queue = (typeof QUEUES)[number];

/** `signal` fires when the server stops. The job is then taken up again at the next start. */
export type JobHandler = (subjectId: string, signal: AbortSignal) => Promise<void>;

/** A worker is woken for each job, so only a retry waits for a poll. */
const POLLING = { pollingIntervalSeconds: 10 };

/** Background work, on pg-boss. A job carries only an id, and must be safe to run twice. */
export class Jobs {
  private readonly stopping = new AbortController();
  private readonly workerIds = new Map<Queue, string>();

  private constructor(
    private readonly boss: PgBoss,
    private readonly queries: Set<Promise<unknown>>,
  ) {}

  static async open(pool: pg.Pool): Promise<Jobs> {
    const queries = new Set<Promise<unknown>>();
    async function executeSql(text: string, values: unknown[]): Promise<{ rows: unknown[] }> {
      // A job that outlasts the stop still reports back, and pg-boss would leave a refusal unhandled.
      if (pool.ending) return new Promise(() => {});
      const query = pool.query(text, values);
      queries.add(query);
      return query.finally(() => queries.delete(query));
    }
    const boss = new PgBoss({ db: { executeSql }, schedule: false });
    boss.on('error', (error) => console.error(`The job queue failed: ${error.message}`));
    await boss.start();
    for (const queue of QUEUES) await boss.createQueue(queue);
    return new Jobs(boss, queries);
  }

  async enqueue(queue: Queue, subjectId: string): Promise<void> {
    await this.boss.send(queue, { subjectId }, { retryLimit: 2, retryDelay: 10, expireInHours: 23 });
    this.wake(queue);
  }

  private wake(queue: Queue): void {
    const workerId = this.workerIds.get(queue);
    if (workerId) this.boss.notifyWorker(workerId);
  }

  async work(queue: Queue, handle: JobHandler): Promise<void> {
    const { signal } = this.stopping;
    const workerId = await this.boss.work<{ subjectId: string }>(queue, POLLING, async ([job]) => {
      if (signal.aborted) return;
      // Or the next job in the queue would wait for the next poll.
      this.wake(queue);
      try {
        await handle(job.data.subjectId, signal);
      } catch (error) {
        if (signal.aborted) return;
        console.error(`The ${queue} job for ${job.data.subjectId} failed.`, error);
        throw error;
      }
    });
    this.workerIds.set(queue, workerId);
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.boss.stop({ graceful: true, wait: true, timeout: 30_000 });
    // pg-boss waits neither for a fetch under way nor for its note that a job is complete.
    while (this.queries.size > 0) {
      await Promise.allSettled(this.queries);
      await setImmediate();
    }
  }
}
