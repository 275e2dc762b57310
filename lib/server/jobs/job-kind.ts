import type { App } from '../app';
import { outageOf } from '../outage';

/** One queue's work. A job carries only its subject's id, and no two jobs of one subject run at once. */
export interface JobKind {
  /**
   * Must be safe to run twice. `signal` fires when the process stops or loses the database; the job is then run
   * again, here or elsewhere.
   */
  run(app: App, subjectId: string, signal: AbortSignal): Promise<void>;
  /** The subjects with work left. The tables, not the queue, say so, and any that lacks a job is given one. */
  pending(app: App): Promise<{ id: string }[]>;
  /** Marks as failed a subject whose job has thrown, or taken its process with it, at every attempt. */
  giveUp(app: App, subjectId: string): Promise<unknown>;
  /** How many a process runs at once, if more than one. */
  lanes?: number;
}

export const GAVE_UP =
  'The server stopped each time that it worked on this. It may lack the memory; its log may say more.';

/** Begins a job's `catch`. A stop, or a database or store that is away, is not the job's failure. */
export function throwIfInterrupted(error: unknown, signal: AbortSignal): void {
  if (signal.aborted || outageOf(error)?.code === 'unavailable') throw error;
}
