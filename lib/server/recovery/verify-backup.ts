import { createReadStream, existsSync } from 'node:fs';
import path from 'node:path';
import type { BackedUpFile } from '@/lib/contracts/backup';
import { InputError } from '@/lib/domain/input-error';
import { pendingMigrations } from '../db/migrate';
import { forEachAtOnce, type Report } from './progress';
import { BackupFolder, isBackupName, type Backup } from './backup-folder';
import { digestOf } from './synced';

const MOST_NAMED = 10;

export interface FoundBackup {
  folder: BackupFolder;
  backup: Backup;
}

export const namingSome = (names: string[]): string =>
  [
    ...names.slice(0, MOST_NAMED),
    ...(names.length > MOST_NAMED ? [`and ${names.length - MOST_NAMED} more`] : []),
  ]
    .map((name) => `\n  ${name}`)
    .join('');

/** `source` is a folder of backups, for its newest, or one of the dated backups in it. */
export async function findBackup(source: string): Promise<FoundBackup> {
  const named = path.resolve(source);
  if (!existsSync(named)) throw new InputError(`${named}: there is no such folder.`);
  const isOne = isBackupName(path.basename(named));
  const folder = new BackupFolder(isOne ? path.dirname(named) : named);
  const [name] = isOne ? [path.basename(named)] : await folder.names();
  if (!name) {
    const wasBegun = (await folder.unfinished()).length > 0;
    throw new InputError(
      wasBegun ? `${named} holds only a backup that was never finished.` : `${named} holds no backup.`,
    );
  }
  const backup = await folder.read(name);
  await pendingMigrations(backup.migrations, `the database in ${folder.pathOf(name)}`);
  return { folder, backup };
}

/** Reads the files whole, and names each that is not as the manifest says. */
export async function verifyFiles(
  folder: BackupFolder,
  files: BackedUpFile[],
  report: Report,
): Promise<void> {
  const faults: string[] = [];
  async function verify({ key, sha256 }: BackedUpFile): Promise<void> {
    const found = await digestOf(createReadStream(folder.fileWith(sha256)));
    if (found?.sha256 !== sha256)
      faults.push(
        `${folder.fileWith(sha256)} is ${found ? 'damaged' : 'missing'}${key.endsWith(sha256) ? '' : ` (${key})`}`,
      );
  }
  await forEachAtOnce(files, verify, report('Verifying the backup'));
  if (faults.length > 0)
    throw new InputError(
      `The backup is not whole:${namingSome(faults.sort())}\nIf the installation still has these files, delete the damaged ones and take another backup.`,
    );
}

export async function verifyBackup({ folder, backup }: FoundBackup, report: Report): Promise<void> {
  await folder.verifyDatabase(backup.name);
  await verifyFiles(folder, backup.files, report);
}
