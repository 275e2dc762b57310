import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { databaseFolder, openEmbeddedIn } from '@/lib/server/db/embedded-folder';
import { RollingBackups } from '@/lib/server/recovery/rolling';
import { takeBackup } from '@/lib/server/recovery/take-backup';
import { configIn, whileOpen } from '../other-installation';
import { addWholeStudy, exportsOf } from '../whole-study';
import { pack, STORED_FORMATS } from './archive';

/** Postgres's log up to a clean stop is never read again, and would be most of the archive. */
async function dropOldLog(dataFolder: string): Promise<void> {
  const { pool, close } = await openEmbeddedIn(dataFolder);
  await new RollingBackups(pool, dataFolder).take('rolling');
  await pool.query('SELECT pg_switch_wal()');
  await pool.query('CHECKPOINT');
  const [{ current }] = (await pool.query('SELECT pg_walfile_name(pg_current_wal_lsn()) AS current')).rows;
  await close();
  const log = path.join(databaseFolder(dataFolder), 'pg_wal');
  for (const name of readdirSync(log))
    if (/^[0-9A-F]{24}$/.test(name) && name !== current) rmSync(path.join(log, name));
}

/** Keeps a data folder and a backup as this version writes them, with their exports. All of it is synthetic. */
export async function writeStoredFormats(release: string): Promise<void> {
  const out = path.join(STORED_FORMATS, release);
  if (existsSync(out))
    throw new Error('Name a new folder, after the release. What a release stored is never written again.');
  const scratch = mkdtempSync(path.join(tmpdir(), 'deltaread-formats-'));
  const [config, backup] = [configIn(path.join(scratch, 'data')), path.join(scratch, 'backup')];
  const expected = await whileOpen(config, async (installation) => {
    const study = await addWholeStudy(installation);
    return { study, exports: await exportsOf(installation, study) };
  });
  await takeBackup(config, backup);
  await dropOldLog(config.dataFolder);

  mkdirSync(out);
  pack(config.dataFolder, path.join(out, 'data-folder.zip.br'));
  pack(backup, path.join(out, 'backup.zip.br'));
  writeFileSync(path.join(out, 'expected.fixture.json'), `${JSON.stringify(expected, null, 2)}\n`);
  rmSync(scratch, { recursive: true });
}
