import path from 'node:path';
import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { InputError } from '@/lib/domain/input-error';
import type { Config } from '../config';
import { openEmbedded, type Connections } from './embedded';
import { PrismaClient } from './generated/client';
import { migrate } from './migrate';

export interface Database extends Connections {
  prisma: PrismaClient;
}

async function openServer(url: string): Promise<Connections> {
  // Prisma's driver adapter reads and writes timestamps as if the session were in UTC.
  const pool = new pg.Pool({
    connectionString: url,
    max: 10,
    connectionTimeoutMillis: 60_000,
    options: '-c timezone=UTC',
  });
  // An idle connection that drops is replaced at the next query; unheard, its error would end the process.
  pool.on('error', (error) => console.error(`Lost a database connection: ${error.message}`));
  try {
    await pool.query('SELECT 1');
  } catch (error) {
    await pool.end();
    const { message, code } = error as NodeJS.ErrnoException;
    throw new InputError(`The database in DATABASE_URL cannot be reached: ${message || code}.`);
  }
  return { pool, close: () => pool.end() };
}

export async function openDatabase(config: Pick<Config, 'databaseUrl' | 'dataFolder'>): Promise<Database> {
  const connections = config.databaseUrl
    ? await openServer(config.databaseUrl)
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
  return {
    prisma,
    pool: connections.pool,
    async close() {
      await prisma.$disconnect();
      await connections.close();
    },
  };
}
