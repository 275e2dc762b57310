import { execFileSync } from 'node:child_process';
import fs, {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { addBackupCommand } from '@/lib/cli/backup';
import { addDoctorCommand } from '@/lib/cli/doctor';
import { addRestoreCommand } from '@/lib/cli/restore';
import { addStoreCommand } from '@/lib/cli/store';
import { installationApi } from '@/lib/contracts/installation';
import { modelsApi } from '@/lib/contracts/models';
import { withdrawalsApi } from '@/lib/contracts/withdrawals';
import {
  configIn,
  contentsOf,
  emptyInstallation,
  flipBit,
  QUICKEST,
  serveToCommands,
  whileOpen,
} from '@/lib/testing/other-installation';
import { TINY_PACKAGE } from '@/lib/testing/paper-toy';
import { runCommand } from '@/lib/testing/run-command';
import { onEachDatabase } from '@/lib/testing/test-app';
import { addTextCases } from '@/lib/testing/text-cases';
import { addWholeStudy, exportsOf, saveAgain, signedIn, type WholeStudy } from '@/lib/testing/whole-study';
import { temporaryFolder } from '@/lib/testing/write-temporary';
import { openServer } from '../db/database';
import { openEmbeddedIn } from '../db/embedded-folder';
import { knownMigrations } from '../db/migrate';
import { openStore } from '../storage/scan-store';
import { BackupFolder } from './backup-folder';
import { blobKey } from './copy-files';
import { examine } from './doctor';
import { dumpDatabase } from './dump';
import { loadDump } from './load-dump';
import { readDump, unzipped } from './read-dump';
import { restoreBackup } from './restore';
import { restoreFiles } from './restore-files';
import { RollingBackups, rollingFolder } from './rolling';
import { dropSchema } from './tables';
import { takeBackup } from './take-backup';

onEachDatabase(
  (installation) => {
    const out = new BackupFolder(mkdtempSync(path.join(tmpdir(), 'deltaread-backups-')));
    let study: WholeStudy;
    let frames: string;
    const command = async (words: string) =>
      JSON.parse(
        (await runCommand([addBackupCommand, addRestoreCommand, addDoctorCommand], `${words} --json`)).out,
      );

    beforeAll(async () => {
      study = await addWholeStudy(installation);
      // A later migration added this value to its enum.
      const [caseId] = await addTextCases(installation.app.prisma, await installation.study(), [[]]);
      const item = { caseId, kind: 'tumorvqa', position: 99, validity: 'retired' } as const;
      await installation.app.prisma.item.create({ data: item });
      await installation.operator.call(modelsApi.add, { folder: path.resolve(TINY_PACKAGE) });
      const { manifestHash } = await installation.app.prisma.scan.findFirstOrThrow();
      frames = (await installation.app.store.manifest(manifestHash)).framesHash;
    });
    afterAll(() => rmSync(out.path, { recursive: true }));

    test('a dump is of one moment, and readers save while it is read', async () => {
      const { pool, prisma } = installation.app;
      const reader = await signedIn(installation, study.readerEmail);
      const before = await prisma.response.count();
      async function* withSaves() {
        let chunks = 0;
        for await (const chunk of dumpDatabase(pool, { sharesConnection: true, withBlobs: false })) {
          if (chunks++ % 25 === 0)
            expect(await saveAgain(reader, study.studyId)).toMatchObject({ outcome: 'saved' });
          yield chunk;
        }
      }
      expect((await readDump(withSaves())).rows).toMatchObject({ Response: before, Session: 0 });
      expect(await prisma.response.count()).toBeGreaterThan(before + 1);
      expect((await pool.query('SELECT FROM pg_cursors WHERE is_holdable')).rowCount).toBe(0);
    });

    test('backup of a running installation, restore to a server and back, and identical exports', async () => {
      await serveToCommands(installation);
      const expected = await exportsOf(installation, study);
      expect(expected['responses.csv']).toContain('Reader Three');
      const taken = await command(`backup ${out.path} --data ${installation.config.dataFolder}`);
      expect(Object.keys(taken)).toEqual([
        'path',
        'takenAt',
        'rows',
        'files',
        'bytes',
        'copiedFiles',
        'copiedBytes',
        'lacks',
        'removed',
        'warnings',
      ]);
      expect(taken).toMatchObject({ lacks: [], copiedFiles: taken.files });
      expect((await installation.operator.call(installationApi.status, {})).lastBackupAt).toBe(taken.takenAt);
      if (process.platform === 'linux')
        execFileSync('sha256sum', ['--check', 'SHA256SUMS'], { cwd: taken.path });

      const first = await emptyInstallation(QUICKEST);
      vi.stubEnv('DATABASE_URL', first.databaseUrl ?? '');
      expect(await command(`restore ${out.path} --data ${first.dataFolder}`)).toEqual({
        ...{ path: taken.path, takenAt: taken.takenAt, rows: taken.rows, files: taken.files },
        ...{ migrations: [], withdrawnAgain: 0, setAside: null, lacks: [], warnings: [] },
      });
      await whileOpen(first, async (restored) => expect(await exportsOf(restored, study)).toEqual(expected));
      await expect(restoreBackup(first, out.path)).rejects.toThrow(/not empty \(accounts: 5, studies: 2\)/);

      const second = await emptyInstallation('embedded');
      await restoreBackup(second, (await takeBackup(first, temporaryFolder())).path);
      await whileOpen(second, async (restored) => {
        expect(await exportsOf(restored, study)).toEqual(expected);
        expect((await restored.operator.call(modelsApi.list, {})).models).toHaveLength(1);
        expect(await saveAgain(await signedIn(restored, study.readerEmail), study.studyId)).toMatchObject({
          outcome: 'saved',
        });
        await expect(restored.app.prisma.response.deleteMany()).rejects.toThrow(/never changed/);
        await expect(restored.app.prisma.study.deleteMany()).rejects.toThrow(/foreign key/i);
      });
    });

    test('restore names a damaged or missing file and changes nothing, and goes on after an interruption', async () => {
      const [name] = await out.names();
      const untouched = configIn(temporaryFolder());
      for (const file of [out.fileWith(frames), out.databaseOf(name), out.pathOf(name, 'manifest.json')]) {
        const mend = flipBit(file);
        await expect(restoreBackup(untouched, out.path)).rejects.toThrow(`${file} is damaged`);
        mend();
        renameSync(file, `${file}.away`);
        await expect(restoreBackup(untouched, out.path)).rejects.toThrow(`${file} is missing`);
        renameSync(`${file}.away`, file);
      }
      expect(readdirSync(untouched.dataFolder)).toEqual(['format.json']);

      const target = await emptyInstallation(QUICKEST);
      const report = (step: string) => (done: number) => {
        if (step === 'Restoring files' && done >= 3) throw new Error('Interrupted');
      };
      await expect(restoreBackup(target, out.path, { report })).rejects.toThrow('Interrupted');
      if (target.databaseUrl)
        await expect(whileOpen(target, async () => {})).rejects.toThrow(/a restore was interrupted/);
      const { pool, close } = await (target.databaseUrl
        ? openServer(target.databaseUrl)
        : openEmbeddedIn(target.dataFolder));
      async function* cutShort() {
        for await (const chunk of unzipped(out.databaseOf(name))) yield chunk.slice(0, -20);
      }
      const loading = loadDump(pool, await knownMigrations(), cutShort, async (tx) =>
        dropSchema(tx, await knownMigrations()),
      );
      await expect(loading.finally(close)).rejects.toThrow(/ends before its last row/);
      await expect(whileOpen(target, async () => {})).rejects.toThrow(/A restore .* was interrupted/);
      expect(await restoreBackup(target, out.path)).toMatchObject({ lacks: [] });
    });

    test('one rotten scan does not keep the readers’ work from being restored', async () => {
      onTestFinished(flipBit(out.fileWith(frames)));
      const target = await emptyInstallation(QUICKEST);
      await expect(restoreBackup(target, out.path)).rejects.toThrow(/--without-damaged/);
      expect(await restoreBackup(target, out.path, { withoutDamaged: true })).toMatchObject({
        lacks: [blobKey(frames)],
      });
      await whileOpen(target, async ({ app }) =>
        expect(await app.prisma.response.count()).toBeGreaterThan(0),
      );

      // Only the database was lost, and a scan has been imported since the backup.
      const beside = await emptyInstallation(QUICKEST);
      await openStore(beside).put([await installation.app.store.read(frames)]);
      await openStore(beside).put([Buffer.from('A later scan')]);
      expect(await restoreBackup(beside, out.path)).toMatchObject({
        lacks: [],
        warnings: [expect.stringContaining('from after the backup (files: 1)')],
      });
    });

    test('pruning takes the scans that a restore left without rows, and nothing else', async () => {
      const config = await emptyInstallation(QUICKEST);
      const store = openStore(config);
      const later = await store.put([Buffer.from('A later scan')]);
      await restoreBackup(config, out.path);
      const stored = () => Object.keys(contentsOf(path.join(config.dataFolder, 'scans')));
      const before = stored();
      vi.stubEnv('DATABASE_URL', config.databaseUrl ?? '');
      const prune = async (flags: string, folder = config.dataFolder) =>
        JSON.parse((await runCommand([addStoreCommand], `store prune --data ${folder} ${flags}`)).out);

      expect(await prune('--json')).toEqual({ files: 1, bytes: 12, removed: false });
      const manifest = await whileOpen(config, async ({ app }) => {
        await expect(prune('--remove')).rejects.toThrow(/Stop/);
        return store.keyOf((await app.prisma.scan.findFirstOrThrow()).manifestHash);
      });
      const file = path.join(config.dataFolder, manifest);
      renameSync(file, `${config.dataFolder}/aside`);
      await expect(prune('--remove')).rejects.toThrow(/manifest cannot be read/);
      renameSync(`${config.dataFolder}/aside`, file);
      expect(stored()).toEqual(before);

      expect(await prune('--remove --json')).toEqual({ files: 1, bytes: 12, removed: true });
      expect(stored()).toEqual(before.filter((name) => !name.endsWith(later)));
      vi.stubEnv('DATABASE_URL', '');
      await expect(prune('--json', temporaryFolder())).rejects.toThrow(/There is no installation/);
    });

    test('a backup goes on past an unreadable scan, and beside a lost store it drops nothing', async () => {
      const config = await emptyInstallation(QUICKEST);
      await restoreBackup(config, out.path);
      const nightly = temporaryFolder();
      const whole = await takeBackup(config, nightly);
      expect(whole.lacks).toEqual([]);
      const stored = (key: string) => path.join(config.dataFolder, key);

      rmSync(stored(blobKey(frames)));
      mkdirSync(stored(blobKey(frames)));
      expect(await takeBackup(config, temporaryFolder())).toMatchObject({
        lacks: [blobKey(frames)],
        files: whole.files - 1,
      });

      for (const key of ['scans', 'models', 'installation.json']) rmSync(stored(key), { recursive: true });
      writeFileSync(path.join(nightly, 'cohort.zip.partial'), 'Somebody’s download');
      expect(await takeBackup(config, nightly, { keep: 1 })).toMatchObject({
        files: whole.files,
        lacks: ['installation.json'],
        removed: [],
      });
      expect(readdirSync(nightly)).toContain('cohort.zip.partial');
    });

    test('a later backup copies only what is new, and keeps what the store has lost, which doctor finds', async () => {
      await serveToCommands(installation);
      const { config } = installation;
      const healthy = await command(`doctor --data ${config.dataFolder}`);
      expect(healthy).toMatchObject({ ok: true });
      expect(healthy.checks).toContainEqual({
        name: 'scans',
        state: 'ok',
        message: expect.stringContaining('files: 7'),
        advice: null,
      });

      const { registrationHash } = await installation.app.prisma.case.findUniqueOrThrow({
        where: { id: study.caseId },
      });
      const [damaged, missing] = [blobKey(frames), blobKey(registrationHash!)];
      flipBit(path.join(config.dataFolder, damaged));
      rmSync(path.join(config.dataFolder, missing));
      const { ok, checks } = await examine(config);
      expect(ok).toBe(false);
      const { message, advice } = checks.find(({ state }) => state === 'fault')!;
      for (const part of [`${damaged} is damaged`, `${missing} is missing`, '--files'])
        expect(message + advice).toContain(part);
      expect((await takeBackup(config, temporaryFolder())).lacks.sort()).toEqual([damaged, missing].sort());

      mkdirSync(out.pathOf('unfinished.partial'));
      expect(await takeBackup(config, out.path)).toMatchObject({ copiedFiles: 0, lacks: [], removed: [] });
      expect([(await out.names()).length, await out.unfinished()]).toEqual([2, []]);
      expect(await restoreFiles(config, out.path)).toMatchObject({ writtenFiles: 2, lacks: [] });
      expect((await examine(config)).ok).toBe(true);

      const foreign = temporaryFolder({ 'thesis.docx.partial': Buffer.from('Mine') });
      await expect(takeBackup(config, foreign)).rejects.toThrow(/holds other files/);
      await expect(takeBackup(config, path.join(config.dataFolder, 'mine'))).rejects.toThrow(
        /inside the data folder/,
      );
    });

    test('on a full disk a save is refused as such, and succeeds once there is room', async () => {
      const reader = await signedIn(installation, study.readerEmail);
      const real = fs.statfsSync(tmpdir());
      const spy = vi.spyOn(fs, 'statfsSync').mockReturnValue({ ...real, bavail: 10 } as never);
      const makeRoom = () => [spy.mockRestore(), syncBuiltinESMExports()];
      onTestFinished(() => void makeRoom());
      syncBuiltinESMExports();
      await vi.waitFor(
        () => expect(saveAgain(reader, study.studyId)).rejects.toMatchObject({ code: 'diskFull' }),
        { timeout: 10_000, interval: 600 },
      );
      const { checks } = await installation.operator.call(installationApi.status, {});
      expect(checks).toContainEqual(expect.objectContaining({ name: 'disk', state: 'fault' }));
      makeRoom();
      expect(await saveAgain(reader, study.studyId)).toMatchObject({ outcome: 'saved' });
    });

    test('a patient who was withdrawn after a backup does not come back with it', async () => {
      // Or the app's own rolling backup, due a minute after its start, could meet this test's.
      await installation.restart();
      await serveToCommands(installation);
      const { config, app } = installation;
      const { studyId, pseudonym } = study;
      const rolling = new RollingBackups(app.pool, config.dataFolder);
      const stale = await rolling.take('beforeMigration');
      const [older] = await out.names();
      const pi = await signedIn(installation, study.piEmail);
      await pi.call(withdrawalsApi.withdraw, { studyId, pseudonym, reason: 'consent', confirm: pseudonym });
      await expect.poll(() => app.store.has(frames), { timeout: 60_000 }).toBe(false);

      await rolling.takeIfDue(false);
      const left = await rollingFolder(config.dataFolder).backups();
      expect([stale.rows.Patient, left.map(({ rows }) => rows.Patient)]).toEqual([2, [1]]);

      const record = path.join(temporaryFolder(), 'withdrawals.json');
      writeFileSync(record, await (await pi.call(withdrawalsApi.ledger, { studyId })).text());
      const restoresWithout = async (withdrawals: string[]) => {
        const target = await emptyInstallation(QUICKEST);
        expect(await restoreBackup(target, out.pathOf(older), { withdrawals })).toMatchObject({
          withdrawnAgain: 1,
          lacks: [],
        });
        expect(Object.keys(contentsOf(target.dataFolder)).filter((name) => name.startsWith('scans'))).toEqual(
          [],
        );
      };
      await restoresWithout([record]);
      await restoresWithout([config.dataFolder]);
      expect((await takeBackup(config, out.path)).warnings[0]).toMatch(
        /^2 of the older backups still hold a patient/,
      );
      await restoresWithout([]);
      expect((await takeBackup(config, out.path, { keep: 1 })).removed).toHaveLength(3);
      expect(existsSync(out.fileWith(frames))).toBe(false);
    });
  },
  ['embedded'],
);
