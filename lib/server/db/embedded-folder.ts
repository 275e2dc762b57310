import { existsSync, writeSync } from 'node:fs';
import { access, constants, readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '@/lib/domain/input-error';
import { fullDiskMessage, isDiskFull } from './disk-space';
import { EMBEDDED_POSTGRES_VERSION, openEmbedded, type Connections } from './embedded';
import type { StopReason } from './embedded-backend';

export const databaseFolder = (dataFolder: string): string => path.join(dataFolder, 'database');

export const hasEmbeddedDatabase = async (dataFolder: string): Promise<boolean> =>
  existsSync(databaseFolder(dataFolder)) && (await readdir(databaseFolder(dataFolder))).length > 0;

export const WAYS_BACK =
  '`deltaread restore --rolling` comes back from the newest rolling backup, and `deltaread restore FOLDER` from a backup of yours.';

/** The files are there, and this DeltaRead cannot read them. A restore sets them aside. */
export class UnreadableDatabase extends InputError {}

export const damagedDatabase = (dataFolder: string): UnreadableDatabase =>
  new UnreadableDatabase(`The database in ${databaseFolder(dataFolder)} is damaged. ${WAYS_BACK}`);

/** Postgres's `data_corrupted` and `index_corrupted`, a file that is missing or short, and an internal error. */
export const isDamage = (error: unknown): boolean => /^(XX...|58P01|58030)$/.test(String(Object(error).code));

/** A server that can do nothing more should end: browsers then hold their edits, and a supervisor sees it. */
export const endProcess =
  (dataFolder: string) =>
  (reason: StopReason): void => {
    const why =
      reason === 'diskFull'
        ? `${fullDiskMessage(dataFolder)} Make room, and start again.`
        : 'Run `deltaread doctor`.';
    try {
      writeSync(process.stderr.fd, `deltaread: The embedded database has stopped. ${why}\n`);
    } finally {
      process.exit(1);
    }
  };

/** Opens the database of a data folder, or a copy of it. PGlite would make a new one over files that lack a version. */
export async function openEmbeddedIn(
  dataFolder: string,
  {
    folder = databaseFolder(dataFolder),
    onStop,
  }: { folder?: string; onStop?: (reason: StopReason) => void } = {},
): Promise<Connections> {
  if (isDiskFull(path.dirname(folder)))
    throw new InputError(`${fullDiskMessage(path.dirname(folder))} Make room, and try again.`);
  const isNew =
    !existsSync(/*turbopackIgnore: true*/ folder) ||
    (await readdir(/*turbopackIgnore: true*/ folder)).length === 0;
  if (!isNew) {
    await access(folder, constants.W_OK).catch(({ code }: NodeJS.ErrnoException) => {
      throw new InputError(`${folder} cannot be written (${code}). Run DeltaRead as the user who owns it.`);
    });
    const version = (await readFile(path.join(folder, 'PG_VERSION'), 'utf8').catch(() => '')).trim();
    if (!/^\d+$/.test(version)) throw damagedDatabase(dataFolder);
    if (version !== EMBEDDED_POSTGRES_VERSION) {
      throw new UnreadableDatabase(
        `PostgreSQL ${version} wrote ${databaseFolder(dataFolder)}, and this DeltaRead embeds ${EMBEDDED_POSTGRES_VERSION}. Take a backup with the DeltaRead that wrote it, and restore that with this one.`,
      );
    }
  }
  return openEmbedded(folder, onStop).catch((error: unknown) => {
    // A RangeError is a lack of memory.
    throw isNew || error instanceof RangeError ? error : damagedDatabase(dataFolder);
  });
}
