import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { onTestFinished } from 'vitest';
import { API_ROOT } from '@/lib/contracts/endpoint';
import { installationApi } from '@/lib/contracts/installation';
import { readConfig, type Config } from '@/lib/server/config';
import { sha256 } from '@/lib/server/storage/blob-store';
import { writeOwner } from '@/lib/server/storage/data-folder';
import { copyEmptyCluster } from './empty-cluster';
import { TestApp } from './test-app';
import { DATABASE_KINDS, emptyDatabase, type DatabaseKind } from './test-database';
import { temporaryFolder } from './write-temporary';

/** A server's database opens several times sooner than the embedded one. */
export const QUICKEST: DatabaseKind = DATABASE_KINDS.at(-1)!;

export const configIn = (dataFolder: string, databaseUrl: string | null = null): Config => ({
  ...readConfig(),
  dataFolder,
  databaseUrl,
  publicUrl: null,
  demo: 'off',
});

/** An installation that nobody has used, removed when the test ends. */
export async function emptyInstallation(kind: DatabaseKind): Promise<Config> {
  const dataFolder = temporaryFolder();
  const { url, drop } = await emptyDatabase(kind);
  onTestFinished(drop);
  if (kind === 'embedded') await copyEmptyCluster(dataFolder);
  return configIn(dataFolder, url);
}

export async function whileOpen<Result>(config: Config, work: (installation: TestApp) => Promise<Result>) {
  const installation = new TestApp();
  await installation.open(config);
  return work(installation).finally(() => installation.app.close());
}

/** Lets `backup` and `doctor` reach an open installation over HTTP, as they reach a server. */
export async function serveToCommands(installation: TestApp) {
  const server = createServer(async (request, response) => {
    const endpoint = Object.values(installationApi).find((each) => API_ROOT + each.path === request.url)!;
    const caller = installation.visitor();
    caller.headers.authorization = request.headers.authorization!;
    const reply = await caller.send(endpoint, request.method === 'POST' ? Object(await json(request)) : {});
    await pipeline(Readable.from(reply.body as never), response.writeHead(reply.status)).catch(() => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  await writeOwner(installation.config.dataFolder, { url, token: installation.app.operatorToken });
  onTestFinished(() => server.close().closeAllConnections());
}

/** Each file's hash, by its path in the folder. */
export const contentsOf = (folder: string): Record<string, string> =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => statSync(path.join(folder, name)).isFile())
      .map((name) => [name, sha256(readFileSync(path.join(folder, name)))]),
  );

/** Flips one bit, and gives the function that flips it back. */
export function flipBit(file: string, at?: number): () => void {
  const bytes = readFileSync(file);
  bytes[at ?? bytes.length >> 1] ^= 1;
  writeFileSync(file, bytes);
  return () => void flipBit(file, at);
}
