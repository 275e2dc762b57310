import { existsSync } from 'node:fs';
import { cp, mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Page } from '@playwright/test';
import lockfile from 'proper-lockfile';
import type { Installation } from './installation';
import { enterDemo } from './people';
import { expect, test } from './test';

/** Serves the demo with all its cases. Drawing them takes a minute, so the first test to ask does it for all. */
export async function startWholeDemo(installation: Installation, newPage: () => Promise<Page>) {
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
      const page = await enterDemo(await newPage(), installation.url, 'Annotator');
      await expect(page.getByRole('navigation', { name: 'Study' })).toBeVisible();
      await expect(page.getByText(/^Drawing the synthetic/)).toBeHidden({ timeout: 400_000 });
      await page.close();
      await installation.stop();
      await cp(installation.dataFolder, `${kept}.partial`, { recursive: true });
      await rename(`${kept}.partial`, kept);
    }
  } finally {
    await release();
  }
  await installation.start({ flags: ['--demo'] });
}
