import { existsSync, readFileSync, statSync } from 'node:fs';
import { mkdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import path from 'node:path';
import lockfile from 'proper-lockfile';
import { z } from 'zod';
import { InputError } from '@/lib/domain/input-error';
import { log } from '../log';

const FORMAT_VERSION = 1;
const STALE_LOCK_MS = 30_000;

const ownerSchema = z.object({
  pid: z.int(),
  host: z.string(),
  birth: z.string().optional(),
  /** Once it serves: where the command line can reach it. */
  server: z.object({ url: z.string(), token: z.string() }).optional(),
});
export type Owner = z.infer<typeof ownerSchema>;

async function readJson<Value>(file: string, schema: z.ZodType<Value>): Promise<Value | null> {
  try {
    return schema.parse(JSON.parse(await readFile(file, 'utf8')));
  } catch {
    return null;
  }
}

const ownerFile = (folder: string): string => path.join(folder, 'owner.json');

function hasEnded({ pid, host }: Owner): boolean {
  if (host !== hostname()) return false;
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Tells a process from any other that has had its id, and its folder from a copy. Only Linux says. */
function birthOf(pid: number, folder: string): string | undefined {
  try {
    const startTicks = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)?.split(' ')[19];
    const { dev, ino } = statSync(folder);
    return [readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim(), startTicks, dev, ino].join(' ');
  } catch {
    return undefined;
  }
}

/** Even while it is paused, as by Ctrl-Z, and its lock goes stale. */
const surelyLives = (owner: Owner | null, folder: string): boolean =>
  owner?.birth !== undefined && owner.birth === birthOf(owner.pid, folder);

/** After a power cut, or in a new container, the owner's process id says nothing. Its lock has gone stale, though. */
async function livingOwner(folder: string): Promise<Owner | null> {
  const owner = await readJson(ownerFile(folder), ownerSchema);
  if (surelyLives(owner, folder)) return owner;
  const lock = await stat(path.join(folder, 'lock')).catch(() => null);
  return owner && !hasEnded(owner) && !(lock && Date.now() - lock.mtimeMs > STALE_LOCK_MS) ? owner : null;
}

export const isInUse = async (folder: string): Promise<boolean> => (await livingOwner(folder)) !== null;

/** The running server that has the folder, if there is one. */
export async function serverOf(folder: string): Promise<Owner['server']> {
  return (await livingOwner(folder))?.server;
}

export async function writeOwner(folder: string, server?: Owner['server']): Promise<void> {
  const owner: Owner = { pid: process.pid, host: hostname(), birth: birthOf(process.pid, folder), server };
  await writeFile(ownerFile(folder), JSON.stringify(owner), { mode: 0o600 });
}

const formatFile = (folder: string): string => path.join(folder, 'format.json');

/** Returns whether the folder states its format. */
export async function refuseNewerFormat(folder: string): Promise<boolean> {
  const format = await readJson(formatFile(folder), z.object({ formatVersion: z.int() }));
  if (format && format.formatVersion > FORMAT_VERSION) {
    throw new InputError(
      `A newer DeltaRead wrote ${folder} (format ${format.formatVersion}). Upgrade to open it.`,
    );
  }
  return format !== null;
}

async function checkFormat(folder: string): Promise<void> {
  if (!(await refuseNewerFormat(folder)))
    await writeFile(formatFile(folder), JSON.stringify({ formatVersion: FORMAT_VERSION }));
}

const unusable = (folder: string, error: unknown): unknown => {
  const { code, message } = error as NodeJS.ErrnoException;
  return code ? new InputError(`The data folder ${folder} cannot be used: ${message}.`) : error;
};

/** Beside a Postgres server, any number of processes may use one folder. Returns the function that lets go. */
export async function shareDataFolder(folder: string): Promise<() => Promise<void>> {
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await checkFormat(folder);
  } catch (error) {
    throw unusable(folder, error);
  }
  return async () => {
    const owner = await readJson(ownerFile(folder), ownerSchema);
    if (owner?.pid === process.pid && owner.host === hostname()) await rm(ownerFile(folder), { force: true });
  };
}

/** Without closing the database, which would write to files that the other process now has. */
function onCompromised(): void {
  log.fatal('Another process has taken the data folder, or its lock was removed. This one ends.');
  process.exit(1);
}

const inUse = (folder: string): InputError =>
  new InputError(`Another DeltaRead is using ${folder}. Stop it, or choose another folder with --data.`);

/** Two processes on one embedded database would corrupt it. Returns the function that lets go. */
export async function claimDataFolder(folder: string): Promise<() => Promise<void>> {
  const lockfilePath = path.join(folder, 'lock');
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await checkFormat(folder);
    const owner = await readJson(ownerFile(folder), ownerSchema);
    if (surelyLives(owner, folder) && existsSync(lockfilePath)) throw inUse(folder);
    // After a crash there is no need to wait for the lock to go stale.
    if (owner && hasEnded(owner)) {
      await rm(ownerFile(folder));
      await rm(lockfilePath, { recursive: true, force: true });
    }
    const release = await lockfile.lock(folder, {
      lockfilePath,
      stale: STALE_LOCK_MS,
      update: 5000,
      onCompromised,
    });
    await writeOwner(folder);
    return async () => {
      await rm(ownerFile(folder), { force: true });
      await release();
    };
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ELOCKED' ? inUse(folder) : unusable(folder, error);
  }
}
