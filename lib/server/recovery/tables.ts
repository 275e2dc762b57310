import pg from 'pg';
import { migrationSql, RESTORING, type Queries } from '../db/migrate';

export const quote = pg.escapeIdentifier;

const IN_OUR_SCHEMA = '(SELECT oid FROM pg_namespace WHERE nspname = current_schema())';

/** Whether these migrations name an object. What a database's administrator has added is left alone. */
async function namedBy(migrations: string[]): Promise<(object: { name: string }) => boolean> {
  const words = new Set((await Promise.all(migrations.map(migrationSql))).join(' ').split(/\W+/));
  return ({ name }) => words.has(name);
}

export interface Table {
  name: string;
  columns: { name: string; type: string }[];
}

export async function tablesOf(db: Queries, migrations: string[]): Promise<Table[]> {
  const { rows } = await db.query<Table>(`
    SELECT relname AS name,
      json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) ORDER BY attnum) AS columns
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    WHERE relkind = 'r' AND relnamespace = ${IN_OUR_SCHEMA} AND relname <> '_migrations'
    GROUP BY relname ORDER BY relname`);
  return rows.filter(await namedBy(migrations));
}

export interface ForeignKey {
  table: string;
  name: string;
  definition: string;
}

export async function foreignKeysOf(db: Queries, tables: Table[]): Promise<ForeignKey[]> {
  const { rows } = await db.query<ForeignKey>(
    `SELECT relname AS table, conname AS name, pg_get_constraintdef(pg_constraint.oid) AS definition
    FROM pg_constraint JOIN pg_class ON pg_class.oid = conrelid
    WHERE contype = 'f' AND relnamespace = ${IN_OUR_SCHEMA} AND relname = ANY($1) ORDER BY pg_constraint.oid`,
    [tables.map(({ name }) => name)],
  );
  return rows;
}

/** Undoes the migrations, with every row. Only for an installation that is known to be empty. */
export async function dropSchema(tx: Queries, migrations: string[]): Promise<void> {
  const { rows } = await tx.query<{ kind: string; name: string }>(`
    SELECT 'TABLE' AS kind, relname AS name FROM pg_class WHERE relkind = 'r' AND relnamespace = ${IN_OUR_SCHEMA}
    UNION ALL SELECT 'TYPE', typname FROM pg_type WHERE typtype = 'e' AND typnamespace = ${IN_OUR_SCHEMA}
    UNION ALL SELECT 'FUNCTION', proname FROM pg_proc WHERE pronamespace = ${IN_OUR_SCHEMA}
      AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = pg_proc.oid AND deptype = 'e')`);
  for (const { kind, name } of rows.filter(await namedBy(migrations)))
    await tx.query(`DROP ${kind} IF EXISTS ${quote(name)} CASCADE`);
  await tx.query(`DROP TABLE IF EXISTS _migrations, ${RESTORING}`);
}
