import type { Progress } from '@/lib/contracts/imports';

/**
 * The heavy part of each job. Tasks run off the main thread, and so have no database. Each has a fresh thread,
 * which loads only that task's code.
 */
const TASKS = {
  preparePair: () => import('../imports/prepare-pair'),
  surveyCohort: () => import('../imports/cohort/survey'),
  drawThumbnail: () => import('../imports/cohort/look-at-scans'),
  storeFoundScan: () => import('../imports/cohort/store-task'),
  registerStoredPair: () => import('../cases/register-task'),
  surveyMasks: () => import('../masks/survey-task'),
  storeMaskFiles: () => import('../masks/mask-tasks'),
  storeCorrection: () => import('../masks/mask-tasks'),
  matchStoredLesions: () => import('../masks/mask-tasks'),
  storeDemoAbdomen: () => import('../demo/demo-task'),
  storeDemoScans: () => import('../demo/demo-task'),
  runBuiltIn: () => import('../text/built-in-task'),
  readPredictions: () => import('../leaderboard/tasks'),
  scoreUnits: () => import('../leaderboard/tasks'),
  compareRuns: () => import('../leaderboard/tasks'),
  tryEncoder: () => import('../encoders/try-encoder'),
  drawViews: () => import('../images/draw-views'),
  decodeSlices: () => import('../releases/decode-task'),
  readTumorQuestions: () => import('../tumorvqa/read-task'),
  joinJudgeFile: () => import('../spatialvqa/judge-files'),
  writeRunFiles: () => import('../spatialvqa/judge-files'),
  summariseTraces: () => import('../agents/summarise-traces'),
};
export type TaskName = keyof typeof TASKS;
export type ReportProgress = (progress: Progress) => void;

type Task = (input: never, onProgress: ReportProgress) => unknown;
/** The module's export of the task's name. */
type TaskNamed<Name extends TaskName> =
  Awaited<ReturnType<(typeof TASKS)[Name]>> extends Record<Name, infer Found extends Task> ? Found : never;

export type RunTask = <Name extends TaskName>(
  name: Name,
  input: Parameters<TaskNamed<Name>>[0],
  options: { signal: AbortSignal; onProgress?: ReportProgress },
) => Promise<Awaited<ReturnType<TaskNamed<Name>>>>;

/** Runs a task on the calling thread. */
export const runHere: RunTask = async (name, input, { onProgress = () => {} }) => {
  const loaded = (await TASKS[name]()) as unknown as Record<TaskName, Task>;
  return loaded[name](input as never, onProgress) as never;
};
