import type pg from 'pg';
import type { DumpTable } from '@/lib/contracts/backup';
import { InputError } from '@/lib/domain/input-error';
import { applyMigrations, changeSchema, pendingMigrations, RESTORING, type Queries } from '../db/migrate';
import { readDump, type DumpChunks } from './read-dump';
import { foreignKeysOf, quote, tablesOf, type Table } from './tables';

async function insert(tx: Queries, tables: Table[], dumped: DumpTable, lines: string[]): Promise<void> {
  const known = tables.find(({ name }) => name === dumped.table)?.columns;
  const values = dumped.columns.map((column, n) => {
    const type = known?.find(({ name }) => name === column)?.type;
    if (!type) throw new InputError(`The backup holds ${dumped.table}.${column}, which its schema lacks.`);
    return `(value ->> ${n})::${type}`;
  });
  await tx.query(
    `INSERT INTO ${quote(dumped.table)} (${dumped.columns.map((name) => quote(name)).join()}) OVERRIDING SYSTEM VALUE
    SELECT ${values.join()} FROM jsonb_array_elements($1::jsonb)`,
    [`[${lines.join()}]`],
  );
}

/** It needs no superuser: foreign keys are added after the rows, which also checks them all. */
async function loadRows(tx: Queries, migrations: string[], chunks: DumpChunks): Promise<void> {
  const tables = await tablesOf(tx, migrations);
  const keys = await foreignKeysOf(tx, tables);
  const onEachTable = (sql: (table: string) => string): Promise<unknown> =>
    tx.query(tables.map(({ name }) => sql(quote(name))).join(';'));

  for (const { table, name } of keys)
    await tx.query(`ALTER TABLE ${quote(table)} DROP CONSTRAINT ${quote(name)}`);
  // A migration may have put rows in, which the dump holds too.
  await onEachTable((table) => `ALTER TABLE ${table} DISABLE TRIGGER USER; DELETE FROM ${table}`);
  const { head } = await readDump(chunks, (table, lines) => insert(tx, tables, table, lines));
  await onEachTable((table) => `ALTER TABLE ${table} ENABLE TRIGGER USER; ANALYZE ${table}`);
  for (const { table, name, definition } of keys)
    await tx.query(`ALTER TABLE ${quote(table)} ADD CONSTRAINT ${quote(name)} ${definition}`);
  for (const [sequence, value] of Object.entries(head.sequences))
    await tx.query('SELECT setval(to_regclass($1), $2)', [quote(sequence), value]);
}

/**
 * Fills an empty database: the schema as it was, then the rows, then the migrations since. The schema is committed
 * first, since a value that a transaction adds to an enum cannot be used in it. Nothing opens it until the rows are in.
 */
export async function loadDump(
  pool: pg.Pool,
  migrations: string[],
  chunks: () => DumpChunks,
  makeEmpty?: (tx: Queries) => Promise<void>,
): Promise<void> {
  await changeSchema(pool, async (tx) => {
    await makeEmpty?.(tx);
    await applyMigrations(tx, migrations);
    await tx.query(`ALTER TABLE _migrations RENAME TO ${RESTORING}`);
  });
  await changeSchema(pool, async (tx) => {
    await tx.query(`SET LOCAL statement_timeout = 0; ALTER TABLE ${RESTORING} RENAME TO _migrations`);
    await loadRows(tx, migrations, chunks());
    await applyMigrations(tx, await pendingMigrations(migrations));
  });
}
