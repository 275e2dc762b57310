import { mkdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import lockfile from 'proper-lockfile';
import { InputError } from '@/lib/domain/input-error';
import type { Config } from '../config';
import { isDiskFull } from '../db/disk-space';
import { unlessAbsent } from '../storage/file-store';
import { openStore, type ScanStore } from '../storage/scan-store';
import { STORE_MARK } from '../storage/store-check';
import { readLedger, withdrawalsKept, writeLedger } from '../withdrawal/ledger';
import { SILENT, type Report } from './progress';
import { BackupFolder, LEDGER, type Backup } from './backup-folder';
import { copyFiles, type Copied } from './copy-files';
import { causeOf, explaining } from './failure';
import { reach } from './reach';
import type { DumpChunks } from './read-dump';
import { withdrawalsIn } from './rolling';
import { writeSynced } from './synced';

export const DEFAULT_KEEP = 14;
const STALE_LOCK_MS = 15_000;

export interface BackupResult {
  path: string;
  takenAt: string;
  rows: number;
  files: number;
  bytes: number;
  copiedFiles: number;
  copiedBytes: number;
  /** Stored files that were lost or damaged, and that no earlier backup in the folder holds. */
  lacks: string[];
  /** Older backups that were removed. */
  removed: string[];
  warnings: string[];
}

export const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

async function claim(folder: BackupFolder, { dataFolder }: Config): Promise<() => Promise<void>> {
  if (`${folder.path}${path.sep}`.startsWith(`${dataFolder}${path.sep}`))
    throw new InputError(
      'A backup inside the data folder would be lost with it. Name a folder on another disk.',
    );
  if (await folder.isForeign())
    throw new InputError(
      'The folder holds other files. Name a new or empty folder, or one that holds backups.',
    );
  await mkdir(folder.path, { recursive: true, mode: 0o700 });
  // It waits for as long as the lock of a backup that was killed can last.
  const retries = { retries: STALE_LOCK_MS / 1000 + 2, factor: 1, minTimeout: 1000 };
  return lockfile
    .lock(folder.path, { lockfilePath: folder.pathOf('.lock'), stale: STALE_LOCK_MS, retries })
    .catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'ELOCKED' ? new InputError('Another backup is writing to that folder.') : error;
    });
}

/** The database is let go at the dump's end, so that a server can start while the scans are copied. */
async function* dumpOf(config: Config): DumpChunks {
  const database = await reach(config, { asCopy: isDiskFull(config.dataFolder) });
  try {
    yield* await database.dump();
  } finally {
    await database.close();
  }
}

/** The folder's record only grows, even if the store has lost its own. Gives its length. */
async function noteWithdrawals(store: ScanStore, folder: BackupFolder): Promise<number> {
  const text = await readFile(folder.pathOf(LEDGER), 'utf8').catch(unlessAbsent);
  const records = [
    ...(text === null ? [] : readLedger(text, folder.pathOf(LEDGER))),
    ...(await withdrawalsKept(store)),
  ];
  const byPatient = new Map(records.map((record) => [record.patientId, record]));
  await writeSynced(folder.path, [writeLedger([...byPatient.values()])], LEDGER);
  return byPatient.size;
}

/** Also when the command was not given the server's settings. */
const isLost = async ({ files }: ScanStore, installationId: string | null): Promise<boolean> =>
  installationId !== null && (await files.size(STORE_MARK)) === null;

async function addBackup(
  config: Config,
  folder: BackupFolder,
  report: Report,
  isFirstTry = true,
): Promise<[Backup, Copied]> {
  const store = openStore(config);
  const [earlier] = await folder.backups();
  let copied!: Copied;
  let known = 0;
  const backup = await folder.add('full', dumpOf(config), async ({ head: { installationId, blobs } }) => {
    if (earlier?.installationId && earlier.installationId !== installationId)
      throw new InputError('The folder holds the backups of another installation. Name another.');
    known = await noteWithdrawals(store, folder);
    const isStoreLost = await isLost(store, installationId);
    copied = await copyFiles(store, folder, { blobs, earlier: earlier?.files ?? [], isStoreLost }, report);
    return copied;
  });
  const withdrawals = await noteWithdrawals(store, folder);
  const isOvertaken = withdrawals > known || (isFirstTry && withdrawals > withdrawalsIn(backup));
  if (backup.lacks.length === 0 || !isOvertaken) return [backup, copied];
  // A patient was withdrawn meanwhile, and their scans went.
  await folder.remove(backup.name);
  return addBackup(config, folder, report, false);
}

async function warningsOn(backup: Backup, folder: BackupFolder, config: Config): Promise<string[]> {
  const warnings = [];
  const behind = (await folder.backups()).filter(
    (each) => withdrawalsIn(each) < withdrawalsIn(backup),
  ).length;
  if (behind > 0) {
    warnings.push(
      `${behind} of the older backups still hold a patient who was withdrawn since. A restore erases them again, and \`--keep 1\` removes those backups once a new one lacks no file.`,
    );
  }
  const store = openStore(config);
  if (await isLost(store, backup.installationId))
    warnings.push(
      `There is no ${STORE_MARK} in ${store.files.label}. Give this command the server's settings.`,
    );
  const [here, there] = await Promise.all(
    [config.dataFolder, folder.path].map((each) => stat(each).catch(() => null)),
  );
  if (!config.s3 && here?.dev === there?.dev)
    warnings.push('The backup is on the same disk as the data folder. Copy it to another.');
  try {
    const database = await reach(config);
    const { takenAt, lacks } = backup;
    await database
      .noteBackup({ takenAt, files: backup.files.length, lacks: lacks.length })
      .finally(database.close);
  } catch (error) {
    warnings.push(`The backup could not be noted in the audit trail. ${causeOf(error, config) ?? ''}`);
  }
  return warnings;
}

/** Adds a backup to the folder, and then leaves the newest `keep` in it. */
export function takeBackup(
  config: Config,
  out: string,
  { keep = DEFAULT_KEEP, report = SILENT } = {},
): Promise<BackupResult> {
  const folder = new BackupFolder(path.resolve(out));
  return explaining(`No backup was written to ${folder.path}.`, config, async () => {
    const release = await claim(folder, config);
    try {
      const [backup, { copiedFiles, copiedBytes }] = await addBackup(config, folder, report);
      const isStoreLost = await isLost(openStore(config), backup.installationId);
      const lacks = [...backup.lacks, ...(isStoreLost ? [STORE_MARK] : [])];
      // One that lacks files must not push out one that has them.
      const removed =
        lacks.length > 0 ? [] : (await folder.names()).filter((name) => name !== backup.name).slice(keep - 1);
      for (const name of removed) await folder.remove(name);
      await folder.removeUnusedFiles();
      return {
        path: folder.pathOf(backup.name),
        takenAt: backup.takenAt,
        rows: sum(Object.values(backup.rows)),
        files: backup.files.length,
        bytes: backup.databaseBytes + sum(backup.files.map(({ bytes }) => bytes)),
        copiedFiles,
        copiedBytes,
        lacks,
        removed,
        warnings: await warningsOn(backup, folder, config),
      };
    } finally {
      await release();
    }
  });
}
