import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { available } from './optional';
import type { Files } from './write-dicom';

const PROGRAM = '/usr/sbin/Orthanc';
const PLUGIN = '/usr/share/orthanc/plugins/libOrthancDicomWeb.so';
const USER = { name: 'reader', password: 'for-tests' };

export const hasOrthanc = (): boolean =>
  available(
    "Debian's orthanc and orthanc-dicomweb",
    existsSync(PLUGIN) && spawnSync(PROGRAM, ['--version']).status === 0,
  );

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** A PACS that answers only this machine, and holds these files. */
export async function startOrthanc(files: Files) {
  const folder = mkdtempSync(path.join(tmpdir(), 'deltaread-orthanc-'));
  const port = await freePort();
  const settings = {
    StorageDirectory: folder,
    IndexDirectory: folder,
    HttpPort: port,
    RemoteAccessAllowed: false,
    DicomServerEnabled: false,
    SyncStorageArea: false,
    AuthenticationEnabled: true,
    RegisteredUsers: { [USER.name]: USER.password },
    Plugins: [PLUGIN],
    DicomWeb: { Enable: true },
  };
  writeFileSync(path.join(folder, 'orthanc.json'), JSON.stringify(settings));
  const server = spawn(PROGRAM, [path.join(folder, 'orthanc.json')], { stdio: 'ignore' });
  const root = `http://127.0.0.1:${port}`;
  const authorization = `Basic ${Buffer.from(`${USER.name}:${USER.password}`).toString('base64')}`;
  const ask = async (resource: string, body?: Uint8Array) => {
    const reply = await fetch(root + resource, {
      headers: { authorization },
      ...(body && { method: 'POST', body: Buffer.from(body) }),
    });
    if (!reply.ok) throw new Error(`Orthanc answered ${reply.status}: ${await reply.text()}`);
    await reply.arrayBuffer();
  };
  const stop = async () => {
    if (server.exitCode === null && server.kill('SIGKILL')) await once(server, 'exit');
    rmSync(folder, { recursive: true, force: true });
  };
  try {
    // Both test runners use this, so it cannot wait with the help of either.
    const isUp = () =>
      ask('/system').then(
        () => true,
        () => false,
      );
    for (let tries = 0; tries < 300 && !(await isUp()); tries++) await setTimeout(200);
    for (const bytes of Object.values(files)) await ask('/instances', bytes);
  } catch (error) {
    await stop();
    throw error;
  }
  return { config: { url: `${root}/dicom-web`, authorization }, stop };
}
