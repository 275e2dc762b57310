import type { App } from '../app';
import type { Transaction } from '../db/transaction';
import type { Queue } from '../jobs/queue';

const TARGET_MS = 200;
/** Below this a step is all overhead. */
const LEAST_CASES = 20;
const MOST_CASES = 4000;
const TURN_MS = 10_000;

/**
 * How many cases to take in one go. The embedded database has one connection and runs on the server's thread,
 * so a pass over a whole study is cut into steps short enough for readers' saves to get in between.
 */
export class Pace {
  private cases = LEAST_CASES;

  async step<Result>(work: (cases: number) => Promise<Result>): Promise<Result> {
    const started = performance.now();
    const result = await work(this.cases);
    const fitting = (this.cases * TARGET_MS) / (performance.now() - started);
    this.cases = Math.ceil(
      Math.max(LEAST_CASES, this.cases / 2, Math.min(fitting, 2 * this.cases, MOST_CASES)),
    );
    return result;
  }
}

/**
 * One step's transaction. A bulk action outgrows the planner's statistics within seconds, and on stale ones it
 * would read all responses once for each case.
 */
export function byIndex<Result>(
  prisma: App['prisma'],
  work: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  return prisma.$transaction(async (tx) => {
    await tx.$queryRaw`SELECT set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)`;
    return work(tx);
  });
}

/** Repeats a step, each in its own transaction, until it says that it is the last. A long job gives others turns. */
export async function workInSteps(
  app: App,
  job: { queue: Queue; id: string; signal: AbortSignal },
  step: (tx: Transaction, cases: number) => Promise<'more' | 'last'>,
): Promise<void> {
  const pace = new Pace();
  for (const end = Date.now() + TURN_MS; Date.now() < end;) {
    if (job.signal.aborted) return;
    if ((await pace.step((cases) => byIndex(app.prisma, (tx) => step(tx, cases)))) === 'last') return;
  }
  await app.jobs.enqueue(job.queue, job.id);
}
