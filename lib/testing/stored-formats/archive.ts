import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';

/** Each folder in it holds what one release stored, and is never changed. */
export const STORED_FORMATS = import.meta.dirname;

/** A zip without compression, under Brotli: its wide window finds the three copies of Postgres's catalogue. */
export function pack(folder: string, file: string): void {
  const entries = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => {
    const [from, key] = [path.join(folder, name), name.replaceAll(path.sep, '/')];
    return statSync(from).isDirectory() ? [`${key}/`, new Uint8Array()] : [key, readFileSync(from)];
  });
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  writeFileSync(file, brotliCompressSync(zipSync(Object.fromEntries(entries), { level: 0 }), { params }));
}

export function unpack(file: string, folder: string): string {
  for (const [name, bytes] of Object.entries(unzipSync(brotliDecompressSync(readFileSync(file))))) {
    const to = path.join(folder, name);
    mkdirSync(name.endsWith('/') ? to : path.dirname(to), { recursive: true });
    if (!name.endsWith('/')) writeFileSync(to, bytes);
  }
  return folder;
}
