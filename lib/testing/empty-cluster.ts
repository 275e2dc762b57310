import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { cp, mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { openEmbedded } from '@/lib/server/db/embedded';
import { migrate } from '@/lib/server/db/migrate';
import { Jobs } from '@/lib/server/jobs/queue';
import { sha256 } from '@/lib/server/storage/blob-store';

async function cached(name: string, make: (folder: string) => Promise<void>) {
  const kept = path.resolve('node_modules/.cache/deltaread', name);
  if (!existsSync(kept)) {
    const partial = `${kept}.${process.pid}`;
    await mkdir(path.dirname(kept), { recursive: true });
    await make(partial);
    // Another test's process may have got there first.
    await rename(partial, kept).catch(() => rm(partial, { recursive: true }));
  }
  return kept;
}

/**
 * Gives a data folder an embedded database with its tables and no rows. Making one costs ten seconds of CPU, so
 * it is made once and copied. prisma/migrations.test.ts starts from a folder that is really empty.
 */
export async function copyEmptyCluster(dataFolder: string) {
  const { version } = JSON.parse(readFileSync('node_modules/@electric-sql/pglite/package.json', 'utf8'));
  const bare = await cached(`pglite-${version}`, async (folder) => (await openEmbedded(folder)).close());
  const migrations = readdirSync('prisma/migrations')
    .filter((name) => /^\d/.test(name))
    .map((name) => name + readFileSync(`prisma/migrations/${name}/migration.sql`, 'utf8'));
  const migrated = await cached(`pglite-${version}-${sha256(migrations.join())}`, async (folder) => {
    await cp(bare, folder, { recursive: true });
    const { pool, close } = await openEmbedded(folder);
    await migrate(pool);
    await (await Jobs.open(pool)).stop();
    await close();
  });
  await cp(migrated, path.join(dataFolder, 'database'), { recursive: true });
}
