import { readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { pairRequestSchema, type ImportResult, type Progress } from '@/lib/contracts/imports';
import { isInputError } from '@/lib/domain/input-error';
import type { App } from '../app';
import { audit } from '../audit';
import { caseLabel } from '../cases/case-facts';
import { saveCase } from '../cases/save-case';
import { Prisma, type Import } from '../db/generated/client';
import { asJson } from '../db/transaction';
import { ScanStore } from '../storage/scan-store';
import type { PreparedPair } from './prepare-pair';
import { importsFolder, stagingOf } from './staging';

const PROGRESS_EVERY_MS = 500;
export const ENDED = { request: Prisma.DbNull, progress: Prisma.DbNull };

/** Runs the heavy part. Each progress write also finds out whether the import has been cancelled. */
async function prepare(
  app: App,
  { id, request, actorId }: Import,
  stopping: AbortSignal,
): Promise<PreparedPair> {
  const cancelled = new AbortController();
  let progress: Progress = { stage: 'Starting', fraction: 0 };
  const timer = setInterval(() => {
    app.prisma.import
      .updateMany({ where: { id, state: 'running' }, data: { progress } })
      .then(({ count }) => count === 0 && cancelled.abort(), console.error);
  }, PROGRESS_EVERY_MS);
  try {
    return await app.runTask(
      'preparePair',
      {
        request: pairRequestSchema.parse(request),
        storeFolder: stagingOf(app, id).scans,
        followLinks: actorId === null,
      },
      { signal: AbortSignal.any([stopping, cancelled.signal]), onProgress: (latest) => (progress = latest) },
    );
  } finally {
    clearInterval(timer);
  }
}

/** One transaction: the case is there whole, or not at all. Returns null if the import was cancelled. */
function commit(
  app: App,
  { id, studyId, actorId }: Import,
  { incoming, notes }: PreparedPair,
): Promise<string | null> {
  return app.prisma.$transaction(async (tx) => {
    const { count } = await tx.import.updateMany({
      where: { id, state: 'running' },
      data: { state: 'done', ...ENDED },
    });
    if (count === 0) return null;
    const saved = await saveCase(tx, studyId, incoming);
    const label = caseLabel(saved);
    const more = saved.kept.map(
      (what) => `${label} keeps its own version of ${what}, which differs from the table's.`,
    );
    const submitted = await tx.assignment.count({ where: { caseId: saved.id, submittedAt: { not: null } } });
    if (submitted > 0 && saved.itemsAdded > 0) {
      more.push(
        `Submitted reads of ${label} (${submitted}) lack the added items until their readers reopen them.`,
      );
    }
    const result: ImportResult = {
      cases: [{ id: saved.id, label, created: saved.created, itemsAdded: saved.itemsAdded }],
      notes: [...notes, ...more],
    };
    await tx.import.update({ where: { id }, data: { result: asJson(result) } });
    await audit(tx, actorId, {
      action: 'case.import',
      subjectId: saved.id,
      studyId,
      detail: { importId: id },
    });
    const staged = new ScanStore(stagingOf(app, id).scans);
    await app.store.takeScans(
      staged,
      Object.values(incoming.scans).map((scan) => scan.manifestHash),
    );
    return saved.id;
  });
}

function reasonFor(app: App, importId: string, error: unknown): string {
  if (isInputError(error)) return error.message.replaceAll(stagingOf(app, importId).uploads + path.sep, '');
  if ((error as NodeJS.ErrnoException).code === 'ENOSPC') return "The server's disk is full.";
  console.error(`Import ${importId} failed.`, error);
  return "The import failed on the server. The server's log says why.";
}

export async function runImport(app: App, id: string, stopping: AbortSignal): Promise<void> {
  const [claimed] = await app.prisma.import.updateManyAndReturn({
    where: { id, state: 'queued' },
    data: { state: 'running' },
  });
  if (!claimed) return;
  const removeFiles = (): Promise<void> => rm(stagingOf(app, id).root, { recursive: true, force: true });
  let caseId: string | null;
  try {
    caseId = await commit(app, claimed, await prepare(app, claimed, stopping));
  } catch (error) {
    if (stopping.aborted) return;
    await removeFiles();
    if ((error as Error).name === 'AbortError') return;
    const data = { state: 'failed' as const, error: reasonFor(app, id, error), ...ENDED };
    await app.prisma.import.updateMany({ where: { id, state: 'running' }, data });
    return;
  }
  await removeFiles();
  if (caseId) await app.jobs.enqueue('register', caseId);
}

/** At start: goes on with imports that were under way, and clears the files of those that cannot go on. */
export async function resumeImports(app: App): Promise<void> {
  await app.prisma.import.updateMany({ where: { state: 'uploading' }, data: { state: 'cancelled' } });
  const resumed = await app.prisma.import.updateManyAndReturn({
    where: { state: { in: ['queued', 'running'] } },
    data: { state: 'queued' },
  });
  for (const name of await readdir(importsFolder(app)).catch(() => [])) {
    if (!resumed.some(({ id }) => id === name))
      await rm(stagingOf(app, name).root, { recursive: true, force: true });
  }
  for (const { id } of resumed) await app.jobs.enqueue('import', id);
}
