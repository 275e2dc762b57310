import type { DumpHead } from '@/lib/contracts/backup';
import type { Check, InstallationStatus } from '@/lib/contracts/installation';
import type { Config } from '../config';
import { diskSpace } from '../db/disk-space';
import { refuseNewerFormat, serverOf } from '../storage/data-folder';
import { openStore } from '../storage/scan-store';
import { SILENT } from './progress';
import { checkModels, checkScans } from './check-files';
import { checkDisk, checkRolling, fault, ok, verifyRolling } from './checks';
import { causeOf } from './failure';
import { reach } from './reach';
import { readDump } from './read-dump';
import { rollingFolder } from './rolling';
import { sum } from './take-backup';

export interface Diagnosis {
  /** No check found a fault. */
  ok: boolean;
  checks: Check[];
}

/** Checks an installation, running or not, and changes nothing. `quick` leaves out all that reads it whole. */
export async function examine(config: Config, { quick = false, report = SILENT } = {}): Promise<Diagnosis> {
  const { dataFolder, databaseUrl } = config;
  const checks: Check[] = [];
  const diagnosis = (): Diagnosis => ({ ok: checks.every(({ state }) => state !== 'fault'), checks });
  async function passes(name: Check['name'], check: () => Promise<Check[]>): Promise<boolean> {
    try {
      checks.push(...(await check()));
      return true;
    } catch (error) {
      const cause = causeOf(error, config);
      if (!cause) throw error;
      checks.push(fault(name, cause));
      return false;
    }
  }

  const isKnownFormat = await passes('dataFolder', async () => {
    await refuseNewerFormat(dataFolder);
    const server = await serverOf(dataFolder);
    return [
      ok('dataFolder', server ? `${dataFolder}, in use by the server at ${server.url}.` : `${dataFolder}.`),
    ];
  });
  if (!isKnownFormat) return diagnosis();

  let blobs: DumpHead['blobs'] = null;
  async function readAll(status: InstallationStatus, dump: Parameters<typeof readDump>[0]): Promise<Check[]> {
    const { head, rows } = await readDump(dump);
    blobs = head.blobs;
    const read = ` All ${sum(Object.values(rows)).toLocaleString('en')} rows were read.`;
    return status.checks.map((check) =>
      check.name === 'database' ? { ...check, message: check.message + read } : check,
    );
  }
  const isReadable = await passes('database', async () => {
    const database = await reach(config, { asCopy: true });
    try {
      const status = await database.status();
      return quick ? status.checks : await readAll(status, await database.dump());
    } finally {
      await database.close();
    }
  });
  if (!isReadable) {
    const [disk, rolling] = [
      diskSpace(dataFolder),
      databaseUrl ? [] : await rollingFolder(dataFolder).backups(),
    ];
    checks.push(
      ...(disk ? [checkDisk(disk)] : []),
      ...(rolling.length > 0 ? [checkRolling(rolling, 0)] : []),
    );
  }
  if (quick) return diagnosis();

  const store = openStore(config);
  if (!databaseUrl) await passes('rolling', () => verifyRolling(dataFolder));
  if (await passes('scans', async () => [await checkScans(store, blobs, report)]))
    await passes('models', () => checkModels(store, report));
  return diagnosis();
}
