import { Duplex } from 'node:stream';
import { setFlagsFromString } from 'node:v8';
import { PGlite } from '@electric-sql/pglite';
import pg from 'pg';
import { EmbeddedBackend, type StopReason } from './embedded-backend';

const TERMINATE = 'X'.charCodeAt(0);

/**
 * Carries Postgres's wire protocol to PGlite in memory. Both kinds of database then go through one driver,
 * and no port is open on which another user of the machine could read the data without a password.
 */
class InMemorySocket extends Duplex {
  constructor(private readonly backend: EmbeddedBackend) {
    super();
  }

  connect(): void {
    process.nextTick(() => this.emit('connect'));
  }
  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}
  override _read(): void {}

  /** The driver corks a query's messages, so they arrive together and take one round trip. */
  override _writev(chunks: { chunk: Buffer }[], done: (error?: Error) => void): void {
    const messages = Buffer.concat(chunks.map(({ chunk }) => chunk));
    if (messages[0] === TERMINATE) return done();
    this.backend.exchange(messages).then((bytes) => {
      // Deferred, so that a run of queries cannot starve the event loop.
      setImmediate(() => {
        if (bytes.length > 0) this.push(bytes);
        done();
      });
    }, done);
  }

  override _final(done: () => void): void {
    this.push(null);
    done();
  }
}

/** The major version whose files PGlite reads. It is part of the data folder's format. */
export const EMBEDDED_POSTGRES_VERSION = '19';

export interface Connections {
  pool: pg.Pool;
  close(): Promise<void>;
}

/** PGlite is one backend, so the pool has one connection: a query outside a transaction waits for it to end. */
export async function openEmbedded(
  folder: string,
  onStop: (reason: StopReason) => void = () => {},
): Promise<Connections> {
  // By default V8 optimises much of Postgres that runs only at the start, which doubles that start's CPU time.
  setFlagsFromString('--wasm-tiering-budget=50000000');
  const postgres = await PGlite.create(folder);
  // Prisma's driver adapter reads and writes timestamps as if the session were in UTC.
  await postgres.exec("SET timezone = 'UTC'");
  const backend = new EmbeddedBackend(postgres, folder, onStop);
  const pool = new pg.Pool({
    max: 1,
    idleTimeoutMillis: 0,
    user: 'postgres',
    database: 'postgres',
    ssl: false,
    stream: () => new InMemorySocket(backend),
  });
  // A stopped database fails the query under way. Unheard, the same error would end the process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  return {
    pool,
    async close() {
      await pool.end();
      await backend.close();
    },
  };
}
