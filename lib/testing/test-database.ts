import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { available } from './optional';

const SERVER_URL = process.env.DELTAREAD_TEST_DATABASE_URL;

export type DatabaseKind = 'embedded' | 'server';
export const DATABASE_KINDS: DatabaseKind[] = available(
  'a Postgres server in DELTAREAD_TEST_DATABASE_URL',
  Boolean(SERVER_URL),
)
  ? ['embedded', 'server']
  : ['embedded'];

async function onServer(sql: string) {
  const client = new pg.Client(SERVER_URL);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/** An empty database. The embedded one has no URL: it lives in the data folder. */
export async function emptyDatabase(kind: DatabaseKind) {
  if (kind === 'embedded') return { url: null, drop: async () => {} };
  const name = `deltaread_test_${randomUUID().replaceAll('-', '')}`;
  await onServer(`CREATE DATABASE ${name}`);
  const url = new URL(SERVER_URL!);
  url.pathname = name;
  return { url: url.href, drop: () => onServer(`DROP DATABASE ${name} WITH (FORCE)`) };
}
