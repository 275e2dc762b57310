import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import type pg from 'pg';
import { InputError } from '@/lib/domain/input-error';
import { packageRoot } from '../package-root';

const FOLDER = path.join(packageRoot, 'prisma', 'migrations');
const MIGRATIONS_TABLE = '_migrations';

/**
 * Applies the committed SQL that the database lacks, all or nothing.
 * Prisma's own migrator needs a native engine, which cannot be downloaded on a closed network.
 */
export async function migrate(pool: pg.Pool): Promise<void> {
  const known = (await readdir(FOLDER)).filter((name) => /^\d/.test(name)).sort();
  const client = await pool.connect();
  try {
    await client.query('BEGIN');
    await client.query(`SELECT pg_advisory_xact_lock(hashtext('${MIGRATIONS_TABLE}'))`);
    await client.query(
      `CREATE TABLE IF NOT EXISTS ${MIGRATIONS_TABLE} (name text PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())`,
    );
    const { rows } = await client.query<{ name: string }>(`SELECT name FROM ${MIGRATIONS_TABLE}`);
    const applied = rows.map((row) => row.name);
    const newer = applied.find((name) => !known.includes(name));
    if (newer) {
      throw new InputError(
        `A newer DeltaRead has changed this database (migration ${newer}). Upgrade to open it.`,
      );
    }
    for (const name of known.filter((candidate) => !applied.includes(candidate))) {
      await client.query(await readFile(path.join(FOLDER, name, 'migration.sql'), 'utf8'));
      await client.query(`INSERT INTO ${MIGRATIONS_TABLE} (name) VALUES ($1)`, [name]);
    }
    await client.query('COMMIT');
  } catch (error) {
    await client.query('ROLLBACK');
    throw error;
  } finally {
    client.release();
  }
}
