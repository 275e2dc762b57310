import type { App } from '../app';
import { GATHERING, gatherRelease } from '../releases/gather';
import { runBulkAction, UNDER_WAY } from './bulk-job';

/** Takes up again, where they stopped, the bulk actions and releases that a restart interrupted. */
export async function startCurationJobs(app: App): Promise<void> {
  const select = { id: true };
  for (const { id } of await app.prisma.bulkAction.findMany({
    where: { state: { in: [...UNDER_WAY] } },
    select,
  }))
    await app.jobs.enqueue('bulk', id);
  for (const { id } of await app.prisma.release.findMany({ where: GATHERING, select }))
    await app.jobs.enqueue('release', id);
  await app.jobs.work('bulk', (id, signal) => runBulkAction(app, id, signal));
  await app.jobs.work('release', (id, signal) => gatherRelease(app, id, signal));
}
