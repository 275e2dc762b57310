import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { storable } from '@/lib/contracts/values';
import { isInputError } from '@/lib/domain/input-error';
import type { App } from '../app';
import { Prisma, type Import } from '../db/generated/client';
import { asJson } from '../db/transaction';
import { analyseCohort } from './cohort/analyse';
import { isCohort } from './cohort/cohort-import';
import { cohortResult, commitCohort } from './cohort/commit';
import { clearImport, ENDED } from './end-import';
import { importPair } from './import-pair';
import { importsFolder, removeStaging, stagingOf } from './staging';
import { watching, type Watch } from './watch';

/** An upload, a preview or a failed cohort holds files that name patients, and so does not wait for ever. */
const KEPT_DAYS = 14;
const DAY_MS = 86_400_000;

function reasonFor(app: App, importId: string, error: unknown): string {
  if (isInputError(error))
    return storable(error.message.replaceAll(stagingOf(app, importId).uploads + path.sep, ''));
  if ((error as NodeJS.ErrnoException).code === 'ENOSPC') return "The server's disk is full.";
  console.error(`Import ${importId} failed.`, error);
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

export async function runImport(app: App, id: string, stopping: AbortSignal): Promise<void> {
  const [claimed] = await app.prisma.import.updateManyAndReturn({
    where: { id, state: 'queued' },
    data: { state: 'running' },
  });
  if (!claimed) return;
  try {
    await watching(app, id, stopping, (watch) => takeStep(app, claimed, watch));
  } catch (error) {
    if (stopping.aborted) return;
    if ((error as Error).name !== 'AbortError') {
      // A cohort keeps its files, which may have taken hours to send, so that it can be resumed.
      if (!isCohort(claimed)) await removeStaging(app, id);
      const failed = {
        state: 'failed' as const,
        error: reasonFor(app, id, error),
        ...(!isCohort(claimed) && ENDED),
      };
      await app.prisma.import.updateMany({ where: { id, state: 'running' }, data: failed });
    }
  }
  const { state } = await app.prisma.import.findUniqueOrThrow({ where: { id } });
  if (state === 'done' || state === 'cancelled') await clearImport(app, id);
}

const WAITING = [
  { state: 'uploading' },
  { state: 'preview' },
  { state: 'failed', request: { not: Prisma.DbNull } },
] satisfies Prisma.ImportWhereInput[];

/** Gives up the imports that have waited too long for a person. */
export async function expireImports(app: App): Promise<void> {
  const expired = await app.prisma.import.updateManyAndReturn({
    where: { OR: WAITING, createdAt: { lt: new Date(Date.now() - KEPT_DAYS * DAY_MS) } },
    data: { state: 'cancelled' },
  });
  for (const { id } of expired) await clearImport(app, id);
}

/** At start: goes on with imports that were under way, and clears the files of those that cannot go on. */
export async function resumeImports(app: App): Promise<void> {
  await app.prisma.import.updateMany({
    where: { state: 'uploading', resumeKey: null },
    data: { state: 'cancelled' },
  });
  await expireImports(app);
  const resumed = await app.prisma.import.updateManyAndReturn({
    where: { state: { in: ['queued', 'running'] } },
    data: { state: 'queued' },
  });
  const waiting = await app.prisma.import.findMany({ where: { OR: WAITING }, select: { id: true } });
  for (const name of await readdir(importsFolder(app)).catch(() => [])) {
    if ([...resumed, ...waiting].some(({ id }) => id === name)) continue;
    await ((await app.prisma.import.count({ where: { id: name } })) > 0 ? clearImport : removeStaging)(
      app,
      name,
    );
  }
  for (const { id } of resumed) await app.jobs.enqueue('import', id);
}
