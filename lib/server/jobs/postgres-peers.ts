import { setMaxListeners } from 'node:events';
import pg from 'pg';
import { ApiError } from '@/lib/contracts/api-error';
import { serverOptions } from '../db/server-options';
import { log } from '../log';
import { Peers, type Lock, type Role } from './peers';

const CHANNEL = 'deltaread_jobs';
/** Each process holds the locks of its roles, shared. They have two keys, and so cannot meet a lock on a name. */
const ROLE_KEYS: Record<Role, string> = { process: '1684368500, 1', worker: '1684368500, 2' };
const takeRole = (role: Role): string => `SELECT pg_advisory_lock_shared(${ROLE_KEYS[role]}) AS answer`;
export const anotherHas = (role: Role): string => `SELECT EXISTS (
  SELECT FROM pg_locks l JOIN pg_database d ON d.oid = l.database AND d.datname = current_database()
  WHERE locktype = 'advisory' AND (classid, objid, objsubid) = (${ROLE_KEYS[role]}, 2)
    AND pid <> pg_backend_pid()) AS answer`;
const HEARTBEAT_MS = 1000;
/** A process that is cut off gives its work up well before the database lets another have it. */
const GIVE_UP_MS = 15_000;
const SILENCE_ALLOWED = '30s';

interface Session {
  client: pg.Client;
  ended: AbortController;
  /** The driver takes one query at a time. */
  turn: Promise<unknown>;
}

/**
 * Advisory locks and notifications, on a connection of their own. Postgres frees a connection's locks the moment
 * that it closes, so a killed process holds nothing, and no lease has to run out.
 */
export class PostgresPeers extends Peers {
  private session: Session | null = null;
  /** A connection may take its own lock twice. */
  private readonly held = new Set<string>();
  private readonly roles = new Set<Role>(['process']);
  private heartbeat?: NodeJS.Timeout;
  private isClosed = false;

  private constructor(private readonly url: string) {
    super();
  }

  static async open(url: string): Promise<PostgresPeers> {
    const peers = new PostgresPeers(url);
    await peers.connect();
    peers.beatLater();
    return peers;
  }

  private async connect(): Promise<void> {
    const timeouts = { connectionTimeoutMillis: GIVE_UP_MS, query_timeout: GIVE_UP_MS };
    const client = new pg.Client({ ...serverOptions(this.url), ...timeouts });
    const session = { client, ended: new AbortController(), turn: Promise.resolve() };
    setMaxListeners(0, session.ended.signal);
    client.on('error', () => this.end(session));
    client.on('notification', ({ payload = '' }) => this.emit('wake', payload));
    try {
      await client.connect();
      await client.query(`LISTEN ${CHANNEL};
        ${[...this.roles].map(takeRole).join(';')};
        SELECT set_config(name, '${SILENCE_ALLOWED}', false) FROM pg_settings WHERE name = 'idle_session_timeout'`);
    } catch (error) {
      this.end(session);
      throw error;
    }
    if (this.isClosed) this.end(session);
    else this.session = session;
  }

  private end(session: Session): void {
    if (this.session === session) {
      this.session = null;
      if (!this.isClosed) log.error('The database was lost. Jobs wait until it is back.');
    }
    session.ended.abort();
    session.client.end().catch(() => {});
  }

  private beatLater(): void {
    const beat = async (): Promise<void> => {
      if (this.session) return void (await this.ask('SELECT true AS answer'));
      await this.connect();
      log.warn('The database is back.');
      this.emit('back');
    };
    if (this.isClosed) return;
    const again = (): void => this.beatLater();
    this.heartbeat = setTimeout(() => beat().then(again, again), HEARTBEAT_MS);
  }

  /** After any failure nobody knows which locks the connection holds, so it is ended. */
  private async ask(sql: string, values: unknown[] = [], session = this.session): Promise<boolean> {
    const unavailable = (): ApiError => new ApiError('unavailable', 'The database cannot be reached.');
    if (!session || session.ended.signal.aborted) throw unavailable();
    const reply = session.turn.then(() => session.client.query<{ answer: boolean }>(sql, values));
    session.turn = reply.catch(() => this.end(session));
    const { rows } = await reply.catch(() => Promise.reject(unavailable()));
    return rows[0].answer;
  }

  async tryLock(name: string): Promise<Lock | null> {
    if (this.held.has(name)) return null;
    this.held.add(name);
    const { session } = this;
    const call = (verb: string): Promise<boolean> =>
      this.ask(`SELECT ${verb}(hashtextextended($1, 0)) AS answer`, [`deltaread ${name}`], session);
    let isTaken = false;
    try {
      isTaken = await call('pg_try_advisory_lock');
    } finally {
      if (!isTaken) this.held.delete(name);
    }
    if (!isTaken || !session) return null;
    return {
      lost: session.ended.signal,
      release: async () => {
        await call('pg_advisory_unlock').catch(() => {});
        this.held.delete(name);
      },
    };
  }

  async announce(queue: string): Promise<void> {
    // A job that nobody hears of is found at the next look.
    await this.ask(`SELECT pg_notify('${CHANNEL}', $1) AS answer`, [queue]).catch(() => {});
  }

  async becomeWorker(): Promise<void> {
    this.roles.add('worker');
    await this.ask(takeRole('worker'));
  }

  isAnother(role: Role): Promise<boolean> {
    return this.ask(anotherHas(role));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.heartbeat);
    const { session } = this;
    if (!session) return;
    // A backend frees its locks only after the connection has closed, and the next start may be sooner.
    await this.ask('SELECT pg_advisory_unlock_all() AS answer').catch(() => {});
    this.end(session);
  }
}
