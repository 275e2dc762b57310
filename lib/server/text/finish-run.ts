import type { App } from '../app';
import { inParts } from '../leaderboard/release-units';
import { putPredictions, scoreRun } from '../leaderboard/run-store';

/** For a job whose units are a run's: marks those that failed as failed, and not as missing, then scores the run. */
export async function finishRun(app: App, jobId: string, runId: string): Promise<void> {
  const failed = await app.prisma.textUnit.findMany({ where: { jobId, state: 'failed' } });
  for (const part of inParts(failed)) {
    const outcomes = part.map(({ key, error }) => ({ unitId: key, value: null, failure: error ?? '' }));
    await app.prisma.$transaction((tx) => putPredictions(tx, runId, outcomes));
  }
  await scoreRun(app, runId);
}
