import type { Desk } from './desk';

/** The desk's methods, whether it is on this thread or another. */
export type DeskCalls = {
  [Name in keyof Desk]: Desk[Name] extends (...input: infer Input) => infer Output
    ? (...input: Input) => Output | Promise<Awaited<Output>>
    : never;
};

export interface OpenedDesk {
  desk: DeskCalls;
  /** Rejects if the desk is lost, as when its thread runs out of memory. */
  ended: Promise<never>;
  close(): Promise<void>;
}
export type OpenDesk = () => OpenedDesk;

/** Lends out the desk at which results are worked out. It is opened on demand, and again if it is lost. */
export class Analyst {
  private opened: OpenedDesk | null = null;
  private readonly turns = new Map<string, Promise<unknown>>();
  private readonly whenLost = new Set<(error: unknown) => void>();

  constructor(private readonly openDesk: OpenDesk) {}

  /** Work on one study takes turns, so that none of it sees the study half refreshed. */
  async work<Result>(studyId: string, task: (desk: DeskCalls) => Promise<Result>): Promise<Result> {
    const run = (): Promise<Result> => this.run(task);
    const turn = (this.turns.get(studyId) ?? Promise.resolve()).then(run, run);
    this.turns.set(studyId, turn);
    try {
      return await turn;
    } finally {
      if (this.turns.get(studyId) === turn) this.turns.delete(studyId);
    }
  }

  private run<Result>(task: (desk: DeskCalls) => Promise<Result>): Promise<Result> {
    const { desk } = (this.opened ??= this.open());
    return new Promise((resolve, reject) => {
      this.whenLost.add(reject);
      void task(desk)
        .then(resolve, reject)
        .finally(() => this.whenLost.delete(reject));
    });
  }

  private open(): OpenedDesk {
    const opened = this.openDesk();
    opened.ended.catch((error: unknown) => {
      if (this.opened !== opened) return;
      this.opened = null;
      for (const reject of this.whenLost) reject(error);
      this.whenLost.clear();
    });
    return opened;
  }

  async close(): Promise<void> {
    const { opened } = this;
    this.opened = null;
    await opened?.close();
  }
}
