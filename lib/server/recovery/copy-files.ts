import { readFile, rm, stat } from 'node:fs/promises';
import type { BackedUpFile, BackupManifest, DumpHead } from '@/lib/contracts/backup';
import { scanManifestSchema } from '@/lib/contracts/imaging';
import { sha256 as hashOf } from '../storage/blob-store';
import { KEPT_FOLDERS } from '../storage/file-store';
import type { ScanStore } from '../storage/scan-store';
import { forEachAtOnce, type Report } from './progress';
import type { BackupFolder } from './backup-folder';

export const blobKey = (hash: string): string => `scans/${hash.slice(0, 2)}/${hash}`;

export type Copied = Pick<BackupManifest, 'files' | 'lacks'> & { copiedFiles: number; copiedBytes: number };

/** Copies what the folder lacks. A file that the store has since lost stays in, from an earlier backup. */
export async function copyFiles(
  store: ScanStore,
  folder: BackupFolder,
  { blobs, earlier }: { blobs: DumpHead['blobs']; earlier: BackedUpFile[] },
  report: Report,
): Promise<Copied> {
  const result: Copied = { files: [], lacks: [], copiedFiles: 0, copiedBytes: 0 };
  const known = new Map(earlier.map((file) => [file.key, file]));
  const heldBytes = (hash: string): Promise<number | null> =>
    stat(folder.fileWith(hash)).then(
      ({ size }) => size,
      () => null,
    );

  async function copy(key: string, expected?: string): Promise<BackedUpFile | null> {
    try {
      const digest = await folder.putFile(store.files.stream(key));
      if (expected && digest.sha256 !== expected) return null;
      result.copiedFiles++;
      result.copiedBytes += digest.bytes;
      return { key, ...digest };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT' && (await store.files.size(key)) === null)
        return null;
      throw error;
    }
  }

  const seen = new Set<string>();
  async function copyBlob(sha256: string): Promise<void> {
    if (seen.has(sha256)) return;
    seen.add(sha256);
    const key = blobKey(sha256);
    const bytes = await heldBytes(sha256);
    const isHeld = bytes !== null && bytes === (known.get(key)?.bytes ?? bytes);
    const file = isHeld ? { key, sha256, bytes } : await copy(key, sha256);
    if (file) result.files.push(file);
    else result.lacks.push(key);
  }

  async function copyScan(manifestHash: string): Promise<void> {
    const read = (): Promise<Buffer | null> => readFile(folder.fileWith(manifestHash)).catch(() => null);
    const held = await read();
    if (held && hashOf(held) !== manifestHash) await rm(folder.fileWith(manifestHash));
    await copyBlob(manifestHash);
    const text = await read();
    if (text) await copyBlob(scanManifestSchema.parse(JSON.parse(text.toString())).framesHash);
  }

  const others = blobs?.others ?? [];
  if (!blobs) for await (const { hash } of store.list()) others.push(hash);
  await forEachAtOnce(blobs?.manifests ?? [], copyScan, report('Copying scans'));
  await forEachAtOnce(others, copyBlob, report('Copying registrations and masks'));

  for (const kept of KEPT_FOLDERS.filter((name) => name !== 'scans')) {
    for await (const { key, bytes, modifiedAt: time } of store.files.list(kept)) {
      const modifiedAt = time.toISOString();
      const before = known.get(key);
      const isSame =
        before?.modifiedAt === modifiedAt &&
        before.bytes === bytes &&
        (await heldBytes(before.sha256)) === bytes;
      // One that has gone since it was listed was removed on purpose.
      const file = isSame ? before : await copy(key);
      if (file) result.files.push({ ...file, modifiedAt });
    }
  }
  result.files.sort((a, b) => (a.key < b.key ? -1 : 1));
  return result;
}
