import { registrationQualitySchema } from '@/lib/contracts/imaging';
import { measurementsSchema } from '@/lib/contracts/mask-measurements';
import type { MaskKind } from '@/lib/domain/masks/mask-set';
import type { LesionMatch, Measurements } from '@/lib/domain/masks/measurements';
import type { App } from '../app';
import { audit } from '../audit';
import type { Actor } from '../auth/actor';
import type { Case, MaskOrigin, MaskSet } from '../db/generated/client';
import { asJson, lockStudy, type Transaction } from '../db/transaction';
import { markStaleAnswers } from '../tumorvqa/stale';
import { discardLateBlob } from '../withdrawal/late-blobs';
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

/** An agent asks for one case's matches again and again. Their inputs go by their hashes, so none grows stale. */
const recentMatches = new Map<string, LesionMatch[]>();
const REMEMBERED_MATCHES = 200;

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
  const input = { store: app.store.place, registrationHash, sets: { baseline, followup } };
  const key = [registrationHash, baseline.blobHash, followup.blobHash].join();
  const matches = recentMatches.get(key) ?? (await app.runTask('matchStoredLesions', input, { signal }));
  if (recentMatches.size >= REMEMBERED_MATCHES) recentMatches.clear();
  recentMatches.set(key, matches);
  return matches;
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

export interface AddedMasks {
  version: number;
  isNew: boolean;
  /** The version before it holds corrections, which this one lacks. */
  supersedesCorrection: boolean;
}

/** Adds a version, unless the newest has these voxels. The last upload, sent again, does not undo corrections. */
export async function addMasks(tx: Transaction, masks: NewMasks, actor?: Actor): Promise<AddedMasks> {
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
  // Its patient was withdrawn while the masks were read.
  if ((await tx.scan.count({ where: { id: scanId } })) === 0) {
    await discardLateBlob(tx, studyId, { hash: blobHash, kind: 'masks', madeFrom: [] });
    return { version: 0, isNew: false, supersedesCorrection: false };
  }
  const earlier = await tx.maskSet.findMany({
    where: { scanId, kind },
    orderBy: { version: 'desc' },
    select: { version: true, blobHash: true, origin: true },
  });
  const newest = earlier.at(0);
  const lastUpload = origin === 'upload' ? earlier.find((each) => each.origin === 'upload') : undefined;
  if (newest && [newest, lastUpload].some((each) => each?.blobHash === blobHash))
    return { version: newest.version, isNew: false, supersedesCorrection: false };
  const version = (newest?.version ?? 0) + 1;
  const { id } = await tx.maskSet.create({
    select: { id: true },
    data: {
      ...{ scanId, kind, version, origin, authorId, blobHash, warnings, changedLabels },
      measurements: asJson(measurements),
      drawn: measurements.structures.filter(({ region }) => region).length,
    },
  });
  await audit(tx, actor ?? authorId, {
    action: 'masks.add',
    subjectId: id,
    studyId,
    detail: { scanId, kind, version, origin },
  });
  if (kind === 'reference')
    await markStaleAnswers(tx, { scanId, labels: origin === 'correction' ? changedLabels : 'all' });
  return {
    version,
    isNew: true,
    supersedesCorrection: origin !== 'correction' && newest?.origin === 'correction',
  };
}
