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
import { STORE_MARK, tieStore } from '../storage/store-check';
import {
  keepRecord,
  keptPatientIds,
  readLedger,
  withdrawalsKept,
  type WithdrawalRecord,
} from '../withdrawal/ledger';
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
import { hasHash } from './synced';
import { faultyFiles, findBackup, refuseFaulty, type FaultyFile, type FoundBackup } from './verify-backup';

export interface RestoreOptions {
  /** Records of withdrawals, folders of backups, or data folders. */
  withdrawals?: string[];
  /** Goes on without the files that are damaged in the backup. */
  withoutDamaged?: boolean;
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
    if (existsSync(path.join(source, STORE_MARK))) {
      records.push(...(await withdrawalsKept(openStore({ dataFolder: source, s3: null }))));
      continue;
    }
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

/** A fault in the backup does no harm where the store has outlived the database. */
async function lostAmong(faulty: FaultyFile[], { files }: ScanStore): Promise<FaultyFile[]> {
  const lost = [];
  for (const file of faulty) if (!(await hasHash(files.stream(file.key), file.sha256))) lost.push(file);
  return lost;
}

/** Such files have no rows any more, so no withdrawal would reach them. */
async function warnOfLaterFiles(
  store: ScanStore,
  known: Set<string>,
  { backup }: FoundBackup,
): Promise<string[]> {
  const restored = new Set(backup.files.map(({ sha256 }) => sha256));
  let later = 0;
  for await (const { hash, modifiedAt } of store.list())
    if (modifiedAt > new Date(backup.takenAt) && !known.has(hash) && !restored.has(hash)) later++;
  if (later === 0) return [];
  return [
    `The store holds scans, masks or registrations from after the backup (files: ${later}). No withdrawal erases them: import their patients again, or run \`deltaread store prune --remove\`.`,
  ];
}

/** Files first and the rows last, in one step: until then a start finds no half-restored installation. */
export async function restoreInto(
  target: Target,
  config: Config,
  found: FoundBackup,
  { withdrawals, withoutDamaged, report = SILENT }: RestoreOptions,
): Promise<RestoreResult> {
  const { folder, backup } = found;
  const store = openStore(config);
  const records = await withdrawalsFor(found, withdrawals);
  await refuseWithoutRoom(config, store, found);
  const lost = await lostAmong(await faultyFiles(found, report), store);
  if (!withoutDamaged) refuseFaulty(lost);
  const lacks = new Set(lost.map(({ key }) => key));
  const sound = backup.files.filter(({ key }) => !lacks.has(key));

  // Once the store keeps them, every start applies them.
  const kept = new Set(await keptPatientIds(store));
  for (const record of records) if (!kept.has(record.patientId)) await keepRecord(store, record);
  await putFiles(store, folder, sound, report);

  const { takenAt } = backup;
  const outcome = { withdrawnAgain: 0, warnings: [] as string[] };
  async function finish(pool: pg.Pool): Promise<void> {
    const prisma = prismaOn(pool);
    await audit(prisma, null, {
      action: 'backup.restore',
      subjectId: takenAt,
      studyId: null,
      detail: { kind: backup.kind },
    });
    await tieStore(prisma, store.files);
    await endImports(prisma);
    outcome.withdrawnAgain = (await reapplyWithdrawals({ prisma, store })).applied;
    const { hashes } = await referencedBlobs(prisma, store);
    for (const hash of hashes) if (!(await store.has(hash))) lacks.add(blobKey(hash));
    outcome.warnings = [
      ...(await checkSealing(prisma)).map(({ message, advice }) => `${message} ${advice}`),
      ...(await warnOfLaterFiles(store, hashes, found)),
    ];
  }
  const setAside = await target.fill(found, finish);
  return {
    path: folder.pathOf(backup.name),
    takenAt,
    rows: sum(Object.values(backup.rows)),
    files: sound.length,
    migrations: await pendingMigrations(backup.migrations),
    setAside,
    lacks: [...lacks],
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
