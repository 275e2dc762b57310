import { expect, vi } from 'vitest';
import { withdrawalsApi } from '@/lib/contracts/withdrawals';
import type { TestApp } from './test-app';
import type { TestClient } from './test-client';

export const withdraw = (pi: TestClient, studyId: string, pseudonym: string) =>
  pi.call(withdrawalsApi.withdraw, { studyId, pseudonym, reason: 'consent', confirm: pseudonym });

/** It queues what is left, which the jobs would look for only every few seconds. */
export const whenErased = ({ app }: TestApp) =>
  vi.waitFor(
    async () => {
      const unfinished = await app.prisma.patientWithdrawal.findMany({ where: { finishedAt: null } });
      for (const { patientId } of unfinished) await app.jobs.enqueue('withdraw', patientId);
      expect(unfinished).toEqual([]);
    },
    { timeout: 60_000, interval: 100 },
  );

export interface Row {
  table: string;
  id: string | null;
  json: string;
}

/** Of every table that Postgres itself lists, the queue's too, and the values that its planner has sampled. */
export async function everyRow({ app: { prisma } }: TestApp): Promise<Row[]> {
  const tables = await prisma.$queryRaw<{ name: string; quoted: string }[]>`
    SELECT CASE schemaname WHEN 'public' THEN '' ELSE schemaname || '.' END || tablename AS name,
      format('%I.%I', schemaname, tablename) AS quoted
    FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`;
  const parts = tables.map(
    ({ name, quoted }) =>
      `SELECT '${name}' AS "table", to_jsonb(t) ->> 'id' AS id, to_jsonb(t)::text AS json FROM ${quoted} t`,
  );
  const sampled = `SELECT 'pg_stats', NULL, s::text FROM pg_stats s WHERE schemaname = 'public'`;
  return prisma.$queryRawUnsafe([...parts, sampled].join(' UNION ALL '));
}

/** All that the store holds beside the database, but for its own bookkeeping. */
export async function everyFile({ app: { files } }: TestApp): Promise<{ key: string; bytes: Buffer }[]> {
  const found = [];
  for (const folder of await files.folders(''))
    if (!['database', 'backups', 'lock'].includes(folder))
      for await (const { key } of files.list(folder)) found.push({ key, bytes: await files.read(key) });
  return found;
}
