import { setTimeout as sleep } from 'node:timers/promises';
import { logFailure } from '../log';
import { outageOf } from '../outage';

/** Ends early, and quietly, when the signal fires. */
export const pause = (durationMs: number, signal: AbortSignal): Promise<void> =>
  sleep(durationMs, undefined, { signal }).catch(() => {});

/** An outage is logged where it is noticed, and not again at each try. */
export function logUnlessOutage(message: string, error: unknown): void {
  if (outageOf(error)?.code !== 'unavailable') logFailure(message, error);
}

/** Does the work after each pause, whatever became of it the time before, until the signal fires. */
export async function repeat(everyMs: number, signal: AbortSignal, work: () => Promise<void>): Promise<void> {
  for (await pause(everyMs, signal); !signal.aborted; await pause(everyMs, signal))
    await work().catch((error: unknown) => logUnlessOutage('Regular upkeep failed.', error));
}

/** As `AbortSignal.any`, which on Node 20 leaks into a signal that lives long. */
export async function withSignals<Result>(
  signals: AbortSignal[],
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const joined = new AbortController();
  const abort = (): void => joined.abort();
  for (const signal of signals) signal.addEventListener('abort', abort);
  if (signals.some(({ aborted }) => aborted)) abort();
  try {
    return await work(joined.signal);
  } finally {
    for (const signal of signals) signal.removeEventListener('abort', abort);
  }
}
