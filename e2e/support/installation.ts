import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import type { Role } from '@/lib/domain/study/roles';

const PROGRAM =
  process.env.DELTAREAD_TEST_PROGRAM ?? path.join(import.meta.dirname, '../../dist/deltaread.js');

/** The package, or else the checkout's build, served from a temporary folder. */
export class Installation {
  /** Also for a test's own files. */
  readonly folder = mkdtempSync(path.join(tmpdir(), 'deltaread-e2e-'));
  readonly dataFolder: string;
  url = '';
  administratorLink = '';
  /** All that the server has printed. */
  output = '';
  private server?: ChildProcess;
  private flags: string[] = [];
  private environment: Record<string, string> = {};

  /** Several may share a data folder, where their environment names one Postgres server. */
  constructor(dataFolder?: string) {
    this.dataFolder = dataFolder ?? path.join(this.folder, 'data');
  }

  get pid() {
    return this.server?.pid;
  }

  get isRunning() {
    return this.server?.exitCode === null && this.server.signalCode === null;
  }

  private get env() {
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(DELTAREAD_|DATABASE_URL|PORT$)/.test(name),
    );
    return {
      ...Object.fromEntries(inherited),
      DELTAREAD_DATA: this.dataFolder,
      ...this.environment,
    } as unknown as NodeJS.ProcessEnv;
  }

  /** A later start keeps the port, and the flags and environment unless given others. */
  async start({ flags = this.flags, environment = this.environment } = {}) {
    Object.assign(this, { flags, environment });
    const port = this.url ? new URL(this.url).port : '0';
    const printed = await this.launch(['serve', '--port', port, ...flags], 'DeltaRead is at');
    this.url = /DeltaRead is at (\S+)/.exec(this.output)![1];
    this.administratorLink = /one-time link: (\S+)/.exec(printed)?.[1] ?? '';
  }

  /** In place of a server. */
  async startWorker(environment: Record<string, string>) {
    this.environment = environment;
    await this.launch(['worker'], 'running jobs');
  }

  spawn(words: string[], environment: Record<string, string> = {}) {
    return spawn(process.execPath, [PROGRAM, ...words], { env: { ...this.env, ...environment } });
  }

  /** Gives what the process printed up to the words that say it is ready. */
  private launch(words: string[], readyWords: string): Promise<string> {
    const server = this.spawn(words);
    this.server = server;
    let printed = '';
    return new Promise((resolve, reject) => {
      const listen = (text: Buffer) => {
        this.output += text;
        if (!printed.includes(readyWords) && (printed += text).includes(readyWords)) resolve(printed);
      };
      server.stdout.on('data', listen);
      server.stderr.on('data', listen);
      server.on('exit', () => reject(new Error(`The server ended:\n${this.output}`)));
    });
  }

  async stop(signal: 'SIGTERM' | 'SIGKILL' = 'SIGTERM') {
    const { server } = this;
    if (!server || !this.isRunning) return;
    server.kill(signal);
    await once(server, 'exit');
  }

  async remove() {
    await this.stop('SIGKILL');
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** Runs `deltaread`, and gives its standard output. Rejects, with `code` and `stderr`, if it fails. */
  async run(...words: string[]): Promise<string> {
    return (await promisify(execFile)(process.execPath, [PROGRAM, ...words], { env: this.env })).stdout;
  }

  async json(...words: string[]) {
    return JSON.parse(await this.run(...words, '--json'));
  }

  async invitation(study: string, role: Role): Promise<string> {
    return (await this.json('user', 'invite', '--study', study, '--role', role)).link;
  }
}
