import type { DumpHead } from '@/lib/contracts/backup';
import { MANIFEST_FILE } from '@/lib/contracts/deltamed';
import type { Check } from '@/lib/contracts/installation';
import { packageManifestSchema } from '@/lib/contracts/models';
import { sizeInWords } from '@/lib/domain/byte-size';
import { sha256 } from '../storage/blob-store';
import type { ScanStore } from '../storage/scan-store';
import { blobsUnder } from '../withdrawal/referenced-blobs';
import { forEachAtOnce, type Report } from './progress';
import { fault, ok } from './checks';
import { blobKey } from './copy-files';
import { digestOf, isUnreadable } from './synced';
import { namingSome } from './verify-backup';

async function faultsAmong(
  store: ScanStore,
  expected: [key: string, hash: string][],
  onProgress: ReturnType<Report>,
): Promise<{ faults: string[]; bytes: number }> {
  const faults: string[] = [];
  let bytes = 0;
  async function verify([key, hash]: [string, string]): Promise<void> {
    try {
      const found = await digestOf(store.files.stream(key));
      bytes += found?.bytes ?? 0;
      if (found?.sha256 !== hash) faults.push(`${key} is ${found ? 'damaged' : 'missing'}`);
    } catch (error) {
      const failure = error as NodeJS.ErrnoException;
      if (!isUnreadable(failure)) throw error;
      faults.push(`${key} cannot be read (${failure.code})`);
    }
  }
  await forEachAtOnce(expected, verify, onProgress);
  return { faults: faults.sort(), bytes };
}

/** Hashes each file that the database refers to or, without the database, each that is there. */
export async function checkScans(store: ScanStore, blobs: DumpHead['blobs'], report: Report): Promise<Check> {
  const hashes = blobs ? (await blobsUnder(blobs, store)).hashes : new Set<string>();
  if (!blobs) for await (const { hash } of store.list()) hashes.add(hash);
  const { faults, bytes } = await faultsAmong(
    store,
    [...hashes].map((hash) => [blobKey(hash), hash]),
    report('Hashing the stored scans'),
  );
  if (faults.length === 0)
    return ok(
      'scans',
      `Scans, registrations and masks match their hashes (files: ${hashes.size}, ${sizeInWords(bytes)}).`,
    );
  return fault(
    'scans',
    `${faults.length} of ${hashes.size} files in ${store.files.label} cannot be used:${namingSome(faults)}`,
    '`deltaread restore FOLDER --files` puts them back from a backup, and changes nothing else.',
  );
}

export async function checkModels(store: ScanStore, report: Report): Promise<Check[]> {
  const ids = new Set<string>();
  for await (const { key } of store.files.list('models'))
    if (/^models\/[0-9a-f]{64}\//.test(key)) ids.add(key.split('/')[1]);
  const expected: [string, string][] = [];
  for (const id of ids) {
    const key = `models/${id}/${MANIFEST_FILE}`;
    expected.push([key, id]);
    const text = await store.files.read(key).then(String, () => '');
    if (sha256(text) !== id) continue;
    for (const [name, file] of Object.entries(packageManifestSchema.parse(JSON.parse(text)).files))
      expected.push([`models/${id}/${name}`, file.sha256]);
  }
  if (ids.size === 0) return [];
  const { faults, bytes } = await faultsAmong(store, expected, report('Hashing the model packages'));
  return [
    faults.length === 0
      ? ok('models', `They match their manifests (${sizeInWords(bytes)}).`)
      : fault(
          'models',
          `Some of their files cannot be used:${namingSome(faults)}`,
          '`deltaread model add FOLDER` mends a package.',
        ),
  ];
}
