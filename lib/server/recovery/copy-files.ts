import { readFile, rm, stat } from 'node:fs/promises';
import type { BackedUpFile, BackupManifest, DumpHead } from '@/lib/contracts/backup';
import { scanManifestSchema } from '@/lib/contracts/imaging';
import { sha256 as hashOf } from '../storage/blob-store';
import { KEPT_FOLDERS } from '../storage/file-store';
import type { ScanStore } from '../storage/scan-store';
import { forEachAtOnce, type Report } from './progress';
import type { BackupFolder } from './backup-folder';
import { isUnreadable } from './synced';

export const blobKey = (hash: string): string => `scans/${hash.slice(0, 2)}/${hash}`;

export type Copied = Pick<BackupManifest, 'files' | 'lacks'> & { copiedFiles: number; copiedBytes: number };

/** Copies what the folder lacks. A file that the store has since lost stays in, from an earlier backup. */
export async function copyFiles(
  store: ScanStore,
  folder: BackupFolder,
  {
    blobs,
    earlier,
    isStoreLost,
  }: { blobs: DumpHead['blobs']; earlier: BackedUpFile[]; isStoreLost: boolean },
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
    let isSourceBad = false;
    async function* source(): AsyncGenerator<Uint8Array> {
      try {
        for await (const part of store.files.stream(key)) yield part;
      } catch (error) {
        isSourceBad = isUnreadable(error as NodeJS.ErrnoException);
        throw error;
      }
    }
    try {
      const digest = await folder.putFile(source());
      if (expected && digest.sha256 !== expected) return null;
      result.copiedFiles++;
      result.copiedBytes += digest.bytes;
      return { key, ...digest };
    } catch (error) {
      // One bad sector must not keep the readers' work out of every backup.
      if (isSourceBad) return null;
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
      const file = isSame ? before : await copy(key);
      if (file) result.files.push({ ...file, modifiedAt });
      // One that has gone since it was listed was removed on purpose.
      else if ((await store.files.size(key)) !== null) result.lacks.push(key);
    }
  }
  if (isStoreLost) {
    // No row names model packages and encoders, so their absence would pass for their removal.
    const listed = new Set(result.files.map(({ key }) => key));
    result.files.push(...earlier.filter(({ key, sha256 }) => key !== blobKey(sha256) && !listed.has(key)));
  }
  result.files.sort((a, b) => (a.key < b.key ? -1 : 1));
  return result;
}
