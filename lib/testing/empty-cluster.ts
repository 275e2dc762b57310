import { existsSync } from 'node:fs';
import { cp, mkdir, readFile, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { openEmbedded } from '@/lib/server/db/embedded';

/**
 * Gives a data folder an embedded database with no tables. Making one costs ten seconds of CPU, so it is made
 * once and copied. prisma/migrations.test.ts starts from a folder that is really empty.
 */
export async function copyEmptyCluster(dataFolder: string) {
  const { version } = JSON.parse(await readFile('node_modules/@electric-sql/pglite/package.json', 'utf8'));
  const kept = path.resolve(`node_modules/.cache/deltaread/pglite-${version}`);
  if (!existsSync(kept)) {
    const partial = `${kept}.${process.pid}`;
    await mkdir(path.dirname(kept), { recursive: true });
    await (await openEmbedded(partial)).close();
    // Another test's process may have got there first.
    await rename(partial, kept).catch(() => rm(partial, { recursive: true }));
  }
  await cp(kept, path.join(dataFolder, 'database'), { recursive: true });
}
