import type pg from 'pg';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '@/lib/server/db/database';
import { openEmbedded } from '@/lib/server/db/embedded';
import { migrate } from '@/lib/server/db/migrate';
import { DATABASE_KINDS, emptyDatabase } from '@/lib/testing/test-database';
import { temporaryFolder } from '@/lib/testing/write-temporary';
import { sqlBetween } from './schema-engine';
import { currentSchema } from './schema-text';

/** Every column, index, key and enum value, as Postgres itself describes it. */
async function catalogue(pool: pg.Pool): Promise<string[]> {
  const { rows } = await pool.query(`
    SELECT concat_ws(' ', table_name, column_name, udt_name, datetime_precision, is_nullable, column_default) AS line
      FROM information_schema.columns WHERE table_schema = 'public'
    UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
    UNION ALL SELECT conname || ' ' || pg_get_constraintdef(oid) FROM pg_constraint WHERE contype IN ('f', 'p', 'u') AND connamespace = 'public'::regnamespace
    UNION ALL SELECT enumtypid::regtype || ' ' || enumlabel FROM pg_enum`);
  return rows
    .map(({ line }) => line as string)
    .filter((line) => !line.includes('_migrations'))
    .sort();
}

let fromSchema: string[];
beforeAll(async () => {
  const scratch = await openEmbedded('memory://');
  await scratch.pool.query(await sqlBetween(null, currentSchema()));
  fromSchema = await catalogue(scratch.pool);
  await scratch.close();
});

describe.each(DATABASE_KINDS)('on the %s database', (kind) => {
  test('the migrations give what the schema describes, can be applied again, and refuse a newer database', async () => {
    const { url, drop } = await emptyDatabase(kind);
    const database = await openDatabase({ databaseUrl: url, dataFolder: temporaryFolder() });
    onTestFinished(() => database.close().then(drop));
    await Promise.all([migrate(database.pool), migrate(database.pool)]);
    expect(fromSchema).toContain('Response value jsonb NO');
    expect(await catalogue(database.pool)).toEqual(fromSchema);

    await database.pool.query(`INSERT INTO _migrations (name) VALUES ('9999_future')`);
    await expect(migrate(database.pool)).rejects.toThrow(
      /A newer DeltaRead has changed this database \(migration 9999_future\)/,
    );
  });
});
