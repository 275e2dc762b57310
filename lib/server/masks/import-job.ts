import { readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { maskReportSchema, type MaskReport } from '@/lib/contracts/masks';
import { storable } from '@/lib/contracts/values';
import { InputError, isInputError } from '@/lib/domain/input-error';
import type { App } from '../app';
import type { MaskImport } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { knownScans, type TargetScan } from './known-scans';
import { addMasks } from './mask-sets';
import type { StoredMasks } from './mask-tasks';
import type { MaskSurvey } from './survey-task';

const MOST_NOTES = 200;
/** A report names files, and so does not wait for ever to be dismissed. */
const KEPT_MS = 14 * 86_400_000;

const uploadsFolder = (app: App): string => path.join(app.config.dataFolder, 'mask-imports');
export const uploadsOf = (app: App, id: string): string => path.join(uploadsFolder(app), id);
export const removeUploads = (app: App, id: string): Promise<void> =>
  rm(uploadsOf(app, id), { recursive: true, force: true });

/** Refusals come first, so that warnings never crowd one out. */
function noting(report: MaskReport, isRefusal: boolean, texts: string[]): MaskReport {
  const added = texts.slice(0, MOST_NOTES).map((text) => ({ isRefusal, text: storable(text) }));
  const notes = [...report.notes, ...added].sort((a, b) => Number(b.isRefusal) - Number(a.isRefusal));
  return { ...report, notes: notes.slice(0, MOST_NOTES) };
}

/** False once the import has been dismissed. */
const keep = async (db: Transaction, id: string, report: MaskReport, endedAt?: Date): Promise<boolean> =>
  (await db.maskImport.updateMany({ where: { id }, data: { report, endedAt } })).count > 0;

async function readFor(
  app: App,
  scan: TargetScan,
  { bundle, damage }: MaskSurvey['scans'][number],
  signal: AbortSignal,
): Promise<StoredMasks> {
  if (damage) throw new InputError(damage);
  if (!scan.hasGeometry)
    throw new InputError('The scan has no voxel size or orientation, so nothing in it can be measured.');
  const { manifestHash, frameOfReferenceUid } = scan;
  return app.runTask(
    'storeMaskFiles',
    { storeFolder: app.store.folder, manifestHash, bundle, frameOfReferenceUid },
    { signal },
  );
}

/** Each scan is stored with the report that counts it, so a restart goes on with the next. */
async function storeEach(app: App, job: MaskImport, signal: AbortSignal): Promise<void> {
  const { id, studyId, kind, actorId: authorId } = job;
  const scans = await knownScans(app.prisma, studyId);
  const root = job.folder ?? uploadsOf(app, id);
  const survey = await app.runTask('surveyMasks', { root, scans, chosenId: job.scanId }, { signal });
  let report = maskReportSchema.parse(job.report);
  // Scans that were imported meanwhile change the order. Storing a set again changes nothing.
  if (report.scans !== survey.scans.length) {
    const counts = {
      scans: survey.scans.length,
      unmatched: survey.unmatched.length,
      stored: 0,
      unchanged: 0,
      refused: 0,
    };
    report = noting({ ...report, ...counts, notes: [] }, true, survey.unmatched);
  }
  const byId = new Map(scans.map((scan) => [scan.id, scan]));
  for (const found of survey.scans.slice(report.stored + report.unchanged + report.refused)) {
    const scan = byId.get(found.scanId);
    if (!scan || !(await keep(app.prisma, id, report))) return;
    try {
      const stored = await readFor(app, scan, found, signal);
      report = await app.prisma.$transaction(async (tx) => {
        if (!(await keep(tx, id, report))) return report;
        const { version, isNew, supersedesCorrection } = await addMasks(tx, {
          ...stored,
          studyId,
          scanId: scan.id,
          kind,
          origin: 'upload',
          authorId,
        });
        const counted = isNew
          ? { ...report, stored: report.stored + 1 }
          : { ...report, unchanged: report.unchanged + 1 };
        const superseded = `These masks replace the corrected ones of version ${version - 1}, which can be restored.`;
        const warnings = [...(supersedesCorrection ? [superseded] : []), ...stored.warnings];
        const next = noting(
          counted,
          false,
          warnings.map((warning) => `${scan.label}: ${warning}`),
        );
        await keep(tx, id, next);
        return next;
      });
    } catch (error) {
      if (!isInputError(error)) throw error;
      report = noting({ ...report, refused: report.refused + 1 }, true, [`${scan.label}: ${error.message}`]);
    }
  }
  await keep(app.prisma, id, report, new Date());
}

async function runMaskImport(app: App, id: string, signal: AbortSignal): Promise<void> {
  const job = await app.prisma.maskImport.findFirst({ where: { id, endedAt: null } });
  if (!job) return;
  try {
    await storeEach(app, job, signal);
  } catch (error) {
    if (signal.aborted) return;
    const latest = await app.prisma.maskImport.findUnique({ where: { id } });
    if (latest && !isInputError(error)) console.error(`The import of masks ${id} failed.`, error);
    const cause = isInputError(error)
      ? storable(error.message.replaceAll(uploadsOf(app, id), 'The upload'))
      : "The masks could not be read. The server's log says why.";
    if (latest)
      await keep(app.prisma, id, { ...maskReportSchema.parse(latest.report), error: cause }, new Date());
  }
  await removeUploads(app, id);
}

/** Goes on with the imports that a restart interrupted, and clears the files of all others. */
export async function startMaskImports(app: App): Promise<void> {
  await app.prisma.maskImport.deleteMany({ where: { endedAt: { lt: new Date(Date.now() - KEPT_MS) } } });
  const waiting = await app.prisma.maskImport.findMany({ where: { endedAt: null }, select: { id: true } });
  for (const name of await readdir(uploadsFolder(app)).catch(() => []))
    if (!waiting.some(({ id }) => id === name)) await removeUploads(app, name);
  for (const { id } of waiting) await app.jobs.enqueue('masks', id);
  await app.jobs.work('masks', (id, signal) => runMaskImport(app, id, signal));
}
