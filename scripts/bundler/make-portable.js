import { existsSync, readdirSync, readFileSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/** @type {(folder: string) => string[]} */
const namesIn = (folder) => (existsSync(folder) ? readdirSync(folder) : []);

/**
 * Turbopack reaches each package that it does not bundle by a made-up name, through a link in its own
 * node_modules. A tarball carries no links, so the build is pointed back at the real names.
 * @param {string} build
 * @param {string[]} dependencies
 * @returns {void}
 */
function unlinkExternals(build, dependencies) {
  const links = path.join(build, 'node_modules');
  const renames = namesIn(links)
    .flatMap((name) =>
      name.startsWith('@') ? namesIn(path.join(links, name)).map((inner) => `${name}/${inner}`) : [name],
    )
    .map((alias) => {
      const target = readlinkSync(path.join(links, alias)).replaceAll(path.sep, '/');
      const real = target.replace(/^.*?node_modules\//, '').replace(/\/$/, '');
      if (!dependencies.includes(real))
        throw new Error(`The pages need ${real}: list it under dependencies.`);
      return { alias, real };
    });
  const server = path.join(build, 'server');
  for (const name of readdirSync(server, { recursive: true, encoding: 'utf8' })) {
    if (!name.endsWith('.js')) continue;
    const before = readFileSync(path.join(server, name), 'utf8');
    const after = renames.reduce((text, { alias, real }) => text.replaceAll(alias, real), before);
    if (after !== before) writeFileSync(path.join(server, name), after);
  }
  rmSync(links, { recursive: true, force: true });
}

/**
 * Lets Next's build run from an installed package.
 * @param {string} root
 * @returns {void}
 */
export function makePortable(root) {
  const build = path.join(root, '.next');
  const { dependencies } = JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8'));
  unlinkExternals(build, Object.keys(dependencies));
  // 43 MB that nothing asks for: the worker loads ONNX Runtime from public/ort.
  const media = path.join(build, 'static', 'media');
  for (const name of namesIn(media)) if (/^ort-wasm-.*\.wasm$/.test(name)) rmSync(path.join(media, name));
}
