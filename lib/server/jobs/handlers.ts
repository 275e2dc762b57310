import type { App } from '../app';
import { AWAITS_REGISTRATION, registerCase } from '../cases/register-case';
import { startCurationJobs } from '../curation/jobs';
import { fillDemo } from '../demo/demo-study';
import { resumeImports, runImport } from '../imports/run-import';
import { startMaskImports } from '../masks/import-job';
import { startTextJobs } from '../text/run-job';
import { startScoringJobs } from '../leaderboard/score-job';

/** The tables, not the queue, say what is left to do, so whatever a crash interrupted is queued again here. */
export async function startJobs(app: App): Promise<void> {
  await resumeImports(app);
  for (const { id } of await app.prisma.case.findMany({ where: AWAITS_REGISTRATION, select: { id: true } })) {
    await app.jobs.enqueue('register', id);
  }
  await app.jobs.work('import', (id, signal) => runImport(app, id, signal));
  await app.jobs.work('register', (id, signal) => registerCase(app, id, signal));
  await app.jobs.work('demo', (id, signal) => fillDemo(app, id, signal));
  await startCurationJobs(app);
  await startMaskImports(app);
  await startTextJobs(app);
  await startScoringJobs(app);
}
