import { execFileSync, spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { InputError } from '@/lib/domain/input-error';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';
const START_TIMEOUT_MS = 120_000;

/** The folder that holds `postgres` and `initdb`: on PATH, or else Debian's newest. */
export function postgresBinaries(): string | undefined {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  return [
    ...(process.env.PATH ?? '').split(path.delimiter),
    ...versions.sort((a, b) => Number(b) - Number(a)).map((one) => path.join(DEBIAN_VERSIONS, one, 'bin')),
  ].find((folder) => ['postgres', 'initdb'].every((name) => existsSync(path.join(folder, name))));
}

/** Postgres refuses to run as root. */
function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const idOf = (flag: string) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: idOf('-u'), gid: idOf('-g') };
}

async function freePort(): Promise<number> {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** A Postgres server of one's own, to measure or to kill. It has the default settings, so every commit is synced. */
export class OwnPostgres {
  url = '';
  output = '';
  private server?: ChildProcess;
  private readonly options: SpawnOptions & { cwd: string };

  constructor(private readonly binaries = postgresBinaries()) {
    if (!binaries) {
      throw new InputError(
        `No PostgreSQL server was found on PATH or in ${DEBIAN_VERSIONS}. Install one, such as Debian's postgresql.`,
      );
    }
    const [cwd, user] = [mkdtempSync(path.join(tmpdir(), 'deltaread-postgres-')), unprivilegedUser()];
    if (user) chownSync(cwd, user.uid, user.gid);
    this.options = { cwd, ...user };
  }

  get pid(): number | undefined {
    return this.server?.pid;
  }

  private async create(): Promise<void> {
    const password = randomUUID();
    writeFileSync(path.join(this.options.cwd, 'password'), password, { mode: 0o644 });
    // `--no-sync` is about the empty files that initdb writes, and not about the server.
    const words = '-D data -U postgres -A scram-sha-256 --pwfile password -E UTF8 --no-locale --no-sync';
    execFileSync(path.join(this.binaries!, 'initdb'), words.split(' '), { ...this.options, stdio: 'pipe' });
    this.url = `postgresql://postgres:${password}@127.0.0.1:${await freePort()}/postgres`;
  }

  private launch(): void {
    const words = ['-D', 'data', '-h', '127.0.0.1', '-p', new URL(this.url).port, '-k', ''];
    this.server = spawn(path.join(this.binaries!, 'postgres'), words, this.options);
    this.server.stderr!.on('data', (text) => (this.output += text));
  }

  private get isRunning(): boolean {
    return this.server?.exitCode === null && this.server.signalCode === null;
  }

  /** A later start keeps the data and the port. */
  async start(): Promise<void> {
    if (!this.url) await this.create();
    for (const deadline = Date.now() + START_TIMEOUT_MS; Date.now() < deadline; await sleep(200)) {
      // After a kill it refuses to start until the last of the old processes has gone.
      if (!this.isRunning) this.launch();
      if (await this.query('SELECT 1').catch(() => null)) return;
    }
    throw new Error(`Postgres did not start:\n${this.output.slice(-2000)}`);
  }

  async connect(): Promise<pg.Client> {
    const client = new pg.Client(this.url);
    // The server may be killed under it.
    client.on('error', () => {});
    await client.connect();
    return client;
  }

  async query<Row extends object>(sql: string, values?: unknown[]): Promise<Row[]> {
    const client = await this.connect();
    return (await client.query<Row>(sql, values).finally(() => client.end())).rows;
  }

  /** SIGKILL to the server and to each of its processes, which would otherwise finish their queries. */
  async kill(): Promise<void> {
    const others = await this.query<{ pid: number }>(
      'SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()',
    );
    const ended = once(this.server!, 'exit');
    for (const pid of [this.pid!, ...others.map((other) => other.pid)]) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch {
        // It has ended by itself.
      }
    }
    await ended;
  }

  async remove(): Promise<void> {
    if (this.isRunning) {
      this.server!.kill('SIGQUIT');
      await once(this.server!, 'exit');
    }
    rmSync(this.options.cwd, { recursive: true, force: true });
  }
}
