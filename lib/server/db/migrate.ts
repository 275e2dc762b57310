import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import type pg from 'pg';
import { InputError } from '@/lib/domain/input-error';
import { packageRoot } from '../package-root';

const FOLDER = path.join(packageRoot, 'prisma', 'migrations');
/** The key of the advisory lock that a migration holds. */
export const MIGRATION_LOCK = "hashtext('_migrations')";

export type Queries = Pick<pg.ClientBase, 'query'>;

export const knownMigrations = async (): Promise<string[]> =>
  (await readdir(FOLDER)).filter((name) => /^\d/.test(name)).sort();

export const migrationSql = (name: string): Promise<string> =>
  readFile(path.join(FOLDER, name, 'migration.sql'), 'utf8');

/** The name of the table of migrations while a restore has made the tables, and not yet filled them. */
export const RESTORING = '_restoring';

export const hasTable = async (db: Queries, name: string): Promise<boolean> =>
  (await db.query('SELECT to_regclass($1) AS found', [name])).rows[0].found !== null;

/** None in an empty database. */
export async function appliedMigrations(db: Queries): Promise<string[]> {
  if (await hasTable(db, RESTORING))
    throw new InputError(
      'A restore into this database is under way, or was interrupted. If it has ended, run it again.',
    );
  if (!(await hasTable(db, '_migrations'))) return [];
  const { rows } = await db.query<{ name: string }>('SELECT name FROM _migrations');
  return rows.map((row) => row.name).sort();
}

/** Those that `applied` lacks. Refuses what a newer DeltaRead has migrated. */
export async function pendingMigrations(applied: string[], what = 'this database'): Promise<string[]> {
  const known = await knownMigrations();
  const newer = applied.find((name) => !known.includes(name));
  if (newer)
    throw new InputError(`A newer DeltaRead has changed ${what} (migration ${newer}). Upgrade to open it.`);
  return known.filter((name) => !applied.includes(name));
}

export async function applyMigrations(tx: Queries, names: string[]): Promise<void> {
  for (const name of names) {
    await tx.query(
      'CREATE TABLE IF NOT EXISTS _migrations (name text PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())',
    );
    await tx.query(await migrationSql(name));
    await tx.query('INSERT INTO _migrations (name) VALUES ($1)', [name]);
  }
}

/** One transaction, beside which no other changes the schema. */
export async function changeSchema(pool: pg.Pool, change: (tx: Queries) => Promise<void>): Promise<void> {
  const client = await pool.connect();
  try {
    await client.query('BEGIN');
    await client.query(`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    await change(client);
    await client.query('COMMIT');
  } catch (error) {
    await client.query('ROLLBACK').catch(() => {});
    throw error;
  } finally {
    client.release();
  }
}

/**
 * Applies the committed SQL that the database lacks, all or nothing.
 * Prisma's own migrator needs a native engine, which cannot be downloaded on a closed network.
 */
export const migrate = (pool: pg.Pool): Promise<void> =>
  changeSchema(pool, async (tx) => applyMigrations(tx, await pendingMigrations(await appliedMigrations(tx))));
