import { ApiError } from '@/lib/contracts/api-error';
import {
  caseImagesApi,
  registrationSummarySchema,
  type CaseImages,
  type ReadScan,
} from '@/lib/contracts/case-images';
import { framesUrlOf } from '@/lib/contracts/dicomweb';
import { requestFor } from '@/lib/contracts/endpoint';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import type { App } from '../app';
import type { Actor } from '../auth/actor';
import { intervalDays } from '../cases/case-facts';
import type { Transaction } from '../db/transaction';
import { sha256 } from '../storage/blob-store';
import { defineUseCase } from '../use-case';
import { openedCase, type OpenedScan } from './opened-case';
import { NO_SUCH_CASE, requireOpening, type Opening } from './opening';

const readScan = ({ grid, facts, studyUid, seriesUid }: OpenedScan): ReadScan => ({
  grid,
  facts,
  framesUrl: framesUrlOf({ studyUid, seriesUid }),
});

/** The address changes with the file, since a corrected scan is registered again while a browser holds the old one. */
function registrationUrl({ kind, id, studyId }: Opening, hash: string): string {
  const version = sha256(id + hash).slice(0, 12);
  return kind === 'assignment'
    ? requestFor(caseImagesApi.assignmentRegistration, { assignmentId: id, version }).url
    : requestFor(caseImagesApi.caseRegistration, { studyId, caseId: id, version }).url;
}

/** The caller has authorised the opening. */
export async function caseImages(db: Transaction, opening: Opening): Promise<CaseImages> {
  const { scans, case: found } = await openedCase(db, opening);
  const own = (timepoint: Timepoint): ReadScan | null =>
    scans.filter((scan) => scan.timepoint === timepoint).map(readScan)[0] ?? null;
  const reports = await db.sourceReport.findMany({ where: { caseId: opening.caseId } });
  const reportOf = (timepoint: Timepoint): (typeof reports)[number] | null =>
    reports.find((report) => report.timepoint === timepoint) ?? null;
  const pair = { baseline: own('baseline'), followup: own('followup') };
  const scanIds = [found.baselineId, found.followupId].filter((id) => id !== null);
  const hasMasks = await db.maskSet.findFirst({ where: { scanId: { in: scanIds } }, select: { id: true } });
  return {
    ...(hasMasks && { masks: { opening: opening.kind, openingId: opening.id } }),
    scans: pair,
    otherScans: scans
      .filter(({ timepoint }) => timepoint === null)
      .map((scan) => ({
        ...readScan(scan),
        id: `scan-${scan.number}`,
        sameSpaceAs: scan.sameSpaceAs,
        day: intervalDays({ baseline: pair.baseline ?? pair.followup, followup: scan }),
      })),
    intervalDays: intervalDays(pair),
    synthetic: found.synthetic,
    sourceReports: { baseline: reportOf('baseline'), followup: reportOf('followup') },
    registration: found.registrationHash
      ? {
          ...registrationSummarySchema.parse(found.registrationQuality),
          url: registrationUrl(opening, found.registrationHash),
        }
      : null,
  };
}

async function registrationReply(app: App, { caseId }: Opening): Promise<Response> {
  const { registrationHash } = await app.prisma.case.findUniqueOrThrow({ where: { id: caseId } });
  if (!registrationHash) throw new ApiError('notFound', 'This case has no registration yet.');
  return new Response(await app.store.read(registrationHash), {
    headers: { 'content-type': 'application/octet-stream' },
  });
}

const inAssignment = (app: App, actor: Actor, input: { assignmentId: string }): Promise<Opening> =>
  requireOpening(app.prisma, actor, { kind: 'assignment', id: input.assignmentId });

async function inCase(app: App, actor: Actor, input: { studyId: string; caseId: string }): Promise<Opening> {
  const opening = await requireOpening(app.prisma, actor, { kind: 'case', id: input.caseId });
  if (opening.studyId !== input.studyId) throw new ApiError('notFound', NO_SUCH_CASE);
  return opening;
}

export const getAssignmentImages = defineUseCase(caseImagesApi.ofAssignment, async (app, actor, input) =>
  caseImages(app.prisma, await inAssignment(app, actor, input)),
);

export const getAssignmentRegistration = defineUseCase(
  caseImagesApi.assignmentRegistration,
  async (app, actor, input) => registrationReply(app, await inAssignment(app, actor, input)),
);

export const getCaseImages = defineUseCase(caseImagesApi.ofCase, async (app, actor, input) =>
  caseImages(app.prisma, await inCase(app, actor, input)),
);

export const getCaseRegistration = defineUseCase(caseImagesApi.caseRegistration, async (app, actor, input) =>
  registrationReply(app, await inCase(app, actor, input)),
);
