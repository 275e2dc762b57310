import type pg from 'pg';
import type { Check, InstallationStatus, TakenBackup } from '@/lib/contracts/installation';
import { sizeInWords } from '@/lib/domain/byte-size';
import { checkSecrets } from '../auth/stored-secrets';
import type { Config } from '../config';
import { prismaOn } from '../db/database';
import { diskSpace } from '../db/disk-space';
import type { PrismaClient } from '../db/generated/client';
import { appliedMigrations, pendingMigrations } from '../db/migrate';
import { openStore } from '../storage/scan-store';
import { explainStore, verifyStore } from '../storage/store-check';
import { checkBackup, checkDisk, checkRolling, checkSetAside, fault, ok, warning } from './checks';
import { causeOf } from './failure';
import { rollingFolder } from './rolling';

const BACKUP_ACTION = 'backup.take';

/** In SQL, since a backup is also taken of a schema that is older than the program. */
export async function recordBackup(pool: pg.Pool, taken: TakenBackup): Promise<void> {
  await pool.query('INSERT INTO "AuditEntry" (action, "subjectId", detail) VALUES ($1, $2, $3)', [
    BACKUP_ACTION,
    taken.takenAt,
    taken,
  ]);
}

async function lastBackup(pool: pg.Pool): Promise<TakenBackup | null> {
  const { rows } = await pool.query(
    'SELECT detail FROM "AuditEntry" WHERE "studyId" IS NULL AND action = $1 ORDER BY id DESC LIMIT 1',
    [BACKUP_ACTION],
  );
  return rows[0]?.detail ?? null;
}

async function checkDatabase(config: Config, pool: pg.Pool, pending: string[]): Promise<Check> {
  const [{ version, bytes, syncs }] = (
    await pool.query(`SELECT current_setting('server_version_num')::int / 10000 AS version,
      pg_database_size(current_database())::float AS bytes,
      current_setting('fsync') = 'on' AND current_setting('synchronous_commit') <> 'off' AS syncs`)
  ).rows;
  const what = `${config.databaseUrl ? 'A server with' : 'Embedded'} PostgreSQL ${version}, holding ${sizeInWords(bytes)}.`;
  if (pending.length > 0)
    return warning('database', `${what} The next start migrates it.`, 'Take a backup first.');
  if (config.databaseUrl && !syncs)
    return warning(
      'database',
      `${what} A power cut can lose saved edits.`,
      'Turn on fsync and synchronous_commit.',
    );
  return ok('database', what);
}

async function checkTie(config: Config, prisma: PrismaClient): Promise<Check> {
  const store = openStore(config);
  try {
    await verifyStore(prisma, store);
    return ok('store', `Scans are kept in ${store.files.label}.`);
  } catch (error) {
    const cause = causeOf(explainStore(store.files, error), config);
    if (!cause) throw error;
    return fault(
      'store',
      cause,
      'If the store is lost, `deltaread restore FOLDER --files` fills it again from a backup.',
    );
  }
}

export async function checkSealing(prisma: PrismaClient): Promise<Check[]> {
  const { clear, unreadable } = await checkSecrets(prisma);
  if (unreadable > 0) {
    const advice =
      "Set DELTAREAD_SECRET_KEY as it was. If it is lost, type the endpoints' keys again, and run `deltaread user reset-two-step` for each person.";
    return [fault('secrets', `${unreadable} of the stored secrets cannot be opened.`, advice)];
  }
  const exposed = "Endpoints' keys or authenticators' secrets can be read from the database and its backups.";
  return clear > 0
    ? [warning('secrets', exposed, 'Set DELTAREAD_SECRET_KEY, and keep it apart from the backups.')]
    : [];
}

/** What can be told at once. A server passes its own client. */
export async function statusOf(
  config: Config,
  pool: pg.Pool,
  server?: PrismaClient,
): Promise<InstallationStatus> {
  const { dataFolder, databaseUrl } = config;
  const pending = await pendingMigrations(await appliedMigrations(pool));
  const prisma = server ?? prismaOn(pool);
  const [disk, last] = [diskSpace(dataFolder), await lastBackup(pool)];
  const rolling = databaseUrl ? [] : await rollingFolder(dataFolder).backups();
  return {
    database: databaseUrl ? 'server' : 'embedded',
    lastBackupAt: last?.takenAt ?? null,
    disk,
    rollingBackups: rolling.map(({ name, kind, takenAt, databaseBytes }) => ({
      name,
      kind,
      takenAt,
      bytes: databaseBytes,
    })),
    checks: [
      checkBackup(last),
      ...(databaseUrl ? [] : [checkRolling(rolling, server ? 1000 * process.uptime() : 0)]),
      ...(disk ? [checkDisk(disk)] : []),
      await checkDatabase(config, pool, pending),
      ...(pending.length > 0 ? [] : [await checkTie(config, prisma), ...(await checkSealing(prisma))]),
      ...(await checkSetAside(config)),
    ],
  };
}
