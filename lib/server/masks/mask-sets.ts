import { registrationQualitySchema } from '@/lib/contracts/imaging';
import { measurementsSchema } from '@/lib/contracts/mask-measurements';
import type { MaskKind } from '@/lib/domain/masks/mask-set';
import type { LesionMatch, Measurements } from '@/lib/domain/masks/measurements';
import type { App } from '../app';
import { audit } from '../audit';
import type { Case, MaskOrigin, MaskSet } from '../db/generated/client';
import { asJson, lockStudy, type Transaction } from '../db/transaction';
import { markStaleAnswers } from '../tumorvqa/stale';
import type { StoredMasks } from './mask-tasks';

export type MeasuredMaskSet = Omit<MaskSet, 'measurements'> & { measurements: Measurements };

export const withMeasurements = (row: MaskSet): MeasuredMaskSet => ({
  ...row,
  measurements: measurementsSchema.parse(row.measurements),
});

/** The version that counts. Null for no scan, or one without masks of the kind. The caller authorises. */
export async function newestMasks(
  db: Transaction,
  scanId: string | null,
  kind: MaskKind,
): Promise<MeasuredMaskSet | null> {
  const row =
    scanId && (await db.maskSet.findFirst({ where: { scanId, kind }, orderBy: { version: 'desc' } }));
  return row ? withMeasurements(row) : null;
}

/** Null until the case is registered, and where its registration is poor: lesions would then pass for new. */
export async function lesionMatches(
  app: App,
  { registrationHash, registrationQuality }: Pick<Case, 'registrationHash' | 'registrationQuality'>,
  baseline: MeasuredMaskSet,
  followup: MeasuredMaskSet,
  signal: AbortSignal,
): Promise<LesionMatch[] | null> {
  if (!registrationHash || registrationQualitySchema.parse(registrationQuality).grade === 'poor') return null;
  if (baseline.measurements.lesions.length + followup.measurements.lesions.length === 0) return [];
  const input = { storeFolder: app.store.folder, registrationHash, sets: { baseline, followup } };
  return app.runTask('matchStoredLesions', input, { signal });
}

export interface NewMasks extends StoredMasks {
  studyId: string;
  scanId: string;
  kind: MaskKind;
  origin: MaskOrigin;
  authorId: string | null;
  /** Of a correction. */
  changedLabels?: string[];
}

/** Adds a version, unless the newest has these very voxels. */
export async function addMasks(
  tx: Transaction,
  masks: NewMasks,
): Promise<{ version: number; isNew: boolean }> {
  const {
    studyId,
    scanId,
    kind,
    origin,
    authorId,
    blobHash,
    measurements,
    warnings,
    changedLabels = [],
  } = masks;
  await lockStudy(tx, studyId);
  const newest = await tx.maskSet.findFirst({
    where: { scanId, kind },
    orderBy: { version: 'desc' },
    omit: { measurements: true },
  });
  if (newest?.blobHash === blobHash) return { version: newest.version, isNew: false };
  const version = (newest?.version ?? 0) + 1;
  const { id } = await tx.maskSet.create({
    select: { id: true },
    data: {
      ...{ scanId, kind, version, origin, authorId, blobHash, warnings, changedLabels },
      measurements: asJson(measurements),
      drawn: measurements.structures.filter(({ region }) => region).length,
    },
  });
  await audit(tx, authorId, {
    action: 'masks.add',
    subjectId: id,
    studyId,
    detail: { scanId, kind, version, origin },
  });
  if (kind === 'reference')
    await markStaleAnswers(tx, { scanId, labels: origin === 'correction' ? changedLabels : 'all' });
  return { version, isNew: true };
}
