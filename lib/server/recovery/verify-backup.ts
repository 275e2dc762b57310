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

export interface FaultyFile extends BackedUpFile {
  fault: string;
}

/** Reads the backup whole. Throws if its database is damaged, and gives each file that is not as the manifest says. */
export async function faultyFiles({ folder, backup }: FoundBackup, report: Report): Promise<FaultyFile[]> {
  await folder.verifyDatabase(backup.name);
  const faulty: FaultyFile[] = [];
  async function verify(file: BackedUpFile): Promise<void> {
    const { key, sha256 } = file;
    const state = await digestOf(createReadStream(folder.fileWith(sha256))).then(
      (found) => (found ? found.sha256 !== sha256 && 'damaged' : 'missing'),
      ({ code }: NodeJS.ErrnoException) => `unreadable (${code})`,
    );
    const name = key.endsWith(sha256) ? '' : ` (${key})`;
    if (state) faulty.push({ ...file, fault: `${folder.fileWith(sha256)} is ${state}${name}` });
  }
  await forEachAtOnce(backup.files, verify, report('Verifying the backup'));
  return faulty;
}

export function refuseFaulty(files: FaultyFile[]): void {
  if (files.length === 0) return;
  throw new InputError(
    `The backup is not whole:${namingSome(files.map(({ fault }) => fault).sort())}\nIf the installation still has these files, delete the damaged ones and take another backup. If it is lost, --without-damaged restores all the rest.`,
  );
}
