import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import type pg from 'pg';
import { InputError } from '@/lib/domain/input-error';
import type { Config } from '../config';
import { openServer } from '../db/database';
import {
  databaseFolder,
  hasEmbeddedDatabase,
  isDamage,
  openEmbeddedIn,
  UnreadableDatabase,
} from '../db/embedded-folder';
import {
  appliedMigrations,
  hasTable,
  knownMigrations,
  pendingMigrations,
  RESTORING,
  type Queries,
} from '../db/migrate';
import { SET_ASIDE } from './checks';
import { explaining } from './failure';
import { loadDump } from './load-dump';
import { unzipped } from './read-dump';
import { renameSynced, syncTree } from './synced';
import { dropSchema } from './tables';
import type { FoundBackup } from './verify-backup';

/** The database that a restore fills. */
export interface Target {
  /** Loads the backup, and then runs `finish`. Gives the folder of a database that was set aside. */
  fill(found: FoundBackup, finish: (pool: pg.Pool) => Promise<void>): Promise<string | null>;
  close(): Promise<void>;
}

const load = (
  pool: pg.Pool,
  { folder, backup }: FoundBackup,
  first?: (tx: Queries) => Promise<void>,
): Promise<void> => loadDump(pool, backup.migrations, () => unzipped(folder.databaseOf(backup.name)), first);

/** A start makes tables, a link for the first administrator, and perhaps the demo. None of that is anyone's work. */
async function refuseUsed(db: Queries): Promise<void> {
  const applied = (await hasTable(db, RESTORING)) ? [] : await appliedMigrations(db);
  if (applied.length === 0) return;
  await pendingMigrations(applied);
  const [{ people, studies }] = (
    await db.query(`SELECT (SELECT count(*)::int FROM "User" WHERE kind = 'person') AS people,
      (SELECT count(*)::int FROM "Study" WHERE NOT "isDemo") AS studies`)
  ).rows;
  if (people + studies > 0) {
    throw new InputError(
      `The installation is not empty (accounts: ${people}, studies: ${studies}). Restore into a new data folder with --data and, on a Postgres server, into a new database. Name the old data folder with --withdrawals, so that no withdrawn patient comes back.`,
    );
  }
}

async function refuseRunning(pool: pg.Pool): Promise<void> {
  const { rowCount } = await pool.query(`SELECT FROM pg_stat_activity WHERE datname = current_database()
    AND usename = current_user AND backend_type = 'client backend' AND pid <> pg_backend_pid()`);
  if (rowCount)
    throw new InputError(
      'Others are connected to the database. Stop every DeltaRead server and worker first.',
    );
}

async function makeEmpty(tx: Queries): Promise<void> {
  await refuseUsed(tx);
  if ((await hasTable(tx, '_migrations')) || (await hasTable(tx, RESTORING)))
    await dropSchema(tx, await knownMigrations());
}

/** It is made beside the old one, and takes its name once it is whole and on the disk. */
export const newEmbedded = (dataFolder: string): Target => ({
  async fill(found, finish) {
    const [place, folder] = [databaseFolder(dataFolder), path.join(dataFolder, 'database.restoring')];
    const aside = (await hasEmbeddedDatabase(dataFolder))
      ? path.join(dataFolder, SET_ASIDE + new Date().toISOString().replace(/[:.]/g, '-'))
      : null;
    await rm(folder, { recursive: true, force: true });
    try {
      const { pool, close } = await openEmbeddedIn(dataFolder, { folder });
      await load(pool, found)
        .then(() => finish(pool))
        .finally(close);
      await syncTree(folder);
      if (aside) await renameSynced(place, aside);
      else if (existsSync(place)) await rm(place, { recursive: true });
      await renameSynced(folder, place);
      return aside;
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  },
  close: async () => {},
});

/** Refuses an installation that is in use, or that holds anyone's work. */
export async function emptyTarget(config: Config): Promise<Target> {
  const { databaseUrl, dataFolder } = config;
  if (!databaseUrl && !(await hasEmbeddedDatabase(dataFolder))) return newEmbedded(dataFolder);
  try {
    const { pool, close } = await (databaseUrl ? openServer(databaseUrl) : openEmbeddedIn(dataFolder));
    try {
      await refuseUsed(pool);
      if (databaseUrl) await refuseRunning(pool);
    } catch (error) {
      await close();
      throw error;
    }
    return {
      async fill(found, finish) {
        await load(pool, found, makeEmpty);
        const outcome =
          'The backup is restored, but a last step failed. The next start withdraws patients again.';
        await explaining(outcome, config, () => finish(pool));
        return null;
      },
      close,
    };
  } catch (error) {
    if (!databaseUrl && (error instanceof UnreadableDatabase || isDamage(error)))
      return newEmbedded(dataFolder);
    throw error;
  }
}
