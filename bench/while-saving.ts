import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { readingApi } from '@/lib/contracts/reading';
import { studiesApi } from '@/lib/contracts/studies';
import type { Person } from './dashboard-study';

const PAUSE_BETWEEN_SAVES_MS = 25;

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export const percentile = (times: number[], share: number) =>
  times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1];

/** Gives a function that saves a rating again and again while some work runs, and returns each save's time. */
export async function saverFor(reader: Person) {
  const [{ id: studyId }] = (await reader.call(studiesApi.list, {})).studies;
  const [{ id: assignmentId }] = (await reader.call(readingApi.worklist, { studyId })).assignments;
  const [{ id: itemId }] = (await reader.call(readingApi.assignment, { assignmentId })).items;
  let baseRevision = 0;
  async function save() {
    const value = { kind: 'report', ratings: { reportCorrectness: 1 + (baseRevision % 5) }, comment: '' };
    const { outcome } = await reader.call(readingApi.save, {
      assignmentId,
      itemId,
      editId: randomUUID(),
      baseRevision: baseRevision++,
      value,
    });
    if (outcome !== 'saved') throw new Error(`A save ended as ${outcome}.`);
  }
  return async (work: () => Promise<unknown>) => {
    const [times, state] = [[] as number[], { done: false }];
    const working = work().finally(() => (state.done = true));
    while (!state.done) times.push(await timed(save).finally(() => sleep(PAUSE_BETWEEN_SAVES_MS)));
    await working;
    return times;
  };
}
