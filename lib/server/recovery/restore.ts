import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import type pg from 'pg';
import { sizeInWords } from '@/lib/domain/byte-size';
import { InputError } from '@/lib/domain/input-error';
import { audit } from '../audit';
import type { Config } from '../config';
import { prismaOn } from '../db/database';
import { freeBytes } from '../db/disk-space';
import { databaseFolder } from '../db/embedded-folder';
import { pendingMigrations } from '../db/migrate';
import { claimDataFolder, isInUse, shareDataFolder } from '../storage/data-folder';
import { openStore, type ScanStore } from '../storage/scan-store';
import { keepRecord, keptPatientIds, readLedger, type WithdrawalRecord } from '../withdrawal/ledger';
import { reapplyWithdrawals } from '../withdrawal/reapply';
import { referencedBlobs } from '../withdrawal/referenced-blobs';
import { SILENT, type Report } from './progress';
import { LEDGER } from './backup-folder';
import { blobKey } from './copy-files';
import { endImports } from './end-imports';
import { explaining } from './failure';
import { putFiles } from './restore-files';
import { emptyTarget, type Target } from './restore-target';
import { checkSealing } from './status';
import { sum } from './take-backup';
import { findBackup, verifyBackup, type FoundBackup } from './verify-backup';

export interface RestoreOptions {
  /** Records of withdrawals, or folders of backups that hold one. */
  withdrawals?: string[];
  report?: Report;
}

export interface RestoreResult {
  path: string;
  takenAt: string;
  rows: number;
  files: number;
  /** Applied to the backup's schema. */
  migrations: string[];
  /** Patients who were withdrawn after the backup was taken, and are now erased again. */
  withdrawnAgain: number;
  /** Where the database that was there before now lies. */
  setAside: string | null;
  /** Files that the restored database refers to, and that the store does not hold. */
  lacks: string[];
  warnings: string[];
}

export async function withdrawalsFor(
  { folder, backup }: FoundBackup,
  named: string[] = [],
): Promise<WithdrawalRecord[]> {
  // A full backup must have its record: without it, withdrawn patients would come back unnoticed.
  const own =
    backup.kind === 'full' && (named.length === 0 || existsSync(folder.pathOf(LEDGER))) ? [folder.path] : [];
  const records = [];
  for (const source of [...own, ...named]) {
    const file = (await stat(source).catch(() => null))?.isDirectory() ? path.join(source, LEDGER) : source;
    const text = await readFile(file, 'utf8').catch(() => {
      throw new InputError(
        `${file} cannot be read. It lists the patients who were withdrawn, and --withdrawals names a copy of it.`,
      );
    });
    records.push(...readLedger(text, file));
  }
  return records;
}

async function refuseWithoutRoom(
  { s3, dataFolder }: Config,
  store: ScanStore,
  { backup }: FoundBackup,
): Promise<void> {
  if (s3) return;
  let bytes = 0;
  for (const file of backup.files) bytes += file.bytes - ((await store.files.size(file.key)) ?? 0);
  if (bytes > freeBytes(dataFolder))
    throw new InputError(
      `The disk that holds ${dataFolder} has no room for the backup's ${sizeInWords(bytes)} of files.`,
    );
}

/** Files first and the rows last, in one step: until then a start finds no half-restored installation. */
export async function restoreInto(
  target: Target,
  config: Config,
  found: FoundBackup,
  { withdrawals, report = SILENT }: RestoreOptions,
): Promise<RestoreResult> {
  const { folder, backup } = found;
  const store = openStore(config);
  const records = await withdrawalsFor(found, withdrawals);
  await refuseWithoutRoom(config, store, found);
  await verifyBackup(found, report);

  // Once the store keeps them, every start applies them.
  const kept = new Set(await keptPatientIds(store));
  for (const record of records) if (!kept.has(record.patientId)) await keepRecord(store, record);
  await putFiles(store, folder, backup.files, report);

  const { takenAt } = backup;
  const outcome = { withdrawnAgain: 0, lacks: [] as string[], warnings: [] as string[] };
  async function finish(pool: pg.Pool): Promise<void> {
    const prisma = prismaOn(pool);
    await audit(prisma, null, {
      action: 'backup.restore',
      subjectId: takenAt,
      studyId: null,
      detail: { kind: backup.kind },
    });
    await endImports(prisma);
    outcome.withdrawnAgain = (await reapplyWithdrawals({ prisma, store })).applied;
    for (const hash of (await referencedBlobs(prisma, store)).hashes)
      if (!(await store.has(hash))) outcome.lacks.push(blobKey(hash));
    outcome.warnings = (await checkSealing(prisma)).map(({ message, advice }) => `${message} ${advice}`);
  }
  const setAside = await target.fill(found, finish);
  return {
    path: folder.pathOf(backup.name),
    takenAt,
    rows: sum(Object.values(backup.rows)),
    files: backup.files.length,
    migrations: await pendingMigrations(backup.migrations),
    setAside,
    ...outcome,
  };
}

export async function refuseInUse({ dataFolder }: Config): Promise<void> {
  // A Postgres server says itself who is connected to it.
  if (existsSync(databaseFolder(dataFolder)) && (await isInUse(dataFolder)))
    throw new InputError(`DeltaRead is running on ${dataFolder}. Stop it first.`);
}

export function restoreBackup(
  config: Config,
  source: string,
  options: RestoreOptions = {},
): Promise<RestoreResult> {
  return explaining('The backup was not restored.', config, async () => {
    const found = await findBackup(source);
    await refuseInUse(config);
    const release = await (config.databaseUrl ? shareDataFolder : claimDataFolder)(config.dataFolder);
    try {
      const target = await emptyTarget(config);
      return await restoreInto(target, config, found, options).finally(target.close);
    } finally {
      await release();
    }
  });
}
