import { existsSync, rmSync } from 'node:fs';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { installationApi, type InstallationStatus, type TakenBackup } from '@/lib/contracts/installation';
import { InputError } from '@/lib/domain/input-error';
import type { Config } from '../config';
import { openServer } from '../db/database';
import type { Connections } from '../db/embedded';
import { databaseFolder, hasEmbeddedDatabase, openEmbeddedIn } from '../db/embedded-folder';
import { appliedMigrations } from '../db/migrate';
import { claimDataFolder, isInUse, refuseNewerFormat, serverOf } from '../storage/data-folder';
import { dumpDatabase } from './dump';
import { lostDatabase } from './lost-database';
import type { DumpChunks } from './read-dump';
import { recordBackup, statusOf } from './status';
import { callServer } from '../http/call-server';

/** An installation's database, running or not. Reaching it never makes or migrates one. */
export interface Reach {
  dump(): Promise<DumpChunks>;
  status(): Promise<InstallationStatus>;
  noteBackup(taken: TakenBackup): Promise<void>;
  close(): Promise<void>;
}

const absence = async (config: Config): Promise<InputError> =>
  (await lostDatabase(config)) ??
  new InputError(
    config.databaseUrl
      ? 'The database in DATABASE_URL holds no installation.'
      : `There is no installation in ${config.dataFolder}. Name its folder with --data, or set DATABASE_URL.`,
  );

async function thenUndo(open: () => Promise<Connections>, undo: () => Promise<void>): Promise<Connections> {
  try {
    const { pool, close } = await open();
    return { pool, close: () => close().finally(undo) };
  } catch (error) {
    await undo();
    throw error;
  }
}

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** It will hold patients' data, so it also goes if the command is interrupted. */
async function scratchFolder(): Promise<{ scratch: string; remove: () => Promise<void> }> {
  const scratch = await mkdtemp(path.join(tmpdir(), 'deltaread-copy-'));
  function end(signal: NodeJS.Signals): void {
    // A copy that is in flight on another thread can add a file to a folder that was just emptied.
    for (let tries = 0; tries < 5 && existsSync(scratch); tries++) {
      try {
        rmSync(scratch, { recursive: true, force: true });
      } catch {
        continue;
      }
    }
    process.kill(process.pid, signal);
  }
  for (const signal of ENDING_SIGNALS) process.once(signal, end);
  async function remove(): Promise<void> {
    await rm(scratch, { recursive: true, force: true });
    for (const signal of ENDING_SIGNALS) process.off(signal, end);
  }
  return { scratch, remove };
}

/** Opening a database writes to it, which a damaged one or a full disk cannot take. */
async function openCopy(dataFolder: string): Promise<Connections> {
  if (await isInUse(dataFolder))
    throw new InputError(
      `Another DeltaRead is starting on ${dataFolder}, or running a command. Try again afterwards.`,
    );
  const { scratch, remove } = await scratchFolder();
  const folder = databaseFolder(scratch);
  return thenUndo(async () => {
    await cp(databaseFolder(dataFolder), folder, { recursive: true, dereference: true }).catch(
      ({ code }: NodeJS.ErrnoException) => {
        throw new InputError(
          `The database cannot be copied to ${tmpdir()} (${code}). TMPDIR names another folder.`,
        );
      },
    );
    return openEmbeddedIn(dataFolder, { folder });
  }, remove);
}

async function connect(config: Config, asCopy: boolean): Promise<Connections> {
  const { databaseUrl, dataFolder } = config;
  if (databaseUrl) return openServer(databaseUrl);
  if (!(await hasEmbeddedDatabase(dataFolder))) throw await absence(config);
  if (asCopy) return openCopy(dataFolder);
  return thenUndo(() => openEmbeddedIn(dataFolder), await claimDataFolder(dataFolder));
}

/** With `asCopy`, an embedded database that no server has open is left untouched. */
export async function reach(config: Config, { asCopy = false } = {}): Promise<Reach> {
  await refuseNewerFormat(config.dataFolder);
  const server = config.databaseUrl ? undefined : await serverOf(config.dataFolder);
  if (server) {
    return {
      dump: async () => (await callServer(server)(installationApi.dump, {})).body as unknown as DumpChunks,
      status: () => callServer(server)(installationApi.status, {}),
      noteBackup: async (taken) => void (await callServer(server)(installationApi.noteBackup, taken)),
      close: async () => {},
    };
  }
  const { pool, close } = await connect(config, asCopy);
  try {
    if ((await appliedMigrations(pool)).length === 0) throw await absence(config);
  } catch (error) {
    await close();
    throw error;
  }
  return {
    dump: async () => dumpDatabase(pool, { sharesConnection: false, withBlobs: true }),
    status: () => statusOf(config, pool),
    noteBackup: (taken) => recordBackup(pool, taken),
    close,
  };
}
