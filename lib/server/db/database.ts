import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { InputError } from '@/lib/domain/input-error';
import type { Config } from '../config';
import { anotherHas } from '../jobs/postgres-peers';
import { INSTALLATION_ID } from '../recovery/dump';
import { causeOf } from '../recovery/failure';
import { lostDatabase } from '../recovery/lost-database';
import { RollingBackups } from '../recovery/rolling';
import type { Connections } from './embedded';
import { endProcess, hasEmbeddedDatabase, openEmbeddedIn } from './embedded-folder';
import { PrismaClient } from './generated/client';
import { installationSecret } from './installation-secret';
import { appliedMigrations, migrate, pendingMigrations } from './migrate';
import { allowPrepared } from './prepared';
import { serverOptions } from './server-options';

export interface Database extends Connections {
  prisma: PrismaClient;
}

export async function openServer(url: string, max = 10): Promise<Connections> {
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

export type DatabasePlace = Pick<Config, 'databaseUrl' | 'dataFolder'> & Partial<Config>;

export const prismaOn = (pool: pg.Pool): PrismaClient =>
  new PrismaClient({
    adapter: new PrismaPg(pool),
    // The default waits are too short for one shared connection on a busy machine.
    transactionOptions: { maxWait: 60_000, timeout: 120_000 },
  });

async function connect(config: DatabasePlace): Promise<Connections> {
  const { databaseUrl, dataFolder } = config;
  if (databaseUrl) return openServer(databaseUrl, config.databaseConnections);
  const lost = (await hasEmbeddedDatabase(dataFolder)) ? null : await lostDatabase(config);
  if (lost) throw lost;
  return openEmbeddedIn(dataFolder, { onStop: endProcess(dataFolder) });
}

async function refuseOlderProcesses(pool: pg.Pool): Promise<void> {
  const [{ answer }] = (await pool.query(anotherHas('process'))).rows;
  // Asked afterwards, since one of this version may have started first and migrated.
  if (answer && (await pendingMigrations(await appliedMigrations(pool))).length > 0)
    throw new InputError(
      'This DeltaRead must migrate the database, which an older one is using. Take a backup, and stop every server and worker first.',
    );
}

async function bringUpToDate(
  config: DatabasePlace,
  pool: pg.Pool,
  rolling: RollingBackups | null,
): Promise<void> {
  const applied = await appliedMigrations(pool);
  if ((await pendingMigrations(applied)).length === 0) return;
  if (applied.length > 0) await (rolling ? rolling.take('beforeMigration') : refuseOlderProcesses(pool));
  else {
    const lost = await lostDatabase(config);
    // What looks like an earlier installation may be the work of a process that started with this one.
    if (lost && (await appliedMigrations(pool)).length === 0) throw lost;
  }
  await migrate(pool);
}

/** Opens and migrates the database. It makes a new one only where there has never been an installation. */
export async function openDatabase(config: DatabasePlace): Promise<Database> {
  const { pool, close } = await connect(config);
  const rolling = config.databaseUrl ? null : new RollingBackups(pool, config.dataFolder);
  const prisma = prismaOn(pool);
  allowPrepared(prisma, pool);
  try {
    await bringUpToDate(config, pool, rolling);
    await installationSecret(prisma, INSTALLATION_ID);
  } catch (error) {
    await close();
    const cause = causeOf(error, config);
    throw cause ? new InputError(cause) : error;
  }
  rolling?.start();
  return {
    prisma,
    pool,
    async close() {
      await rolling?.stop();
      await prisma.$disconnect();
      await close();
    },
  };
}
