import type { Progress } from '@/lib/contracts/imports';
import { registerStoredPair } from '../cases/register-task';
import { storeDemoScans } from '../demo/demo-task';
import { drawThumbnail } from '../imports/cohort/look-at-scans';
import { storeFoundScan } from '../imports/cohort/store-task';
import { surveyCohort } from '../imports/cohort/survey';
import { preparePair } from '../imports/prepare-pair';

/** The heavy part of each job. Tasks run off the main thread, and so have no database. */
export const TASKS = {
  preparePair,
  surveyCohort,
  drawThumbnail,
  storeFoundScan,
  registerStoredPair,
  storeDemoScans,
};
export type TaskName = keyof typeof TASKS;
export type ReportProgress = (progress: Progress) => void;

export type RunTask = <Name extends TaskName>(
  name: Name,
  input: Parameters<(typeof TASKS)[Name]>[0],
  options: { signal: AbortSignal; onProgress?: ReportProgress },
) => Promise<Awaited<ReturnType<(typeof TASKS)[Name]>>>;

/** Runs a task on the calling thread. */
export const runHere: RunTask = (name, input, { onProgress = () => {} }) => {
  const task = TASKS[name] as (input: unknown, onProgress: ReportProgress) => Promise<never>;
  return task(input, onProgress);
};
