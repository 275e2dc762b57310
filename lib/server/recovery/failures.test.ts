import { once } from 'node:events';
import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import path from 'node:path';
import { expect, test } from 'vitest';
import { configIn, contentsOf, emptyInstallation, flipBit, QUICKEST } from '@/lib/testing/other-installation';
import { temporaryFolder } from '@/lib/testing/write-temporary';
import type { Config } from '../config';
import { openDatabase, openServer } from '../db/database';
import { databaseFolder, openEmbeddedIn } from '../db/embedded-folder';
import { appliedMigrations, applyMigrations, changeSchema, knownMigrations } from '../db/migrate';
import { PostgresPeers } from '../jobs/postgres-peers';
import { openStore } from '../storage/scan-store';
import { examine } from './doctor';
import { restoreRolling } from './restore-rolling';
import { RollingBackups, rollingFolder, worthKeeping } from './rolling';
import { dropSchema } from './tables';
import { takeBackup } from './take-backup';

const faultsOf = async (config: Config) =>
  (await examine(config)).checks.filter(({ state }) => state === 'fault').map(({ message }) => message);

test('an upgrade takes a backup, from which one command brings back a database that is lost or damaged', async () => {
  const config = await emptyInstallation('embedded');
  const { dataFolder } = config;
  const [database, rolling, known] = [
    databaseFolder(dataFolder),
    rollingFolder(dataFolder),
    await knownMigrations(),
  ];
  const old = await openEmbeddedIn(dataFolder);
  await changeSchema(old.pool, async (tx) => {
    await dropSchema(tx, known);
    await applyMigrations(tx, known.slice(0, 2));
    await tx.query(`INSERT INTO "Study" (id, name) VALUES ('1', 'Before the upgrade')`);
  });
  await old.close();

  const upgraded = await openDatabase(config);
  const newest = await new RollingBackups(upgraded.pool, dataFolder).take('rolling');
  await upgraded.close();
  const [, before] = await rolling.backups();
  expect(before).toMatchObject({
    kind: 'beforeMigration',
    migrations: known.slice(0, 2),
    rows: { Study: 1 },
  });
  await expect(restoreRolling(config, null)).rejects.toThrow(/can be read, and is newer/);

  renameSync(database, `${database}.away`);
  await expect(openDatabase(config)).rejects.toThrow(
    /is missing, but .* no new one was made.*restore --rolling/,
  );
  expect(existsSync(database)).toBe(false);
  renameSync(`${database}.away`, database);

  writeFileSync(path.join(database, 'global', 'pg_control'), Buffer.alloc(8192));
  flipBit(rolling.databaseOf(newest.name));
  await expect(openDatabase(config)).rejects.toThrow(/is damaged.*restore --rolling/);
  const contents = contentsOf(dataFolder);
  expect(await faultsOf(config)).toEqual([
    expect.stringMatching(/database is damaged/),
    expect.stringMatching(/jsonl.gz is damaged/),
  ]);
  expect(contentsOf(dataFolder)).toEqual(contents);

  const restored = await restoreRolling(config, null);
  expect(restored).toMatchObject({
    takenAt: before.takenAt,
    migrations: known.slice(2),
    warnings: [expect.stringContaining(newest.name)],
  });
  expect(existsSync(path.join(restored.setAside!, 'PG_VERSION'))).toBe(true);
  const reopened = await openDatabase(config);
  expect(await reopened.prisma.study.findMany().finally(() => reopened.close())).toMatchObject([
    { name: 'Before the upgrade' },
  ]);
});

test('files of another Postgres, or without a version, are left as they are', async () => {
  for (const [name, message] of [
    ['PG_VERSION', /PostgreSQL 17 wrote .* Take a backup with the DeltaRead that wrote it/],
    ['pg_hba.conf', /is damaged/],
  ] as const) {
    const dataFolder = temporaryFolder({ [`database/${name}`]: Buffer.from('17\n') });
    await expect(openDatabase(configIn(dataFolder))).rejects.toThrow(message);
    expect(Object.keys(contentsOf(dataFolder))).toHaveLength(1);
  }
});

test('backup and doctor make no installation where there is none, and name a server that cannot be reached', async () => {
  const nowhere = configIn(path.join(temporaryFolder(), 'mistyped'));
  await expect(takeBackup(nowhere, temporaryFolder())).rejects.toThrow(/There is no installation in/);
  expect(await faultsOf(nowhere)).toEqual([expect.stringMatching(/There is no installation in/)]);
  expect(existsSync(nowhere.dataFolder)).toBe(false);

  const hangsUp = createServer((socket) => socket.destroy());
  await once(hangsUp.listen(0, '127.0.0.1'), 'listening');
  const url = `postgresql://reader:secret@127.0.0.1:${(hangsUp.address() as AddressInfo).port}/deltaread`;
  const faults = await faultsOf(configIn(temporaryFolder(), url)).finally(() => hangsUp.close());
  expect(faults).toEqual([expect.stringMatching(/cannot be reached/)]);
  expect(faults[0]).not.toContain('secret');
});

test.runIf(QUICKEST === 'server')(
  'an empty server database beside stored scans stays empty, and a newer schema is named',
  async () => {
    const config = await emptyInstallation('server');
    const store = openStore(config);
    const hash = await store.put([Buffer.from('a scan')]);
    await expect(openDatabase(config)).rejects.toThrow(/DATABASE_URL is empty, but .* no new one was made/);
    const { pool, close } = await openServer(config.databaseUrl!);
    expect(await appliedMigrations(pool).finally(close)).toEqual([]);

    await store.remove(hash);
    const database = await openDatabase(config);
    await database.pool
      .query(`INSERT INTO _migrations (name) VALUES ('9999_future')`)
      .finally(() => database.close());
    expect(await faultsOf(config)).toEqual([expect.stringMatching(/A newer DeltaRead/)]);
    await expect(takeBackup(config, temporaryFolder())).rejects.toThrow(/A newer DeltaRead/);
  },
);

test.runIf(QUICKEST === 'server')(
  'a newer DeltaRead does not migrate under a running older one',
  async () => {
    const [config, known] = [await emptyInstallation('server'), await knownMigrations()];
    const old = await openServer(config.databaseUrl!);
    await changeSchema(old.pool, async (tx) => {
      await dropSchema(tx, known);
      await applyMigrations(tx, known.slice(0, 2));
    });
    const running = await PostgresPeers.open(config.databaseUrl!);
    await expect(openDatabase(config).finally(() => running.close())).rejects.toThrow(
      /an older one is using/,
    );
    expect(await appliedMigrations(old.pool)).toEqual(known.slice(0, 2));
    await (await openDatabase(config)).close();
    expect(await appliedMigrations(old.pool).finally(old.close)).toEqual(known);
  },
);

test('rolling backups keep the last hour, the last of each of seven days, and two migrations', () => {
  const end = Date.parse('2030-01-10T01:30:00Z');
  const backups = Array.from({ length: 4 * 24 * 9 }, (_, n) => ({
    kind: n % 300 === 200 ? ('beforeMigration' as const) : ('rolling' as const),
    takenAt: new Date(end - n * 900_000).toISOString(),
    rows: {},
  }));
  expect([...worthKeeping(backups)].map(({ takenAt }) => takenAt.slice(8, 16))).toEqual([
    ...['10T01:30', '10T01:15', '10T01:00', '10T00:45'],
    ...['09', '08', '07', '06', '05', '04'].map((day) => `${day}T23:45`),
    ...['07T23:30', '04T20:30'],
  ]);
});
