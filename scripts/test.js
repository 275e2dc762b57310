import { existsSync } from 'node:fs';
import { browserOnPath } from './browser.js';
import { build, install } from './prepare.js';
import { attempt, run } from './steps.js';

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
run('vitest run');
run('playwright test');
