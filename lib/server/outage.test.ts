import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { DATABASE_KINDS, emptyDatabase } from '@/lib/testing/test-database';
import { PrismaClient } from './db/generated/client';
import { describeError } from './describe-error';
import { outageOf } from './outage';

const MARKER = 'MARKER-Doe^Jane';

const thrownBy = (work: () => unknown): Promise<unknown> =>
  Promise.resolve()
    .then(work)
    .then(
      () => expect.unreachable(),
      (error: unknown) => error,
    );

/** A database behind a line that the test can cut. */
async function databaseOnALine() {
  const database = await emptyDatabase('server');
  const url = new URL(database.url!);
  const [host, port] = [url.hostname, Number(url.port || 5432)];
  const sockets: Socket[] = [];
  const line = createServer((near) => {
    const far = connect(port, host);
    sockets.push(
      near.on('error', () => {}),
      far.on('error', () => {}),
    );
    near.pipe(far).pipe(near);
  });
  await once(line.listen(0, '127.0.0.1'), 'listening');
  url.host = `127.0.0.1:${(line.address() as AddressInfo).port}`;
  const pool = new pg.Pool({ connectionString: url.href });
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  onTestFinished(() => pool.end().then(database.drop));
  const cut = () => {
    line.close();
    for (const socket of sockets) socket.destroy();
  };
  return { pool, prisma: new PrismaClient({ adapter: new PrismaPg(pool) }), cut };
}

function expectUnquoted(error: unknown) {
  expect((error as Error).message).toContain(MARKER);
  expect(JSON.stringify(describeError(error))).not.toContain('MARKER');
  expect(outageOf(error)).toBeNull();
}

test('the log gets the kind and place of an error, and not the values that it quotes', async () => {
  for (const fail of [
    () => readFile(`absent/${MARKER}.dcm`),
    () => JSON.parse(MARKER),
    () => z.strictObject({}).parse({ [MARKER]: 1 }),
    () => Promise.reject(new Error(`Bad:\n    at ${MARKER} (a.js:1:1)`, { cause: new Error(MARKER) })),
  ])
    expectUnquoted(await thrownBy(fail));
  expect(describeError(await thrownBy(() => JSON.parse('')))).toEqual([
    { name: 'SyntaxError', at: expect.arrayContaining([expect.stringContaining('outage.test.ts')]) },
  ]);
});

test.skipIf(!existsSync('/dev/full'))('a full disk is named', async () => {
  expect(outageOf(await thrownBy(() => writeFile('/dev/full', 'scan')))).toMatchObject({ code: 'diskFull' });
});

test.skipIf(!DATABASE_KINDS.includes('server'))(
  'a lost or full database is told from a bad query',
  async () => {
    const { pool, prisma, cut } = await databaseOnALine();
    expectUnquoted(await thrownBy(() => pool.query('SELECT $1::int', [MARKER])));
    expectUnquoted(await thrownBy(() => prisma.$queryRaw`SELECT ${MARKER}::text::int`));
    expectUnquoted(await thrownBy(() => prisma.user.count({ where: { name: MARKER, absent: 1 } as never })));

    const full = () => prisma.$executeRaw`DO $$ BEGIN RAISE disk_full; END $$`;
    expect(outageOf(await thrownBy(full))).toMatchObject({ code: 'diskFull' });
    for (const fail of [
      () => prisma.$queryRaw`SELECT pg_terminate_backend(pg_backend_pid())`,
      () => prisma.$transaction((tx) => (cut(), tx.$queryRaw`SELECT 1`)),
      () => prisma.user.count(),
      () => prisma.$queryRaw`SELECT 1`,
      () => prisma.$transaction((tx) => tx.user.count()),
      () => pool.query('SELECT 1'),
    ]) {
      expect(outageOf(await thrownBy(fail)), String(fail)).toMatchObject({
        code: 'unavailable',
        message: expect.stringContaining('The database cannot be reached'),
      });
    }
  },
);
