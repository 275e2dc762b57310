import { EventEmitter } from 'node:events';

/** Held by one holder among all of an installation's processes, until it is released or its process dies. */
export interface Lock {
  /** Fires when the database may have given the lock to another. */
  lost: AbortSignal;
  release(): Promise<void>;
}

export type Role = 'process' | 'worker';

/** How the processes of one installation take turns and wake each other. */
export abstract class Peers extends EventEmitter<{ wake: [queue: string]; back: [] }> {
  /** Null where it is held, in this process or another. */
  abstract tryLock(name: string): Promise<Lock | null>;
  /** Tells every process that a queue has a job. */
  abstract announce(queue: string): Promise<void>;
  /** Lets the others see that this process runs jobs. */
  abstract becomeWorker(): Promise<void>;
  /** Whether another process has the database open, or runs jobs. */
  abstract isAnother(role: Role): Promise<boolean>;
  abstract close(): Promise<void>;
}

/** The embedded database has one process. */
export class NoPeers extends Peers {
  private readonly held = new Set<string>();

  async tryLock(name: string): Promise<Lock | null> {
    if (this.held.has(name)) return null;
    this.held.add(name);
    return { lost: new AbortController().signal, release: async () => void this.held.delete(name) };
  }

  async announce(queue: string): Promise<void> {
    this.emit('wake', queue);
  }

  async becomeWorker(): Promise<void> {}

  async isAnother(): Promise<boolean> {
    return false;
  }

  async close(): Promise<void> {}
}
