import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';

// These scripts run before anything is installed, so they import only Node's own modules.

export const ROOT = path.join(import.meta.dirname, '..');

/** @type {() => NodeJS.ProcessEnv} */
const environment = () => ({
  ...process.env,
  PATH: path.join(ROOT, 'node_modules', '.bin') + path.delimiter + process.env.PATH,
  NEXT_TELEMETRY_DISABLED: '1',
  CHECKPOINT_DISABLE: '1',
  // Prisma would download a native engine that generating does not use. Any executable satisfies it.
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
});

/**
 * @param {string} command A fixed command line. Nothing from a user goes into it.
 * @returns {boolean}
 */
export const attempt = (command) =>
  spawnSync(command, { cwd: ROOT, env: environment(), stdio: 'inherit', shell: true }).status === 0;

/**
 * @param {string} command
 * @returns {void}
 */
export function run(command) {
  if (attempt(command)) return;
  console.error(`\n"${command}" failed.`);
  process.exit(1);
}

/**
 * @param {string} entry
 * @returns {string[]}
 */
function filesUnder(entry) {
  if (/(\.test\.ts|generated|public.ort)$/.test(entry)) return [];
  if (!statSync(path.join(ROOT, entry)).isDirectory()) return [entry];
  return readdirSync(path.join(ROOT, entry))
    .sort()
    .flatMap((name) => filesUnder(path.join(entry, name)));
}

/**
 * Does the work unless its inputs are what they were when it last succeeded.
 * @param {string} stamp
 * @param {string[]} inputs
 * @param {() => void | Promise<void>} work
 * @param {boolean} [always]
 * @returns {Promise<void>}
 */
export async function whenChanged(stamp, inputs, work, always = false) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesUnder))
    hash.update(file).update(readFileSync(path.join(ROOT, file)));
  const fingerprint = hash.digest('hex');
  const stampFile = path.join(ROOT, stamp);
  if (!always && existsSync(stampFile) && readFileSync(stampFile, 'utf8') === fingerprint) return;
  rmSync(stampFile, { force: true });
  await work();
  writeFileSync(stampFile, fingerprint);
}
