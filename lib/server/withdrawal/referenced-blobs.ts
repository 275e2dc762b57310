import type { Transaction } from '../db/transaction';
import type { ScanStore } from '../storage/scan-store';

/** The hashes in the tables. A scan's manifest names one more blob: its frames. */
export interface BlobRoots {
  manifests: string[];
  /** Registrations and masks. */
  others: string[];
}

/** Plain SQL, so that a backup can run it in its own snapshot. */
export const BLOB_ROOTS_SQL = `
  SELECT "manifestHash" AS hash, true AS "isManifest" FROM "Scan"
  UNION SELECT "registrationHash", false FROM "Case" WHERE "registrationHash" IS NOT NULL
  UNION SELECT "blobHash", false FROM "MaskSet"`;

export async function blobRoots(db: Transaction): Promise<BlobRoots> {
  const rows = await db.$queryRawUnsafe<{ hash: string; isManifest: boolean }[]>(BLOB_ROOTS_SQL);
  return {
    manifests: rows.flatMap(({ hash, isManifest }) => (isManifest ? hash : [])),
    others: rows.flatMap(({ hash, isManifest }) => (isManifest ? [] : hash)),
  };
}

export interface ReferencedBlobs {
  hashes: Set<string>;
  /** Missing or damaged, so that their frames are not among the hashes. */
  unreadManifests: string[];
}

const MANIFESTS_AT_ONCE = 16;

export async function blobsUnder(roots: BlobRoots, store: ScanStore): Promise<ReferencedBlobs> {
  const hashes = new Set([...roots.manifests, ...roots.others]);
  const unreadManifests: string[] = [];
  for (let at = 0; at < roots.manifests.length; at += MANIFESTS_AT_ONCE) {
    await Promise.all(
      roots.manifests.slice(at, at + MANIFESTS_AT_ONCE).map((hash) =>
        store.manifest(hash).then(
          ({ framesHash }) => hashes.add(framesHash),
          () => unreadManifests.push(hash),
        ),
      ),
    );
  }
  return { hashes, unreadManifests: unreadManifests.sort() };
}

/** Every blob that the database refers to. */
export const referencedBlobs = async (db: Transaction, store: ScanStore): Promise<ReferencedBlobs> =>
  blobsUnder(await blobRoots(db), store);
