import { existsSync } from 'node:fs';
import { browserOnPath } from './browser.js';
import { build, install } from './make.js';
import { attempt, attemptAlongside } from './steps.js';
import { unpack } from './unpack.js';

/** @returns {Promise<void>} */
async function findBrowser() {
  if (browserOnPath()) return;
  const { chromium } = await import('@playwright/test');
  if (existsSync(chromium.executablePath())) return;
  const isRoot = process.getuid?.() === 0;
  if (attempt(`playwright install ${isRoot ? '--with-deps ' : ''}chromium`)) return;
  if (isRoot && attempt('apt-get update && apt-get install -y chromium')) return;
  console.error('The tests need a browser. Put chromium or google-chrome on PATH, and run them again.');
  process.exit(1);
}

install();
await findBrowser();
await build();
process.env.DELTAREAD_TEST_PROGRAM ??= unpack();
// Side by side, since each alone often leaves a core idle.
const passed = await Promise.all(['vitest run', 'playwright test'].map(attemptAlongside));
process.exitCode = passed.every(Boolean) ? 0 : 1;
