import type { App } from '../app';
import { registrationJobs } from '../cases/register-case';
import { bulkJobs } from '../curation/bulk-job';
import { demoJobs } from '../demo/demo-study';
import { importJobs } from '../imports/run-import';
import { tidyImports } from '../imports/tidy';
import { failAbandonedRuns, scoringJobs } from '../leaderboard/score-job';
import { forgetOldReports, maskJobs } from '../masks/import-job';
import { releaseJobs } from '../releases/gather';
import { removeOldPartials } from '../storage/partials';
import { builtInJobs, modelJobs } from '../text/run-job';
import { withdrawalJobs } from '../withdrawal/finish';
import type { JobKind } from './job-kind';
import type { Queue } from './queue';
import { logUnlessOutage, repeat } from './repeat';
import { startWorking } from './lanes';

const TIDY_EVERY_MS = 60_000;
/** Longer than any request may last. */
const ABANDONED_MS = 24 * 3_600_000;

const KINDS: Record<Queue, JobKind> = {
  import: importJobs,
  register: registrationJobs,
  demo: demoJobs,
  bulk: bulkJobs,
  release: releaseJobs,
  masks: maskJobs,
  text: builtInJobs,
  model: modelJobs,
  score: scoringJobs,
  withdraw: withdrawalJobs,
};

export const startJobs = (app: App): Promise<void> => startWorking(app, KINDS);

/** Ends what requests began before `abandonedBefore` and never finished, and clears what nothing needs. */
async function tidy(app: App, abandonedBefore: Date): Promise<void> {
  await failAbandonedRuns(app, abandonedBefore);
  await forgetOldReports(app);
  await tidyImports(app, abandonedBefore);
  await removeOldPartials(app.files, abandonedBefore);
}

/** Every process that stays up tidies, since each may have copies of files on its own disk. */
export async function startTidying(app: App): Promise<void> {
  const longAgo = (): Date => new Date(Date.now() - ABANDONED_MS);
  // What is unfinished may be another process's work in hand, unless there is none.
  await tidy(app, (await app.jobs.isAlone()) ? new Date() : longAgo()).catch((error: unknown) =>
    logUnlessOutage('Tidying failed.', error),
  );
  app.jobs.keep(repeat(TIDY_EVERY_MS, app.jobs.stopping, () => tidy(app, longAgo())));
}
