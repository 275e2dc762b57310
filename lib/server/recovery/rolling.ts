import path from 'node:path';
import type pg from 'pg';
import { freeBytes, RESERVE_BYTES } from '../db/disk-space';
import { log, logFailure } from '../log';
import { BackupFolder, type Backup } from './backup-folder';
import { dumpDatabase } from './dump';

export const ROLLING_INTERVAL_MS = 15 * 60_000;
const LOOK_INTERVAL_MS = 60_000;
const KEPT = { newest: 4, days: 7, beforeMigration: 2 };

export const rollingFolder = (dataFolder: string): BackupFolder =>
  new BackupFolder(path.join(dataFolder, 'backups'));

export const withdrawalsIn = ({ rows }: Pick<Backup, 'rows'>): number => rows.PatientWithdrawal ?? 0;

/** Of backups with the newest first: the last few, the last of each day, and those before the last migrations. */
export function worthKeeping<Each extends Pick<Backup, 'kind' | 'takenAt' | 'rows'>>(
  backups: Each[],
): Set<Each> {
  // One from before a withdrawal still holds the patient's text.
  const clean = backups.filter((backup) => withdrawalsIn(backup) >= withdrawalsIn(backups[0]));
  const rolling = clean.filter(({ kind }) => kind === 'rolling');
  const daily = rolling.filter(
    ({ takenAt }, n) => takenAt.slice(0, 10) !== rolling[n - 1]?.takenAt.slice(0, 10),
  );
  return new Set([
    ...rolling.slice(0, KEPT.newest),
    ...daily.slice(0, KEPT.days),
    ...clean.filter(({ kind }) => kind === 'beforeMigration').slice(0, KEPT.beforeMigration),
  ]);
}

/** Copies of the embedded database, in its data folder. Unlike the database, they are synced to the disk. */
export class RollingBackups {
  private readonly folder: BackupFolder;
  private timer?: NodeJS.Timeout;
  private underWay: Promise<void> | null = null;
  private failedAtMs = 0;

  constructor(
    private readonly pool: pg.Pool,
    private readonly dataFolder: string,
  ) {
    this.folder = rollingFolder(dataFolder);
  }

  async take(kind: 'rolling' | 'beforeMigration'): Promise<Backup> {
    const taken = await this.folder.add(
      kind,
      dumpDatabase(this.pool, { sharesConnection: true, withBlobs: false }),
    );
    // It counts as the newest even if the clock has been put back.
    const backups = [taken, ...(await this.folder.backups()).filter(({ name }) => name !== taken.name)];
    const kept = new Set([...worthKeeping(backups)].map(({ name }) => name));
    for (const name of await this.folder.names()) if (!kept.has(name)) await this.folder.remove(name);
    return taken;
  }

  /** Takes one if a patient has been withdrawn since any was taken or, with `byAge`, if the last is old. */
  async takeIfDue(byAge = true): Promise<void> {
    const backups = await this.folder.backups();
    const isRecent = ({ takenAt }: Backup): boolean =>
      Math.abs(Date.now() - Date.parse(takenAt)) < ROLLING_INTERVAL_MS;
    if (!byAge || backups.some(isRecent)) {
      if (backups.length === 0) return;
      const { rows } = await this.pool.query('SELECT count(*)::int AS count FROM "PatientWithdrawal"');
      if (backups.every((backup) => withdrawalsIn(backup) >= rows[0].count)) return;
    }
    // The cursors' rows take more room than the zipped file.
    if (freeBytes(this.dataFolder) < RESERVE_BYTES + 20 * (backups[0]?.databaseBytes ?? 0))
      throw Object.assign(new Error('No room for a rolling backup.'), { code: 'ENOSPC' });
    const { databaseBytes } = await this.take('rolling');
    log.info({ bytes: databaseBytes }, 'Took a rolling backup.');
  }

  private attempt(byAge: boolean): Promise<void> {
    return (this.underWay ??= this.takeIfDue(byAge)
      .catch((error: unknown) => {
        this.failedAtMs = Date.now();
        logFailure('A rolling backup failed. Run deltaread doctor.', error);
      })
      .finally(() => (this.underWay = null)));
  }

  start(): void {
    this.timer = setInterval(() => {
      if (Date.now() - this.failedAtMs >= ROLLING_INTERVAL_MS) void this.attempt(true);
    }, LOOK_INTERVAL_MS).unref();
  }

  async stop(): Promise<void> {
    clearInterval(this.timer);
    await this.underWay;
    await this.attempt(false);
  }
}
