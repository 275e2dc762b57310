import { randomBytes } from 'node:crypto';
import type pg from 'pg';
import { BACKUP_FORMAT, type DumpHead } from '@/lib/contracts/backup';
import { InputError } from '@/lib/domain/input-error';
import { appliedMigrations, MIGRATION_LOCK, pendingMigrations, type Queries } from '../db/migrate';
import { STORE_SETTING } from '../storage/store-check';
import { BLOB_ROOTS_SQL } from '../withdrawal/referenced-blobs';
import { quote, tablesOf, type Table } from './tables';

export const INSTALLATION_ID = 'installationId';

/** After a restore everybody signs in again, and the database is tied to its new store. */
const LEFT_OUT: Record<string, string> = { Session: 'true', Setting: `name = '${STORE_SETTING}'` };

/** Small enough that a save which waits behind a batch does not notice it. */
const BATCH_BYTES = 2 ** 18;
const AS_TEXT = { getTypeParser: () => String };

const lineOf = (value: object): string => `${JSON.stringify(value)}\n`;

async function blobsIn(tx: Queries): Promise<DumpHead['blobs']> {
  const { rows } = await tx.query<{ hash: string; isManifest: boolean }>(BLOB_ROOTS_SQL);
  const hashes = (wanted: boolean): string[] =>
    rows.filter(({ isManifest }) => isManifest === wanted).map(({ hash }) => hash);
  return { manifests: hashes(true), others: hashes(false) };
}

async function headOf(tx: Queries, withBlobs: boolean): Promise<DumpHead> {
  const [{ isFree, now }] = (
    await tx.query(`SELECT pg_try_advisory_xact_lock_shared(${MIGRATION_LOCK}) AS "isFree", now()`)
  ).rows;
  if (!isFree) throw new InputError('The database is being migrated or restored. Try again afterwards.');
  const migrations = await appliedMigrations(tx);
  const isCurrent = (await pendingMigrations(migrations)).length === 0;
  const sequences = await tx.query(
    'SELECT sequencename, last_value::text FROM pg_sequences WHERE schemaname = current_schema() AND last_value IS NOT NULL',
  );
  const id = await tx.query('SELECT value FROM "Setting" WHERE name = $1', [INSTALLATION_ID]);
  return {
    formatVersion: BACKUP_FORMAT,
    takenAt: (now as Date).toISOString(),
    migrations,
    installationId: id.rows[0]?.value ?? null,
    sequences: Object.fromEntries(sequences.rows.map((row) => [row.sequencename, row.last_value])),
    blobs: withBlobs && isCurrent ? await blobsIn(tx) : null,
  };
}

async function* rowsOf(db: Queries, cursor: string): AsyncGenerator<string, number> {
  for (let total = 0, size = 10; ;) {
    const { rows } = await db.query({
      text: `FETCH ${size} FROM ${cursor}`,
      rowMode: 'array',
      types: AS_TEXT,
    });
    const lines = rows.map(lineOf).join('');
    total += rows.length;
    if (lines) yield lines;
    if (rows.length < size) return total;
    size = Math.min(2 * size, Math.ceil((size * BATCH_BYTES) / lines.length));
  }
}

export interface DumpOptions {
  /** Others wait for the pool's one connection, so it must not be kept. */
  sharesConnection: boolean;
  withBlobs: boolean;
}

/**
 * The database as of one moment, as JSON Lines. Cursors on all tables are opened in one snapshot. On a shared
 * connection they are held past the commit, for which Postgres copies their rows: only that copy holds up others.
 */
export async function* dumpDatabase(
  pool: pg.Pool,
  { sharesConnection, withBlobs }: DumpOptions,
): AsyncGenerator<string> {
  const prefix = `dump_${randomBytes(4).toString('hex')}_`;
  const cursorOn = ({ name }: Table): string => quote(prefix + name);
  const client = await pool.connect();
  let held: Table[] | null = null;
  try {
    await client.query('BEGIN ISOLATION LEVEL REPEATABLE READ');
    const head = await headOf(client, withBlobs);
    await client.query(
      "SET LOCAL DateStyle = 'ISO'; SET LOCAL extra_float_digits = 1; SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0",
    );
    const tables = await tablesOf(client, head.migrations);
    const declarations = tables.map(
      (table) => `DECLARE ${cursorOn(table)} NO SCROLL CURSOR ${sharesConnection ? 'WITH HOLD' : ''} FOR
        SELECT ${table.columns.map(({ name }) => quote(name)).join()} FROM ${quote(table.name)}
        WHERE NOT (${LEFT_OUT[table.name] ?? 'false'})`,
    );
    await client.query(declarations.join(';'));
    if (sharesConnection) {
      await client.query('COMMIT');
      held = tables;
      client.release();
    }
    yield lineOf(head);
    const rows: Record<string, number> = {};
    for (const table of tables) {
      yield lineOf({ table: table.name, columns: table.columns.map(({ name }) => name) });
      rows[table.name] = yield* rowsOf(held ? pool : client, cursorOn(table));
    }
    yield lineOf({ rows });
  } finally {
    if (held) await pool.query(held.map((table) => `CLOSE ${cursorOn(table)}`).join(';')).catch(() => {});
    else {
      await client.query('ROLLBACK').catch(() => {});
      client.release();
    }
  }
}
