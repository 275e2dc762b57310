import type { App } from '../app';
import { AWAITS_REGISTRATION } from '../cases/register-case';
import type { BlobKind, DiscardedBlob } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import type { ScanStore } from '../storage/scan-store';

/** Notes a patient's blobs while their rows can still name them. */
export async function discardBlobsOf(tx: Transaction, patientId: string): Promise<void> {
  const scans = await tx.scan.findMany({
    where: { patientId },
    select: { manifestHash: true, pixelsHash: true, maskSets: { select: { blobHash: true } } },
  });
  const cases = await tx.case.findMany({ where: { patientId }, include: { replacedRegistrations: true } });
  const madeFrom = scans.map(({ manifestHash }) => manifestHash);
  const blobs = [
    ...scans.map(({ manifestHash: hash, pixelsHash }) => ({ kind: 'scan' as const, hash, pixelsHash })),
    ...scans.flatMap(({ maskSets }) =>
      maskSets.map(({ blobHash: hash }) => ({ kind: 'masks' as const, hash })),
    ),
    ...cases
      .flatMap((each) => [each.registrationHash, ...each.replacedRegistrations.map(({ hash }) => hash)])
      .flatMap((hash) => (hash ? { kind: 'registration' as const, hash, madeFrom } : [])),
  ];
  await tx.discardedBlob.createMany({
    data: blobs.map((blob) => ({ madeFrom: [], ...blob, patientId })),
    skipDuplicates: true,
  });
}

type Verdict = 'remove' | 'keep' | 'later';

const framesOf = (store: ScanStore, manifestHash: string): Promise<string | null> =>
  store.manifest(manifestHash).then(
    ({ framesHash }) => framesHash,
    (error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT') return null;
      throw error;
    },
  );

/** The same voxels on another grid have another manifest, and the same frames. */
async function sharesFrames(
  tx: Transaction,
  store: ScanStore,
  { pixelsHash }: DiscardedBlob,
  framesHash: string,
): Promise<boolean> {
  if (pixelsHash && (await tx.scan.count({ where: { pixelsHash } })) > 0) return true;
  const unknown = await tx.scan.groupBy({
    by: ['manifestHash'],
    where: pixelsHash ? { pixelsHash: null } : {},
  });
  for (const { manifestHash } of unknown)
    if ((await framesOf(store, manifestHash)) === framesHash) return true;
  return false;
}

/**
 * Whether another row refers to the blob, or a job is about to. An import stores its scans after it has written
 * their rows, so the table's lock keeps it out. Registrations and masks are stored first, so their jobs are waited for.
 */
const JUDGES: Record<BlobKind, (tx: Transaction, blob: DiscardedBlob, studyId: string) => Promise<Verdict>> =
  {
    async scan(tx, { hash }, studyId) {
      // It would fail on a scan that it can no longer read, and with it the other patients' masks.
      if ((await tx.maskImport.count({ where: { studyId, endedAt: null } })) > 0) return 'later';
      await tx.$executeRaw`LOCK TABLE "Scan" IN SHARE MODE`;
      return (await tx.scan.count({ where: { manifestHash: hash } })) > 0 ? 'keep' : 'remove';
    },
    async registration(tx, { hash, madeFrom }) {
      const alike = { ...AWAITS_REGISTRATION, baseline: { manifestHash: { in: madeFrom } } };
      if ((await tx.case.count({ where: alike })) > 0) return 'later';
      return (await tx.case.count({ where: { registrationHash: hash } })) > 0 ? 'keep' : 'remove';
    },
    async masks(tx, { hash }) {
      if ((await tx.maskImport.count({ where: { endedAt: null } })) > 0) return 'later';
      return (await tx.maskSet.count({ where: { blobHash: hash } })) > 0 ? 'keep' : 'remove';
    },
  };

/** Removes those of a withdrawn patient's blobs that nobody else has. A stop at any point loses track of none. */
export async function removeDiscardedBlobs(
  { prisma, store }: Pick<App, 'prisma' | 'store'>,
  { patientId, studyId }: { patientId: string; studyId: string },
): Promise<void> {
  for (const blob of await prisma.discardedBlob.findMany({ where: { patientId } })) {
    const { hash, kind } = blob;
    await prisma.$transaction(async (tx) => {
      const verdict = await JUDGES[kind](tx, blob, studyId);
      if (verdict === 'later') return;
      if (verdict === 'remove') {
        // The frames go first, since only the manifest names them.
        const framesHash = kind === 'scan' ? await framesOf(store, hash) : null;
        if (framesHash && !(await sharesFrames(tx, store, blob, framesHash))) await store.remove(framesHash);
        await store.remove(hash);
      }
      await tx.discardedBlob.deleteMany({ where: { patientId, hash } });
    });
  }
}
