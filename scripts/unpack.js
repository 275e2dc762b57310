import { execSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ROOT } from './steps.js';

/**
 * Unpacks the tarball outside the checkout, beside links to its dependencies and to no development package. That
 * is what an installation gets, without the minute that npm would take. It is removed when this process ends.
 * @returns {string} The path of its command.
 */
export function unpack() {
  const folder = mkdtempSync(path.join(tmpdir(), 'deltaread-package-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  const env = { ...process.env, npm_config_pack_destination: folder };
  execSync('npm pack --ignore-scripts --silent', { cwd: ROOT, env });
  const { name, version, bin, dependencies } = JSON.parse(
    readFileSync(path.join(ROOT, 'package.json'), 'utf8'),
  );
  execSync(`tar -xzf ${name}-${version}.tgz`, { cwd: folder });
  for (const dependency of Object.keys(dependencies)) {
    const link = path.join(folder, 'node_modules', dependency);
    mkdirSync(path.dirname(link), { recursive: true });
    symlinkSync(path.join(ROOT, 'node_modules', dependency), link, 'junction');
  }
  return path.join(folder, 'package', bin.deltaread);
}
