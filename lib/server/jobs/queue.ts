import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import { JobTable, type Queue, type QueueCount } from './job-table';
import { NoPeers, type Lock, type Peers } from './peers';
import { PostgresPeers } from './postgres-peers';
import { pause } from './repeat';

export { QUEUES, type Queue } from './job-table';

const LOCK_POLL_MS = 100;
/** A job that ignores its signal is left to be found dead. */
const STOP_WAIT_MS = 30_000;

/** Background work, on pg-boss, for any number of processes. Each can add jobs; `startWorking` runs them. */
export class Jobs {
  private readonly stopper = new AbortController();
  private readonly loops: Promise<void>[] = [];
  readonly stopping = this.stopper.signal;

  private constructor(
    readonly table: JobTable,
    readonly peers: Peers,
  ) {
    setMaxListeners(0, this.stopping);
  }

  static async open(pool: pg.Pool, databaseUrl: string | null = null): Promise<Jobs> {
    const peers = databaseUrl ? await PostgresPeers.open(databaseUrl) : new NoPeers();
    const jobs = new Jobs(new JobTable(pool), peers);
    try {
      await jobs.inTurn(['set-up'], () => jobs.table.start());
      return jobs;
    } catch (error) {
      await jobs.stop();
      throw error;
    }
  }

  async enqueue(queue: Queue, subjectId: string): Promise<void> {
    await this.table.add(queue, subjectId);
    await this.peers.announce(queue);
  }

  counts(): Promise<QueueCount[]> {
    return this.table.counts();
  }

  /** No other process has the database open. */
  async isAlone(): Promise<boolean> {
    return !(await this.peers.isAnother('process'));
  }

  /** The first of these locks to come free in any process. Null if the signal fires first. */
  async waitForLock(names: string[], signal: AbortSignal): Promise<Lock | null> {
    for (; !signal.aborted; await pause(LOCK_POLL_MS, signal)) {
      for (const name of names) {
        const lock = await this.peers.tryLock(name);
        if (lock) return lock;
      }
    }
    return null;
  }

  /** Works under one of these locks, so that all processes together do no more at once than there are names. */
  async inTurn<Result>(
    names: string[],
    work: () => Promise<Result>,
    signal = this.stopping,
  ): Promise<Result> {
    const lock = await this.waitForLock(names, signal);
    if (!lock) throw signal.reason;
    return work().finally(() => lock.release());
  }

  /** A loop that ends when `stopping` fires, and that the stop waits for. */
  keep(loop: Promise<void>): void {
    this.loops.push(loop);
  }

  async stop(): Promise<void> {
    this.stopper.abort();
    await Promise.race([Promise.allSettled(this.loops), sleep(STOP_WAIT_MS, undefined, { ref: false })]);
    await this.table.stop();
    await this.peers.close();
  }
}
