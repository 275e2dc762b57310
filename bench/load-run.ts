import { setTimeout as sleep } from 'node:timers/promises';
import type { Random } from '@/lib/domain/random';
import type { Reader } from './load-reader';

export const SAVE_EVERY_MS = 2000;
const FRAME_EVERY_MS = 200;
/** As the reading page and the dashboard do. */
const VISIT_EVERY_MS = 30_000;
const DASHBOARD_EVERY_MS = 10_000;

type Kind = 'save' | 'frame' | 'visit' | 'nextCase' | 'dashboard';

export interface Run {
  /** Of each request that succeeded. */
  timesMs: Record<Kind, number[]>;
  errors: string[];
  frameBytes: number;
  seconds: number;
}

export const percentile = (times: number[], share: number): number | null =>
  times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1] ?? null;

/**
 * Has each reader make `savesEach` saves. The load is open-loop: each request has its moment on a timetable, is never
 * left out, and is timed from that moment. So any wait behind a slow server, or in this process, counts against it.
 */
export async function runLoad(
  readers: Reader[],
  savesEach: number,
  random: Random,
  watchers: (() => Promise<unknown>)[] = [],
): Promise<Run> {
  const timesMs: Run['timesMs'] = { save: [], frame: [], visit: [], nextCase: [], dashboard: [] };
  const run = { timesMs, errors: [] as string[], frameBytes: 0 };
  const [startMs, lengthMs] = [performance.now(), savesEach * SAVE_EVERY_MS];

  async function timed(kind: Kind, dueMs: number, work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
      timesMs[kind].push(performance.now() - dueMs);
    } catch (error) {
      run.errors.push(`${kind}: ${(error as Error).message}`);
    }
  }

  async function every(periodMs: number, act: (dueMs: number) => Promise<void>): Promise<void> {
    const underWay = new Set<Promise<unknown>>();
    for (let atMs = random() * periodMs; atMs < lengthMs; atMs += periodMs) {
      await sleep(Math.max(0, startMs + atMs - performance.now()));
      // A timer can fire a little early.
      const acting: Promise<unknown> = act(Math.min(startMs + atMs, performance.now())).then(() =>
        underWay.delete(acting),
      );
      underWay.add(acting);
    }
    await Promise.all(underWay);
  }

  function work(reader: Reader): Promise<void>[] {
    // The page sends one edit at a time, each on the revision that the last was given.
    let queue = Promise.resolve();
    const save = async (dueMs: number) => {
      await timed('save', dueMs, () => reader.save());
      if (reader.hasFinishedCase) await timed('nextCase', performance.now(), () => reader.goToNextCase());
    };
    const loadFrame = () => reader.loadFrame().then((bytes) => (run.frameBytes += bytes));
    return [
      every(SAVE_EVERY_MS, (dueMs) => (queue = queue.then(() => save(dueMs)))),
      every(FRAME_EVERY_MS, (dueMs) => timed('frame', dueMs, loadFrame)),
      every(VISIT_EVERY_MS, (dueMs) => timed('visit', dueMs, () => reader.reportVisit())),
    ];
  }

  await Promise.all([
    ...readers.flatMap(work),
    ...watchers.map((watch) => every(DASHBOARD_EVERY_MS, (dueMs) => timed('dashboard', dueMs, watch))),
  ]);
  return { ...run, seconds: Math.max(lengthMs, performance.now() - startMs) / 1000 };
}
