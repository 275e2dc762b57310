import { ApiError } from '@/lib/contracts/api-error';
import { masksApi, type MeasuredSet } from '@/lib/contracts/masks';
import { TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { MASK_KINDS } from '@/lib/domain/masks/mask-set';
import { audit } from '../audit';
import type { Actor } from '../auth/actor';
import { requireUnblinded } from '../auth/permissions';
import { caseLabel } from '../cases/case-facts';
import type { Case } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { download } from '../download';
import { NO_SUCH_CASE } from '../images/opening';
import { defineUseCase } from '../use-case';
import { addMasks, lesionMatches, newestMasks, withMeasurements, type MeasuredMaskSet } from './mask-sets';
import { noMasks } from './opened-masks';

async function requireCase(
  db: Transaction,
  actor: Actor,
  input: { studyId: string; caseId: string },
): Promise<Case> {
  await requireUnblinded(db, actor, input.studyId, 'answers');
  const found = await db.case.findFirst({ where: { id: input.caseId, studyId: input.studyId } });
  if (!found) throw new ApiError('notFound', NO_SUCH_CASE);
  return found;
}

async function requireSet(
  db: Transaction,
  actor: Actor,
  { studyId, maskSetId }: { studyId: string; maskSetId: string },
): Promise<MeasuredMaskSet & { pseudonym: string }> {
  await requireUnblinded(db, actor, studyId, 'answers');
  const set = await db.maskSet.findUnique({ where: { id: maskSetId } });
  const patient =
    set && (await db.patient.findFirst({ where: { studyId, scans: { some: { id: set.scanId } } } }));
  if (!set || !patient) throw noMasks();
  return { ...withMeasurements(set), pseudonym: patient.pseudonym };
}

async function versionsOf(
  db: Transaction,
  { scanId, kind }: MeasuredMaskSet,
): Promise<MeasuredSet['versions']> {
  const rows = await db.maskSet.findMany({
    where: { scanId, kind },
    orderBy: { version: 'desc' },
    omit: { measurements: true },
  });
  const authors = await db.user.findMany({
    where: { id: { in: rows.flatMap(({ authorId }) => authorId ?? []) } },
  });
  return rows.map((row) => ({
    ...row,
    author: authors.find(({ id }) => id === row.authorId)?.name ?? null,
    createdAt: row.createdAt.toISOString(),
  }));
}

export const getCaseMasks = defineUseCase(masksApi.ofCase, async ({ prisma }, actor, input) => {
  const found = await requireCase(prisma, actor, input);
  const sets = [];
  for (const timepoint of TIMEPOINTS) {
    for (const kind of MASK_KINDS) {
      const newest = await newestMasks(prisma, found[`${timepoint}Id`], kind);
      if (newest) sets.push({ ...newest, timepoint, versions: await versionsOf(prisma, newest) });
    }
  }
  return { label: caseLabel(found), sets };
});

export const getLesionMatches = defineUseCase(masksApi.matches, async (app, actor, input, { request }) => {
  const found = await requireCase(app.prisma, actor, input);
  const baseline = await newestMasks(app.prisma, found.baselineId, input.kind);
  const followup = await newestMasks(app.prisma, found.followupId, input.kind);
  return {
    matches: baseline && followup && (await lesionMatches(app, found, baseline, followup, request.signal)),
  };
});

export const restoreMasks = defineUseCase(masksApi.restore, async ({ prisma }, actor, input) => {
  const earlier = await requireSet(prisma, actor, input);
  const authorId = actor.user?.id ?? null;
  return prisma.$transaction((tx) =>
    addMasks(
      tx,
      { ...earlier, studyId: input.studyId, origin: 'restoration', authorId, changedLabels: [] },
      actor,
    ),
  );
});

export const downloadMasks = defineUseCase(masksApi.download, async (app, actor, input) => {
  const { id, blobHash, pseudonym, kind, version } = await requireSet(app.prisma, actor, input);
  await audit(app.prisma, actor, { action: 'masks.export', subjectId: id, studyId: input.studyId });
  const { atlasZip } = await import('@/lib/formats/masks/atlas-zip');
  const { decodeMasks } = await import('@/lib/formats/masks/mask-file');
  const masks = decodeMasks(await app.store.read(blobHash));
  return download(atlasZip(masks), `${pseudonym}-${kind}-masks-v${version}.zip`, 'application/zip');
});
