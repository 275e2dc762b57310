import type pg from 'pg';
import PgBoss from 'pg-boss';
import { logFailure } from '../log';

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
  'withdraw',
] as const;
export type Queue = (typeof QUEUES)[number];

/** One attempt at a job. */
export interface Attempt {
  id: string;
  queue: Queue;
  subjectId: string;
  /** Earlier attempts that threw, or whose process died. */
  failures: number;
}

export interface QueueCount {
  queue: Queue;
  waiting: number;
  active: number;
}

/** A dead job is found by its lock and given up by its kind, long before these limits of pg-boss's own. */
const JOB_OPTIONS = { retryLimit: 10, retryDelay: 1, expireInHours: 23 };
const SAME_ATTEMPT = 'name = $1 AND id = $2 AND retry_count = $3';

/** pg-boss's table of jobs, with the few questions that pg-boss has no call for. */
export class JobTable {
  private readonly boss: PgBoss;

  constructor(private readonly pool: pg.Pool) {
    const executeSql = (text: string, values: unknown[]): Promise<pg.QueryResult> => pool.query(text, values);
    this.boss = new PgBoss({ db: { executeSql }, schedule: false });
    this.boss.on('error', (error) => logFailure("The job queue's upkeep failed.", error));
  }

  async start(): Promise<void> {
    await this.boss.start();
    const policies = new Map((await this.boss.getQueues()).map(({ name, policy }) => [name, policy]));
    // Under this policy a subject has at most one job waiting.
    for (const name of QUEUES.filter((queue) => policies.get(queue) !== 'short')) {
      const options = { name, policy: 'short' as const };
      await (policies.has(name)
        ? this.boss.updateQueue(name, options)
        : this.boss.createQueue(name, options));
    }
  }

  stop(): Promise<void> {
    return this.boss.stop({ graceful: false, wait: true });
  }

  async add(queue: Queue, subjectId: string, afterSeconds?: number): Promise<void> {
    const options = { ...JOB_OPTIONS, singletonKey: subjectId, startAfter: afterSeconds };
    await this.boss.send(queue, { subjectId }, options);
  }

  async next(queue: Queue): Promise<Attempt | null> {
    const [job] = await this.boss.fetch<{ subjectId: string }>(queue, { includeMetadata: true });
    return job ? { id: job.id, queue, subjectId: job.data.subjectId, failures: job.retryCount } : null;
  }

  /** Leaves the job alone if another process has taken it up meanwhile. */
  async remove({ queue, id, failures }: Attempt): Promise<void> {
    await this.pool.query(`DELETE FROM pgboss.job WHERE ${SAME_ATTEMPT}`, [queue, id, failures]);
  }

  /** The attempt counts, and another follows. False where it has already ended. */
  async fail({ queue, id, failures }: Attempt): Promise<boolean> {
    const sql = `SELECT FROM pgboss.job WHERE ${SAME_ATTEMPT} AND state = 'active'`;
    if ((await this.pool.query(sql, [queue, id, failures])).rowCount === 0) return false;
    await this.boss.fail(queue, id);
    return true;
  }

  /** The attempt does not count. */
  async putBack(attempt: Attempt, afterSeconds?: number): Promise<void> {
    await this.add(attempt.queue, attempt.subjectId, afterSeconds);
    await this.remove(attempt);
  }

  /** `isFromBefore` is an attempt that began before Postgres last started. */
  async activeFor(seconds: number): Promise<(Attempt & { isFromBefore: boolean })[]> {
    const { rows } = await this.pool.query<Attempt & { isFromBefore: boolean }>(
      `SELECT id, name AS queue, data ->> 'subjectId' AS "subjectId", retry_count AS failures,
         started_on < pg_postmaster_start_time() AS "isFromBefore"
       FROM pgboss.job WHERE state = 'active' AND started_on <= now() - make_interval(secs => $1)`,
      [seconds],
    );
    return rows;
  }

  async queuesWithWork(): Promise<Queue[]> {
    const { rows } = await this.pool.query<{ name: Queue }>(
      `SELECT q.name FROM unnest($1::text[]) AS q(name),
         LATERAL (SELECT FROM pgboss.job WHERE name = q.name AND state < 'active' AND start_after < now() LIMIT 1) j`,
      [QUEUES],
    );
    return rows.map(({ name }) => name);
  }

  /** The subjects whose job waits or runs. */
  async subjects(queue: Queue): Promise<Set<string>> {
    const { rows } = await this.pool.query<{ id: string }>(
      `SELECT data ->> 'subjectId' AS id FROM pgboss.job WHERE name = $1 AND state <= 'active'`,
      [queue],
    );
    return new Set(rows.map(({ id }) => id));
  }

  async counts(): Promise<QueueCount[]> {
    const { rows } = await this.pool.query<QueueCount>(
      `SELECT name AS queue, count(*) FILTER (WHERE state < 'active')::int AS waiting,
         count(*) FILTER (WHERE state = 'active')::int AS active
       FROM pgboss.job GROUP BY name`,
    );
    return QUEUES.map((queue) => rows.find((row) => row.queue === queue) ?? { queue, waiting: 0, active: 0 });
  }
}
