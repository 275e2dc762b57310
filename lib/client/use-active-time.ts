import { useQueryClient } from '@tanstack/react-query';
import { useEffect } from 'react';
import { z } from 'zod';
import { isApiError, isGone } from '@/lib/contracts/api-error';
import { requestFor } from '@/lib/contracts/endpoint';
import { readingApi, type Assignment } from '@/lib/contracts/reading';
import { ActiveClock } from '@/lib/domain/study/active-clock';
import { fetchOk } from './api';
import { forget, recall, remember } from './local-storage';
import { randomId } from './random-id';

const REPORT_EVERY_MS = 30_000;
const INPUT_EVENTS = ['pointermove', 'pointerdown', 'wheel', 'keydown'];

/** Seconds by visit, until the server has them. */
const unreported = (assignmentId: string): Record<string, number> =>
  recall(`visits.${assignmentId}`, z.record(z.string(), z.int())) ?? {};

function hold(assignmentId: string, visits: Record<string, number>): void {
  if (Object.keys(visits).length > 0) remember(`visits.${assignmentId}`, visits);
  else forget(`visits.${assignmentId}`);
}

/** Says whether the case has been erased with its patient. */
async function report(assignmentId: string, visitId: string, seconds: number): Promise<boolean> {
  hold(assignmentId, { ...unreported(assignmentId), [visitId]: seconds });
  const { url, init } = requestFor(readingApi.reportVisit, { assignmentId, visitId, seconds });
  const failure = await fetchOk(url, { ...init, keepalive: true }).then(
    () => null,
    (error: unknown) => error,
  );
  if (failure && !(isApiError(failure) && ['notFound', 'gone'].includes(failure.code))) return false;
  const left = Object.entries(unreported(assignmentId)).filter(
    ([id, held]) => id !== visitId || held > seconds,
  );
  hold(assignmentId, Object.fromEntries(left));
  return isGone(failure);
}

const running = new Map<string, () => Promise<void>>();

/** For just before a submission, after which the read may be closed. */
export const reportActiveTime = async (assignmentId: string): Promise<void> => running.get(assignmentId)?.();

/** Tells the server that the read is open, and for how long its reader is at work on it. */
export function useActiveTime({ id, state, mode }: Assignment): void {
  const isCounting = state !== 'submitted' && mode !== 'preview';
  const queries = useQueryClient();
  useEffect(() => {
    if (!isCounting) return;
    for (const [earlierVisit, seconds] of Object.entries(unreported(id)))
      void report(id, earlierVisit, seconds);
    const visitId = randomId();
    const clock = new ActiveClock(performance.now());
    let wasVisible = !document.hidden;
    let reportedSeconds = -1;
    function tick(): void {
      clock.tick(performance.now(), wasVisible);
      wasVisible = !document.hidden;
    }
    async function send(): Promise<void> {
      tick();
      if (clock.seconds === reportedSeconds && !(visitId in unreported(id))) return;
      reportedSeconds = clock.seconds;
      const isErased = await report(id, visitId, clock.seconds);
      if (isErased && running.has(id))
        void queries.invalidateQueries({ queryKey: [readingApi.assignment.path] });
    }

    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true, capture: true };
    for (const type of INPUT_EVENTS)
      window.addEventListener(type, () => clock.touch(performance.now()), options);
    for (const type of ['visibilitychange', 'pagehide'])
      window.addEventListener(type, () => void send(), options);
    const timers = [setInterval(tick, 1000), setInterval(() => void send(), REPORT_EVERY_MS)];
    running.set(id, send);
    void send();
    return () => {
      listening.abort();
      timers.forEach(clearInterval);
      running.delete(id);
      void send();
    };
  }, [id, isCounting, queries]);
}
