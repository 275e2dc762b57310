import { InputError } from '@/lib/domain/input-error';
import type { DatabasePlace } from '../db/database';
import { databaseFolder, hasEmbeddedDatabase, WAYS_BACK } from '../db/embedded-folder';
import { openStore } from '../storage/scan-store';
import { STORE_MARK } from '../storage/store-check';
import { rollingFolder } from './rolling';

async function hasBeenUsed(config: DatabasePlace): Promise<boolean> {
  const store = openStore(config);
  if ((await store.files.size(STORE_MARK)) !== null) return true;
  for (const folder of ['scans', 'models', 'withdrawals'])
    for await (const file of store.files.list(folder)) return Boolean(file);
  return (await rollingFolder(config.dataFolder).names()).length > 0;
}

/** For a database that is absent or empty: the error, unless the installation really is new. */
export async function lostDatabase(config: DatabasePlace): Promise<InputError | null> {
  const { databaseUrl, dataFolder } = config;
  if (databaseUrl && (await hasEmbeddedDatabase(dataFolder))) {
    return new InputError(
      `The database in DATABASE_URL is empty, and ${dataFolder} holds an embedded one. To move it there, run \`deltaread backup FOLDER\` without DATABASE_URL, and then \`deltaread restore FOLDER\` with it.`,
    );
  }
  if (!(await hasBeenUsed(config))) return null;
  const { label } = openStore(config).files;
  return new InputError(
    databaseUrl
      ? `The database in DATABASE_URL is empty, but ${label} belongs to an installation, so no new one was made. Check DATABASE_URL. If the database is lost, or a restore was interrupted, run \`deltaread restore FOLDER\`.`
      : `The database in ${databaseFolder(dataFolder)} is missing, but ${label} belongs to an installation, so no new one was made. If it uses a Postgres server, set DATABASE_URL. Otherwise ${WAYS_BACK} If a restore was interrupted, run it again.`,
  );
}
