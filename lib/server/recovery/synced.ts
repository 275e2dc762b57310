import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, open, readdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { unlessAbsent, type Parts } from '../storage/file-store';
import { PARTIAL } from '../storage/folder-files';

export interface Digest {
  sha256: string;
  bytes: number;
}

/** Passes chunks on. At their end it calls `check`, which may throw before the reader takes them for whole. */
export async function* digesting(chunks: Parts, check: (digest: Digest) => void): AsyncGenerator<Uint8Array> {
  const hash = createHash('sha256');
  let bytes = 0;
  for await (const chunk of chunks) {
    const part = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
    hash.update(part);
    bytes += part.length;
    yield part;
  }
  check({ sha256: hash.digest('hex'), bytes });
}

/** Null for a file that is not there. */
export async function digestOf(chunks: Parts): Promise<Digest | null> {
  let digest: Digest | null = null;
  try {
    const parts = digesting(chunks, (found) => (digest = found));
    while (!(await parts.next()).done);
  } catch (error) {
    return unlessAbsent(error as NodeJS.ErrnoException);
  }
  return digest;
}

/** As with a bad sector, or a file of another user. */
export const isUnreadable = ({ code, syscall }: NodeJS.ErrnoException): boolean =>
  (syscall === 'open' || syscall === 'read') &&
  ['EIO', 'EACCES', 'EPERM', 'EISDIR', 'ELOOP'].includes(code ?? '');

export const hasHash = (chunks: Parts, sha256: string): Promise<boolean> =>
  digestOf(chunks).then(
    (found) => found?.sha256 === sha256,
    (error: NodeJS.ErrnoException) => {
      if (isUnreadable(error)) return false;
      throw error;
    },
  );

/** Of a file, or of a folder's list of names. */
export async function sync(file: string): Promise<void> {
  try {
    const handle = await open(file);
    await handle.sync().finally(() => handle.close());
  } catch (error) {
    // Windows and some network file systems cannot sync what is open only for reading.
    if (!['EPERM', 'EISDIR', 'EINVAL', 'ENOTSUP'].includes((error as NodeJS.ErrnoException).code ?? ''))
      throw error;
  }
}

export async function syncTree(folder: string): Promise<void> {
  for (const name of await readdir(folder, { recursive: true })) await sync(path.join(folder, name));
  await sync(folder);
}

export async function renameSynced(from: string, to: string): Promise<void> {
  await rename(from, to);
  await sync(path.dirname(to));
}

/** Writes a file in `folder` that a power cut leaves whole or absent. Its name may depend on its content. */
export async function writeSynced(
  folder: string,
  chunks: Parts,
  name: string | ((digest: Digest) => string),
): Promise<Digest> {
  const partial = path.join(folder, randomUUID() + PARTIAL);
  let digest!: Digest;
  try {
    await pipeline(
      digesting(chunks, (found) => (digest = found)),
      createWriteStream(partial, { flush: true, mode: 0o600 }),
    );
    const file = path.join(folder, typeof name === 'string' ? name : name(digest));
    const made = await mkdir(path.dirname(file), { recursive: true });
    if (made) await sync(path.dirname(made));
    await renameSynced(partial, file);
    return digest;
  } finally {
    await rm(partial, { force: true });
  }
}
