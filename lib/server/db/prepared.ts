import { randomUUID } from 'node:crypto';
import type pg from 'pg';
import type { Prisma, PrismaClient } from './generated/client';
import type { Transaction } from './transaction';

// The server's two bundles meet on the global object.
const shared = globalThis as { deltareadPools?: WeakMap<object, pg.Pool> };
const pools: WeakMap<object, pg.Pool> = (shared.deltareadPools ??= new WeakMap());

/** Each connection has names of its own, since the embedded database is one session for all that follow each other. */
const namesByConnection = new WeakMap<pg.PoolClient, Map<string, string>>();

export function allowPrepared(prisma: PrismaClient, pool: pg.Pool): void {
  pools.set(prisma, pool);
}

/**
 * `$queryRaw` for the few queries that run hundreds of times a second. Outside a transaction it goes straight to the
 * driver as a prepared statement, which costs a fifth as much. Its text must not vary with its values.
 */
export async function queryPrepared<Row extends object>(db: Transaction, sql: Prisma.Sql): Promise<Row[]> {
  const pool = pools.get(db);
  if (!pool) return db.$queryRaw<Row[]>(sql);
  const { text, values } = sql;
  const connection = await pool.connect();
  const names = namesByConnection.get(connection) ?? new Map<string, string>();
  const name = names.get(text) ?? randomUUID();
  namesByConnection.set(connection, names.set(text, name));
  try {
    return (await connection.query<Row>({ name, text, values })).rows;
  } catch (error) {
    // A migration can leave a statement unusable.
    names.delete(text);
    throw error;
  } finally {
    connection.release();
  }
}
