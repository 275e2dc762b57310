import { existsSync } from 'node:fs';
import { browserOnPath } from './browser.js';
import { build, install } from './make.js';
import { attempt } from './steps.js';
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
// In turn: a starved browser spends its time on waiting and redrawing, and takes twice the processor time.
const passed = ['vitest run', 'playwright test'].map(attempt);
process.exitCode = passed.every(Boolean) ? 0 : 1;
