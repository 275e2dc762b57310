import type { Progress } from '@/lib/contracts/imports';
import type { App } from '../app';
import { logUnlessOutage } from '../jobs/repeat';
import type { ReportProgress } from '../jobs/tasks';

const PROGRESS_EVERY_MS = 500;

export interface Watch {
  /** Fires when the import is cancelled or the server stops. */
  signal: AbortSignal;
  onProgress: ReportProgress;
}

/** Runs part of an import. Each progress write also finds out whether the import has been cancelled. */
export async function watching<Result>(
  app: App,
  id: string,
  stopping: AbortSignal,
  work: (watch: Watch) => Promise<Result>,
): Promise<Result> {
  const cancelled = new AbortController();
  let progress: Progress | undefined;
  const timer = setInterval(() => {
    app.prisma.import
      .updateMany({ where: { id, state: 'running' }, data: { progress, state: 'running' } })
      .then(
        ({ count }) => count === 0 && cancelled.abort(),
        (error: unknown) => logUnlessOutage("An import's progress was not stored.", error),
      );
  }, PROGRESS_EVERY_MS);
  try {
    return await work({
      signal: AbortSignal.any([stopping, cancelled.signal]),
      onProgress: (latest) => (progress = latest),
    });
  } finally {
    clearInterval(timer);
  }
}
