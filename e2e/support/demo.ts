import { existsSync } from 'node:fs';
import { cp, mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import lockfile from 'proper-lockfile';
import { serverOf } from '@/lib/server/storage/data-folder';
import type { Installation } from './installation';
import { expect, test } from './test';

async function casesComing({ dataFolder }: Installation): Promise<number> {
  const { url, token } = (await serverOf(dataFolder))!;
  const reply = await fetch(`${url}/api/v1/studies`, { headers: { authorization: `Bearer ${token}` } });
  return (await reply.json()).studies[0].casesComing;
}

/** Serves the demo with all its cases. Drawing them takes a minute, so the first test to ask does it for all. */
export async function startWholeDemo(installation: Installation) {
  // Playwright empties this folder at the start of a run.
  const { outputDir } = test.info().project;
  const kept = path.join(outputDir, 'demo');
  await mkdir(outputDir, { recursive: true });
  const retries = { retries: 600, factor: 1, minTimeout: 1000 };
  const release = await lockfile.lock(kept, { realpath: false, stale: 60_000, retries });
  try {
    if (existsSync(kept)) {
      await rm(installation.dataFolder, { recursive: true });
      await cp(kept, installation.dataFolder, { recursive: true });
    } else {
      await installation.start({ flags: ['--demo'] });
      await expect.poll(() => casesComing(installation), { timeout: 400_000 }).toBe(0);
      await installation.stop();
      await cp(installation.dataFolder, `${kept}.partial`, { recursive: true });
      await rename(`${kept}.partial`, kept);
    }
  } finally {
    await release();
  }
  await installation.start({ flags: ['--demo'] });
}
