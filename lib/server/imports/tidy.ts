import type { App } from '../app';
import { Prisma } from '../db/generated/client';
import { lockName } from '../jobs/attempt';
import { FolderFiles } from '../storage/folder-files';
import { clearImport } from './end-import';
import { IMPORTS_FOLDER, removeStaging } from './staging';

/** An upload, a preview or a failed cohort holds files that name patients, and so does not wait for ever. */
const KEPT_DAYS = 14;
const DAY_MS = 86_400_000;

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

async function clearIfEnded(app: App, id: string): Promise<void> {
  const { prisma } = app;
  const open = { id, OR: [...WAITING, { state: 'queued' as const }, { state: 'running' as const }] };
  if ((await prisma.import.count({ where: open })) > 0) return;
  // Asked second, since an upload ends at the moment that masks take its files.
  if ((await prisma.maskImport.count({ where: { id, endedAt: null } })) > 0) return;
  // A job that is still ending clears up itself.
  const lock = await app.jobs.peers.tryLock(lockName('import', id));
  if (!lock) return;
  try {
    await ((await prisma.import.count({ where: { id } })) > 0 ? clearImport : removeStaging)(app, id);
  } finally {
    await lock.release();
  }
}

/** Clears the files of imports that cannot go on, in the store and on this machine. */
export async function tidyImports(app: App, abandonedBefore: Date): Promise<void> {
  await app.prisma.import.updateMany({
    where: { state: 'uploading', resumeKey: null, createdAt: { lt: abandonedBefore } },
    data: { state: 'cancelled' },
  });
  await expireImports(app);
  const copied = await new FolderFiles(app.config.dataFolder).folders(IMPORTS_FOLDER);
  for (const id of new Set([...copied, ...(await app.files.folders(IMPORTS_FOLDER))]))
    await clearIfEnded(app, id);
}
