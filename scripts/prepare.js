import { spawnSync } from 'node:child_process';
import { build, install } from './make.js';

// npm runs this for `npm pack` and in its clone of a git URL, which need a build. It also runs it for `npm ci`
// and `npx`, which do not.
if (process.argv.includes('--now')) {
  install();
  await build();
} else if (['pack', 'publish', 'install'].includes(process.env.npm_command ?? '')) {
  // Standard output is left to npm, since scripts read the tarball's name from it.
  const { status } = spawnSync(process.execPath, [import.meta.filename, '--now'], {
    stdio: ['ignore', 2, 2],
  });
  process.exitCode = status ?? 1;
}
