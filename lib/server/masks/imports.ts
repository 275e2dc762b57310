import { randomUUID } from 'node:crypto';
import { ApiError } from '@/lib/contracts/api-error';
import {
  MASK_CASES_PER_PAGE,
  maskReportSchema,
  masksApi,
  type ListedScan,
  type MaskReport,
} from '@/lib/contracts/masks';
import { TIMEPOINTS } from '@/lib/domain/imaging/volume';
import type { MaskKind } from '@/lib/domain/masks/mask-set';
import { refuseDemo, requirePi } from '../auth/permissions';
import { caseLabel } from '../cases/case-facts';
import { lockStudy, type Transaction } from '../db/transaction';
import { allowedPath } from '../imports/cohort/sources';
import { ENDED } from '../imports/end-import';
import { requireImport, tooLate } from '../imports/require-import';
import { removeStaging } from '../imports/staging';
import { defineUseCase } from '../use-case';

const NOTHING_YET: MaskReport = {
  formatVersion: 1,
  scans: null,
  stored: 0,
  unchanged: 0,
  refused: 0,
  unmatched: 0,
  notes: [],
  error: null,
};

/** It gives nothing away, so a PI who still has reads to finish may see it. */
export const listMasks = defineUseCase(masksApi.list, async ({ prisma }, actor, { studyId, page }) => {
  await requirePi(prisma, actor, studyId);
  // Read before the masks, so that an import is never shown as ended beside a list that lacks its last scan.
  const running = await prisma.maskImport.findUnique({ where: { studyId } });
  const where = { studyId, OR: [{ baselineId: { not: null } }, { followupId: { not: null } }] };
  const cases = await prisma.case.findMany({
    where,
    orderBy: { number: 'asc' },
    skip: (page - 1) * MASK_CASES_PER_PAGE,
    take: MASK_CASES_PER_PAGE,
  });
  const scanIds = cases.flatMap((each) => TIMEPOINTS.flatMap((timepoint) => each[`${timepoint}Id`] ?? []));
  const sets = await prisma.maskSet.findMany({
    where: { scanId: { in: scanIds } },
    orderBy: { version: 'desc' },
    omit: { measurements: true },
  });
  const summary = (scanId: string, kind: MaskKind): ListedScan['sets'][MaskKind] => {
    const newest = sets.find((set) => set.scanId === scanId && set.kind === kind);
    return newest ? { ...newest, hasWarnings: newest.warnings.length > 0 } : null;
  };
  return {
    total: await prisma.case.count({ where }),
    cases: cases.map((each) => ({
      id: each.id,
      label: caseLabel(each),
      scans: TIMEPOINTS.flatMap((timepoint) => {
        const id = each[`${timepoint}Id`];
        return id
          ? {
              id,
              timepoint,
              sets: { reference: summary(id, 'reference'), predicted: summary(id, 'predicted') },
            }
          : [];
      }),
    })),
    import: running && {
      ...running,
      ...maskReportSchema.parse(running.report),
      hasEnded: running.endedAt !== null,
    },
  };
});

/** Files reach the server as any import's do. That import then ends, and its id and files become this one's. */
async function takeUploads(tx: Transaction, studyId: string, id: string): Promise<void> {
  const where = { id, studyId, state: 'uploading' as const };
  const { count } = await tx.import.updateMany({ where, data: { state: 'cancelled', ...ENDED } });
  if (count === 0) throw tooLate();
}

export const startMaskImport = defineUseCase(
  masksApi.startImport,
  async (app, actor, { studyId, kind, source, scanId }) => {
    refuseDemo(await requirePi(app.prisma, actor, studyId));
    if (scanId && (await app.prisma.scan.count({ where: { id: scanId, patient: { studyId } } })) === 0)
      throw new ApiError('notFound', 'There is no such scan.');
    const id = 'importId' in source ? (await requireImport(app, actor, source.importId)).id : randomUUID();
    const folder = 'folder' in source ? await allowedPath(app, actor, source.folder) : null;
    await app.prisma.$transaction(async (tx) => {
      await lockStudy(tx, studyId);
      await tx.maskImport.deleteMany({ where: { studyId, endedAt: { not: null } } });
      if ((await tx.maskImport.count({ where: { studyId } })) > 0)
        throw new ApiError(
          'conflict',
          'Other masks are being read for this study. Wait until they are done.',
        );
      if ('importId' in source) await takeUploads(tx, studyId, id);
      await tx.maskImport.create({
        data: { id, studyId, actorId: actor.user?.id, kind, scanId, folder, report: NOTHING_YET },
      });
    });
    await app.jobs.enqueue('masks', id);
    return { maskImportId: id };
  },
);

export const dismissMaskImport = defineUseCase(
  masksApi.dismissImport,
  async (app, actor, { studyId, maskImportId }) => {
    await requirePi(app.prisma, actor, studyId);
    // A job that is under way finds its row gone, and stops.
    const { count } = await app.prisma.maskImport.deleteMany({ where: { id: maskImportId, studyId } });
    if (count > 0) await removeStaging(app, maskImportId);
    return {};
  },
);
