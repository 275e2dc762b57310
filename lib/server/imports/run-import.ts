import path from 'node:path';
import { storable } from '@/lib/contracts/values';
import { isInputError } from '@/lib/domain/input-error';
import type { App } from '../app';
import type { Import } from '../db/generated/client';
import { asJson } from '../db/transaction';
import { GAVE_UP, throwIfInterrupted, type JobKind } from '../jobs/job-kind';
import { logFailure } from '../log';
import { outageOf } from '../outage';
import { analyseCohort } from './cohort/analyse';
import { isCohort } from './cohort/cohort-import';
import { cohortResult, commitCohort } from './cohort/commit';
import { clearImport, ENDED } from './end-import';
import { importPair } from './import-pair';
import { removeStaging } from './staging';
import { uploadsOf } from './uploads';
import { watching, type Watch } from './watch';

const UNDER_WAY = { in: ['queued' as const, 'running' as const] };

function reasonFor(app: App, importId: string, error: unknown): string {
  if (isInputError(error))
    return storable(error.message.replaceAll(uploadsOf(app.files, importId).folder + path.sep, ''));
  if (outageOf(error)?.code === 'diskFull') return "The server's disk is full.";
  logFailure('An import failed.', error, { importId });
  return "The import failed on the server. The server's log says why.";
}

async function takeStep(app: App, found: Import, watch: Watch): Promise<void> {
  if (!isCohort(found)) return importPair(app, found, watch);
  if (!found.confirmed) return analyseCohort(app, found, watch);
  const where = { id: found.id, state: 'running' as const };
  if (await commitCohort(app, found, watch)) {
    const result = asJson(await cohortResult(app, found.id));
    await app.prisma.import.updateMany({ where, data: { state: 'done', result, ...ENDED } });
  } else if ((await app.prisma.import.updateMany({ where, data: { state: 'queued' } })).count > 0) {
    await app.jobs.enqueue('import', found.id);
  }
}

async function fail(app: App, found: Import, error: string): Promise<void> {
  // A cohort keeps its files, which may have taken hours to send, so that it can be resumed.
  if (!isCohort(found)) await removeStaging(app, found.id);
  await app.prisma.import.updateMany({
    where: { id: found.id, state: UNDER_WAY },
    data: { state: 'failed', error, ...(!isCohort(found) && ENDED) },
  });
}

async function runImport(app: App, id: string, stopping: AbortSignal): Promise<void> {
  // One that is running has lost its process, since the job's lock is here.
  const [claimed] = await app.prisma.import.updateManyAndReturn({
    where: { id, state: UNDER_WAY },
    data: { state: 'running' },
  });
  try {
    if (claimed) await watching(app, id, stopping, (watch) => takeStep(app, claimed, watch));
  } catch (error) {
    throwIfInterrupted(error, stopping);
    if ((error as Error).name !== 'AbortError') await fail(app, claimed, reasonFor(app, id, error));
  }
  const state = (await app.prisma.import.findUnique({ where: { id } }))?.state;
  if (state === 'done' || state === 'cancelled') await clearImport(app, id);
}

export const importJobs: JobKind = {
  run: runImport,
  pending: ({ prisma }) => prisma.import.findMany({ where: { state: UNDER_WAY }, select: { id: true } }),
  async giveUp(app, id) {
    const found = await app.prisma.import.findFirst({ where: { id, state: UNDER_WAY } });
    if (found) await fail(app, found, GAVE_UP);
  },
};
