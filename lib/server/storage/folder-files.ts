import { randomUUID } from 'node:crypto';
import { createReadStream, type Dirent } from 'node:fs';
import { mkdir, open, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { unlessAbsent, type FileStore, type Parts, type StoredFile } from './file-store';
import { closeKept, keptHandle } from './kept-handles';

/** Ends the name of a file that is still being written. */
export const PARTIAL = '.partial';
const STREAM_CHUNK_BYTES = 2 ** 20;

/** A new name survives a power cut only once its folder is on disk. Windows cannot be asked. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder);
  await handle
    .sync()
    .catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'EINVAL' && error.code !== 'ENOTSUP') throw error;
    })
    .finally(() => handle.close());
}

/** Hands `use` a file in `folder` that holds the parts, and removes it afterwards unless it has been moved. */
export async function withPartial<Result>(
  folder: string,
  parts: Parts,
  { sync }: { sync: boolean },
  use: (file: string) => Promise<Result>,
): Promise<Result> {
  await mkdir(folder, { recursive: true });
  const partial = path.join(folder, randomUUID() + PARTIAL);
  try {
    await writeFile(partial, parts, { flush: sync });
    return await use(partial);
  } finally {
    await rm(partial, { force: true });
  }
}

export class FolderFiles implements FileStore {
  readonly isLocal = true;
  readonly label: string;

  constructor(private readonly root: string) {
    this.label = `the data folder ${root}`;
  }

  localPath(key: string): string {
    return path.join(this.root, key);
  }

  write(key: string, parts: Parts, options = { sync: true }): Promise<void> {
    const file = this.localPath(key);
    return withPartial(path.dirname(file), parts, options, (partial) =>
      options.sync ? this.take(partial, key) : rename(partial, file),
    );
  }

  async take(file: string, key: string): Promise<void> {
    const folder = path.dirname(this.localPath(key));
    await mkdir(folder, { recursive: true });
    await rename(file, this.localPath(key));
    await closeKept(this.localPath(key));
    await syncFolder(folder);
  }

  move(fromKey: string, toKey: string): Promise<void> {
    return this.take(this.localPath(fromKey), toKey);
  }

  read(key: string): Promise<Buffer<ArrayBuffer>> {
    return readFile(this.localPath(key));
  }

  async readRange(key: string, start: number, end: number): Promise<Buffer> {
    const file = await keptHandle(this.localPath(key));
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(end - start), 0, end - start, start);
    return buffer.subarray(0, bytesRead);
  }

  async *stream(key: string): AsyncIterable<Uint8Array> {
    yield* createReadStream(this.localPath(key), { highWaterMark: STREAM_CHUNK_BYTES });
  }

  async size(key: string): Promise<number | null> {
    return (await stat(this.localPath(key)).catch(unlessAbsent))?.size ?? null;
  }

  private async entries(folder: string): Promise<Dirent[]> {
    return (await readdir(this.localPath(folder), { withFileTypes: true }).catch(unlessAbsent)) ?? [];
  }

  async *list(folder: string, beginning = ''): AsyncIterable<StoredFile> {
    for (const { name } of await this.entries(folder)) {
      if (!name.startsWith(beginning) || name.endsWith(PARTIAL)) continue;
      const key = `${folder}/${name}`;
      const stats = await stat(this.localPath(key)).catch(unlessAbsent);
      if (stats?.isDirectory()) yield* this.list(key);
      else if (stats) yield { key, bytes: stats.size, modifiedAt: stats.mtime };
    }
  }

  async folders(folder: string): Promise<string[]> {
    return (await this.entries(folder)).filter((entry) => !entry.isFile()).map(({ name }) => name);
  }

  async remove(key: string): Promise<void> {
    await closeKept(this.localPath(key));
    await rm(this.localPath(key), { force: true });
  }

  removeFolder(folder: string): Promise<void> {
    // Another process may be writing or removing there too.
    return rm(this.localPath(folder), { recursive: true, force: true, maxRetries: 3 });
  }
}
