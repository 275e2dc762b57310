import { createReadStream } from 'node:fs';
import type { BackedUpFile } from '@/lib/contracts/backup';
import { InputError } from '@/lib/domain/input-error';
import type { Config } from '../config';
import { openDatabase } from '../db/database';
import { claimDataFolder, shareDataFolder } from '../storage/data-folder';
import { openStore, type ScanStore } from '../storage/scan-store';
import { STORE_MARK, tieStore } from '../storage/store-check';
import { blobsUnder } from '../withdrawal/referenced-blobs';
import { forEachAtOnce, SILENT, type Report } from './progress';
import type { BackupFolder } from './backup-folder';
import { blobKey } from './copy-files';
import { explaining } from './failure';
import { reach } from './reach';
import { readDump } from './read-dump';
import { digesting, hasHash } from './synced';
import { findBackup } from './verify-backup';

/** Writes those that the store lacks or holds damaged, so that it can go on after an interruption. Gives their count. */
export async function putFiles(
  { files }: ScanStore,
  folder: BackupFolder,
  wanted: BackedUpFile[],
  report: Report,
): Promise<number> {
  let written = 0;
  async function put({ key, sha256 }: BackedUpFile): Promise<void> {
    if (await hasHash(files.stream(key), sha256)) return;
    const source = folder.fileWith(sha256);
    await files.write(
      key,
      digesting(createReadStream(source), (found) => {
        if (found.sha256 !== sha256) throw new InputError(`${source} is damaged.`);
      }),
    );
    written++;
  }
  await forEachAtOnce(wanted, put, report('Restoring files'));
  return written;
}

async function tieAgain(config: Config, { files }: ScanStore): Promise<void> {
  const release = await (config.databaseUrl ? shareDataFolder : claimDataFolder)(config.dataFolder);
  try {
    const database = await openDatabase(config);
    await tieStore(database.prisma, files).finally(() => database.close());
  } finally {
    await release();
  }
}

export interface MendedFiles {
  path: string;
  writtenFiles: number;
  /** Lost or damaged, and not in this backup. */
  lacks: string[];
}

/** Mends the store of an installation whose database is sound. Only what that refers to is put back. */
export function restoreFiles(config: Config, source: string, report = SILENT): Promise<MendedFiles> {
  return explaining('The files were not all put back.', config, async () => {
    const { folder, backup } = await findBackup(source);
    const database = await reach(config);
    const { head } = await database.dump().then(readDump).finally(database.close);
    if (head.installationId !== backup.installationId)
      throw new InputError('The backup is of another installation.');
    if (!head.blobs) throw new InputError('Start DeltaRead once, so that it migrates the database.');
    const store = openStore(config);
    const held = new Map(backup.files.map((file) => [file.key, file]));
    const mend = (hashes: Iterable<string>): Promise<number> =>
      putFiles(
        store,
        folder,
        [...hashes].flatMap((hash) => held.get(blobKey(hash)) ?? []),
        report,
      );
    // A scan's manifest names its frames.
    const manifests = await mend(head.blobs.manifests);
    const { hashes } = await blobsUnder(head.blobs, store);
    let writtenFiles = manifests + (await mend(hashes));
    if ((await store.files.size(STORE_MARK)) === null) {
      // The whole store was lost, and its model packages and encoders with it.
      const others = backup.files.filter(({ key, sha256 }) => key !== blobKey(sha256));
      writtenFiles += await putFiles(store, folder, others, report);
      await tieAgain(config, store);
    }
    const lacks = [];
    for (const hash of hashes)
      if (!held.has(blobKey(hash)) && !(await hasHash(store.stream(hash), hash))) lacks.push(blobKey(hash));
    return { path: folder.pathOf(backup.name), writtenFiles, lacks };
  });
}
