import { chmodSync, cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { makePortable } from './bundler/make-portable.js';
import { ROOT, run, whenChanged } from './steps.js';

const SOURCES = [
  'app',
  'components',
  'lib',
  'prisma',
  'workers',
  'scripts',
  'next.config.js',
  'package-lock.json',
];
const ONNX_RUNTIME_FILES = /ort-wasm-simd-threaded(\.asyncify)?\.(mjs|wasm)$/;

/** @returns {boolean} Whether node_modules holds each package that the lock file names, at its version. */
function isInstalled() {
  /** @type {(file: string) => Record<string, {version?: string, optional?: boolean}>} */
  const packagesIn = (file) => JSON.parse(readFileSync(path.join(ROOT, file), 'utf8')).packages;
  const record = 'node_modules/.package-lock.json';
  if (!existsSync(path.join(ROOT, record))) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn('package-lock.json')).every(
    ([name, wanted]) => name === '' || wanted.optional || installed[name]?.version === wanted.version,
  );
}

/** @returns {void} */
export function install() {
  if (isInstalled()) return;
  console.log('Installing packages. The first time takes a few minutes.');
  // No dependency needs its install script, and Prisma's would download an engine.
  run('npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error');
}

/** @returns {Promise<void>} */
async function bundleCommandLine() {
  const { build } = await import('esbuild');
  rmSync(path.join(ROOT, 'dist'), { recursive: true, force: true });
  await build({
    absWorkingDir: ROOT,
    entryPoints: {
      deltaread: 'lib/cli/main.ts',
      'task-thread': 'lib/server/jobs/task-thread.ts',
      'desk-thread': 'lib/server/results/desk-thread.ts',
    },
    outdir: 'dist',
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node20',
    banner: { js: '#!/usr/bin/env node' },
  });
  chmodSync(path.join(ROOT, 'dist', 'deltaread.js'), 0o755);
}

/**
 * @param {boolean} [always]
 * @returns {Promise<void>}
 */
export function build(always = false) {
  const work = async () => {
    console.log('Building DeltaRead.');
    run('prisma generate --schema prisma');
    const runtime = path.join(ROOT, 'node_modules', 'onnxruntime-web', 'dist');
    const filter = (/** @type {string} */ file) => file === runtime || ONNX_RUNTIME_FILES.test(file);
    cpSync(runtime, path.join(ROOT, 'public', 'ort'), { recursive: true, filter });
    run('next build');
    makePortable(ROOT);
    await bundleCommandLine();
  };
  const missing = ['.next/BUILD_ID', 'public/ort'].some((output) => !existsSync(path.join(ROOT, output)));
  return whenChanged('dist/sources.sha256', SOURCES, work, always || missing);
}
