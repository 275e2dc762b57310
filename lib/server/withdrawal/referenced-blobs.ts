import type { Transaction } from '../db/transaction';
import type { ScanStore } from '../storage/scan-store';

/** The hashes in the tables. A scan's manifest names one more blob: its frames. */
export interface BlobRoots {
  manifests: string[];
  /** Registrations and masks. */
  others: string[];
}

/** Of the whole installation, or of one patient. */
export async function blobRoots(db: Transaction, patientId: string | null = null): Promise<BlobRoots> {
  const [roots] = await db.$queryRaw<BlobRoots[]>`
    WITH scans AS (SELECT id, "manifestHash" FROM "Scan" WHERE ${patientId}::text IS NULL OR "patientId" = ${patientId})
    SELECT ARRAY(SELECT DISTINCT "manifestHash" FROM scans) AS manifests,
      ARRAY(
        SELECT "registrationHash" FROM "Case"
        WHERE "registrationHash" IS NOT NULL AND (${patientId}::text IS NULL OR "patientId" = ${patientId})
        UNION SELECT "blobHash" FROM "MaskSet" WHERE "scanId" IN (SELECT id FROM scans)) AS others`;
  return roots;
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
