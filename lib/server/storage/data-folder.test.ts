import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '@/lib/testing/write-temporary';
import { claimDataFolder, serverOf, writeOwner } from './data-folder';

test('one process has the folder at a time, and the command line can find it', async () => {
  const folder = temporaryFolder();
  const release = await claimDataFolder(folder);
  await writeOwner(folder, { url: 'http://127.0.0.1:1', token: 't' });
  await expect(claimDataFolder(folder)).rejects.toThrow(/Another DeltaRead is using/);
  expect(await serverOf(folder)).toEqual({ url: 'http://127.0.0.1:1', token: 't' });
  await release();
  expect(await serverOf(folder)).toBeUndefined();
  await (
    await claimDataFolder(folder)
  )();
});

test.runIf(process.platform === 'linux')(
  'a paused process keeps the folder, but no copy of it, and not beyond a reboot',
  async () => {
    const folder = temporaryFolder();
    mkdirSync(path.join(folder, 'lock'));
    utimesSync(path.join(folder, 'lock'), 0, 0);
    await writeOwner(folder);
    await expect(claimDataFolder(folder)).rejects.toThrow(/Another DeltaRead is using/);
    const copy = temporaryFolder({ 'owner.json': readFileSync(path.join(folder, 'owner.json')) });
    await (
      await claimDataFolder(copy)
    )();
    const owner = { pid: process.pid, host: hostname(), birth: 'an earlier boot' };
    writeFileSync(path.join(folder, 'owner.json'), JSON.stringify(owner));
    const release = await claimDataFolder(folder);
    await release();
  },
);

test('the lock of a process that has ended is taken over at once', async () => {
  const folder = temporaryFolder();
  const { pid } = spawnSync(process.execPath, ['--version']);
  mkdirSync(path.join(folder, 'lock'));
  writeFileSync(
    path.join(folder, 'owner.json'),
    JSON.stringify({ pid, host: hostname(), server: { url: 'x', token: 't' } }),
  );
  expect(await serverOf(folder)).toBeUndefined();
  const release = await claimDataFolder(folder);
  expect(JSON.parse(readFileSync(path.join(folder, 'owner.json'), 'utf8')).pid).toBe(process.pid);
  await release();
});

test('a folder of a newer format is refused', async () => {
  const folder = temporaryFolder({ 'format.json': Buffer.from('{"formatVersion":2}') });
  await expect(claimDataFolder(folder)).rejects.toThrow(/A newer DeltaRead wrote/);
});
