import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, openSync, closeSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { clientFor } from '@/lib/server/storage/s3-client';
import { readS3Config } from '@/lib/server/storage/s3-config';
import { available } from './optional';

const PROGRAM = process.env.DELTAREAD_TEST_WEED ?? 'weed';
const HOST = '127.0.0.1';
const KEY = { accessKey: 'tests', secretKey: 'for-tests-only' };
const PORT_FLAGS = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [
  `${part}.port`,
  `${part}.port.grpc`,
]);

export const hasS3 = (): boolean =>
  available(
    "SeaweedFS's `weed`, on the PATH or in DELTAREAD_TEST_WEED",
    spawnSync('sh', ['-c', 'command -v "$0"', PROGRAM]).status === 0,
  );

async function freePorts(count: number): Promise<number[]> {
  const probes = Array.from({ length: count }, () => createServer().listen(0, HOST));
  await Promise.all(probes.map((probe) => once(probe, 'listening')));
  const ports = probes.map((probe) => (probe.address() as AddressInfo).port);
  await Promise.all(probes.map((probe) => once(probe.close(), 'close')));
  return ports;
}

/** A real S3 server with one empty bucket. It answers only this machine, checks signatures, and reports to nobody. */
export async function startS3() {
  const folder = mkdtempSync(path.join(tmpdir(), 'deltaread-s3-'));
  const inFolder = (name: string) => path.join(folder, name);
  const ports = await freePorts(PORT_FLAGS.length);
  const identities = [{ name: 'tests', credentials: [KEY], actions: ['Admin', 'Read', 'List', 'Write'] }];
  writeFileSync(inFolder('s3.json'), JSON.stringify({ identities }));
  const flags = {
    dir: folder,
    ip: HOST,
    'ip.bind': HOST,
    'master.telemetry': false,
    'master.peers': 'none',
    'master.volumeSizeLimitMB': 1024,
    'volume.max': 64,
    'filer.localSocket': inFolder('filer.sock'),
    s3: true,
    's3.config': inFolder('s3.json'),
    's3.localSocket': inFolder('s3.sock'),
    's3.port.iceberg': 0,
    ...Object.fromEntries(PORT_FLAGS.map((flag, n) => [flag, ports[n]])),
  };
  const output = openSync(inFolder('log'), 'w');
  const words = ['server', ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`)];
  const server = spawn(PROGRAM, words, { cwd: folder, stdio: ['ignore', output, output] });
  closeSync(output);
  const environment = {
    DELTAREAD_S3_BUCKET: 'scans',
    DELTAREAD_S3_ENDPOINT: `http://${HOST}:${ports[0]}`,
    DELTAREAD_S3_ACCESS_KEY_ID: KEY.accessKey,
    DELTAREAD_S3_SECRET_ACCESS_KEY: KEY.secretKey,
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  const config = readS3Config(environment)!;
  const stop = async () => {
    if (server.exitCode === null && server.kill('SIGKILL')) await once(server, 'exit');
    rmSync(folder, { recursive: true, force: true });
  };
  const s3 = await clientFor(config);
  const probe = { Bucket: config.bucket, Key: 'probe' };
  // Both test runners use this, so it cannot wait with the help of either.
  for (let tries = 0; ; tries++, await sleep(200)) {
    try {
      await s3.createBucket({ Bucket: config.bucket }).catch(() => {});
      await s3.putObject({ ...probe, Body: 'probe' });
      await s3.deleteObject(probe);
      return { environment, config, stop };
    } catch (cause) {
      if (tries < 300 && server.exitCode === null) continue;
      const said = readFileSync(inFolder('log'), 'utf8').slice(-2000);
      await stop();
      throw new Error(`SeaweedFS did not start:\n${said}`, { cause });
    }
  }
}
