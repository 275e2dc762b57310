import { readdir } from 'node:fs/promises';
import type { Check } from '@/lib/contracts/installation';
import { sizeInWords } from '@/lib/domain/byte-size';
import type { Config } from '../config';
import { RESERVE_BYTES, type DiskSpace } from '../db/disk-space';
import type { Backup } from './backup-folder';
import { rollingFolder, ROLLING_INTERVAL_MS } from './rolling';

const LOW_DISK_BYTES = 5e9;
const OLD_BACKUP_DAYS = 2;
export const SET_ASIDE = 'database.set-aside-';

const check =
  (state: Check['state']) =>
  (name: Check['name'], message: string, advice: string | null = null): Check => ({
    name,
    state,
    message,
    advice,
  });
export const [ok, warning, fault] = [check('ok'), check('warning'), check('fault')];

export function ago(time: string): string {
  const minutes = Math.round((Date.parse(time) - Date.now()) / 60_000);
  const words = new Intl.RelativeTimeFormat('en');
  if (minutes > -1) return 'just now';
  if (minutes > -120) return words.format(minutes, 'minute');
  return minutes > -48 * 60
    ? words.format(Math.round(minutes / 60), 'hour')
    : words.format(Math.round(minutes / 1440), 'day');
}

export function checkDisk({ freeBytes, totalBytes }: DiskSpace): Check {
  const free = `${sizeInWords(freeBytes)} of ${sizeInWords(totalBytes)} are free on the data folder's disk.`;
  if (freeBytes < RESERVE_BYTES)
    return fault('disk', `The disk is full: ${free}`, 'Make room on it. Nothing that was saved is lost.');
  return freeBytes < LOW_DISK_BYTES
    ? warning('disk', free, 'Make room before the next import.')
    : ok('disk', free);
}

export function checkBackup(last: { takenAt: string; lacks: number } | null): Check {
  const advice = 'Run `deltaread backup FOLDER` every night, to another disk.';
  if (!last) return warning('backup', 'No backup has been taken.', advice);
  const taken = `The last backup was taken ${ago(last.takenAt)}.`;
  if (last.lacks > 0)
    return fault(
      'backup',
      `${taken} It lacks ${last.lacks} of the stored files.`,
      'Mend what `deltaread doctor` finds, and take another.',
    );
  return Date.now() - Date.parse(last.takenAt) > OLD_BACKUP_DAYS * 86_400_000
    ? warning('backup', taken, advice)
    : ok('backup', taken);
}

/** `runningMs` is how long the server has run, or 0. */
export function checkRolling([newest]: Backup[], runningMs: number): Check {
  const message = newest
    ? `The newest was taken ${ago(newest.takenAt)}.`
    : 'A running server takes the first within a minute.';
  const waitedMs = Math.min(runningMs, newest ? Date.now() - Date.parse(newest.takenAt) : Infinity);
  return waitedMs > 2 * ROLLING_INTERVAL_MS
    ? fault(
        'rolling',
        newest ? `${message} Those since have failed.` : 'None could be taken.',
        "The server's log says why. Take a backup now.",
      )
    : ok('rolling', message);
}

/** Reads each whole. */
export async function verifyRolling(dataFolder: string): Promise<Check[]> {
  const folder = rollingFolder(dataFolder);
  const found: Check[] = [];
  for (const name of await folder.names()) {
    await folder
      .read(name)
      .then(() => folder.verifyDatabase(name))
      .catch(async ({ message }: Error) => {
        // A running server may just have removed it.
        if ((await folder.names()).includes(name))
          found.push(fault('rolling', message, `Delete ${folder.pathOf(name)}, and check the disk.`));
      });
  }
  return found;
}

export async function checkSetAside({ dataFolder, databaseUrl }: Config): Promise<Check[]> {
  const isLeft = (name: string): boolean =>
    name.startsWith(SET_ASIDE) || (databaseUrl !== null && ['database', 'backups'].includes(name));
  const names = (await readdir(dataFolder).catch(() => [])).filter(isLeft);
  if (names.length === 0) return [];
  const advice =
    'It holds patient data that no withdrawal erases. Delete it once you have checked the restore.';
  return [
    warning('dataFolder', `The data folder still holds an earlier database: ${names.join(', ')}.`, advice),
  ];
}
