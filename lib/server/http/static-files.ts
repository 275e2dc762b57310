import { readdir, readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import path from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { logFailure } from '../log';

const TYPES: Record<string, string> = {
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.wasm': 'application/wasm',
};

export type Taker = (request: IncomingMessage, response: ServerResponse) => boolean;

/**
 * Serves the build's scripts from memory, compressed once. Next would compress each for every browser anew,
 * while that browser waits for its first image. What is not yet compressed is left to Next.
 */
export function staticFiles(buildFolder: string): Taker {
  const compressed = new Map<string, { type: string; body: Buffer }>();
  async function compressAll(): Promise<void> {
    const folder = path.join(buildFolder, 'static');
    for (const name of await readdir(folder, { recursive: true })) {
      const type = TYPES[path.extname(name)];
      if (!type) continue;
      const body = await promisify(gzip)(await readFile(path.join(folder, name)));
      compressed.set(`/_next/static/${name.replaceAll(path.sep, '/')}`, { type, body });
    }
  }
  compressAll().catch((error: unknown) => logFailure('Compressing the scripts failed.', error));

  return ({ method, url = '', headers }, response) => {
    const file = compressed.get(url.split('?')[0]);
    if (!file || method !== 'GET' || !/\bgzip\b(?!;)/.test(String(headers['accept-encoding']))) return false;
    response.writeHead(200, {
      'content-type': file.type,
      'content-encoding': 'gzip',
      'content-length': file.body.length,
      // Their names hold their hashes.
      'cache-control': 'public, max-age=31536000, immutable',
      vary: 'accept-encoding',
    });
    response.end(file.body);
    return true;
  };
}
