import { existsSync } from 'node:fs';
import path from 'node:path';

const WHOLE_BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** @type {(names: string[]) => string | undefined} */
function firstOnPath(names) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
}

/**
 * The headless shell has no window of its own to draw, and so costs less.
 * @returns {string | undefined}
 */
export const browserOnPath = () => firstOnPath(['chromium-headless-shell', ...WHOLE_BROWSERS]);

/**
 * For a benchmark, which the shell would flatter.
 * @returns {string | undefined}
 */
export const wholeBrowserOnPath = () => firstOnPath(WHOLE_BROWSERS);
