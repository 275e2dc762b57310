import path from 'node:path';
import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { InputError } from '@/lib/domain/input-error';
import type { Config } from '../config';
import { openEmbedded, type Connections } from './embedded';
import { PrismaClient } from './generated/client';
import { migrate } from './migrate';
import { allowPrepared } from './prepared';
import { serverOptions } from './server-options';

export interface Database extends Connections {
  prisma: PrismaClient;
}

async function openServer(url: string, max = 10): Promise<Connections> {
  const pool = new pg.Pool({ ...serverOptions(url), max, connectionTimeoutMillis: 60_000 });
  // A connection that drops fails its query, or is replaced at the next. Unheard, its error would end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  try {
    await pool.query('SELECT 1');
  } catch (error) {
    await pool.end();
    const { message, code } = error as NodeJS.ErrnoException;
    throw new InputError(`The database in DATABASE_URL cannot be reached: ${message || code}.`);
  }
  return { pool, close: () => pool.end() };
}

export async function openDatabase(
  config: Pick<Config, 'databaseUrl' | 'dataFolder'> & Partial<Config>,
): Promise<Database> {
  const connections = config.databaseUrl
    ? await openServer(config.databaseUrl, config.databaseConnections)
    : await openEmbedded(path.join(config.dataFolder, 'database'));
  try {
    await migrate(connections.pool);
  } catch (error) {
    await connections.close();
    throw error;
  }
  const prisma = new PrismaClient({
    adapter: new PrismaPg(connections.pool),
    // The default waits are too short for one shared connection on a busy machine.
    transactionOptions: { maxWait: 60_000, timeout: 120_000 },
  });
  allowPrepared(prisma, connections.pool);
  return {
    prisma,
    pool: connections.pool,
    async close() {
      await prisma.$disconnect();
      await connections.close();
    },
  };
}
