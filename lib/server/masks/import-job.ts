import { mkdir } from 'node:fs/promises';
import { maskReportSchema, type MaskReport } from '@/lib/contracts/masks';
import { storable } from '@/lib/contracts/values';
import { InputError, isInputError } from '@/lib/domain/input-error';
import type { App } from '../app';
import type { MaskImport } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { removeStaging } from '../imports/staging';
import { uploadsOf } from '../imports/uploads';
import { GAVE_UP, throwIfInterrupted, type JobKind } from '../jobs/job-kind';
import { logFailure } from '../log';
import { knownScans, type TargetScan } from './known-scans';
import { addMasks } from './mask-sets';
import type { StoredMasks } from './mask-tasks';
import type { MaskSurvey } from './survey-task';

const MOST_NOTES = 200;
/** A report names files, and so does not wait for ever to be dismissed. */
const KEPT_MS = 14 * 86_400_000;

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
    { store: app.store.place, manifestHash, bundle, frameOfReferenceUid },
    { signal },
  );
}

/** Each scan is stored with the report that counts it, so a restart goes on with the next. */
async function storeEach(app: App, job: MaskImport, signal: AbortSignal): Promise<void> {
  const { id, studyId, kind, actorId: authorId } = job;
  const scans = await knownScans(app.prisma, studyId);
  const uploads = uploadsOf(app.files, id);
  const root = job.folder ?? uploads.folder;
  await mkdir(uploads.folder, { recursive: true });
  await uploads.fetch(signal);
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

async function fail(app: App, id: string, error: string): Promise<void> {
  const latest = await app.prisma.maskImport.findFirst({ where: { id, endedAt: null } });
  if (latest) await keep(app.prisma, id, { ...maskReportSchema.parse(latest.report), error }, new Date());
}

async function runMaskImport(app: App, id: string, signal: AbortSignal): Promise<void> {
  const job = await app.prisma.maskImport.findFirst({ where: { id, endedAt: null } });
  if (!job) return;
  try {
    await storeEach(app, job, signal);
  } catch (error) {
    throwIfInterrupted(error, signal);
    if (isInputError(error)) {
      await fail(app, id, storable(error.message.replaceAll(uploadsOf(app.files, id).folder, 'The upload')));
    } else if ((await app.prisma.maskImport.count({ where: { id } })) > 0) {
      logFailure('An import of masks failed.', error, { maskImportId: id });
      await fail(app, id, "The masks could not be read. The server's log says why.");
    }
  }
  await removeStaging(app, id);
}

export const maskJobs: JobKind = {
  run: runMaskImport,
  pending: ({ prisma }) => prisma.maskImport.findMany({ where: { endedAt: null }, select: { id: true } }),
  giveUp: (app, id) => fail(app, id, GAVE_UP),
};

export async function forgetOldReports({ prisma }: App): Promise<void> {
  await prisma.maskImport.deleteMany({ where: { endedAt: { lt: new Date(Date.now() - KEPT_MS) } } });
}
