import { createHash, randomUUID } from 'node:crypto';
import { mkdir, open, readFile, rename, rm } from 'node:fs/promises';
import path from 'node:path';

export const sha256 = (content: string | NodeJS.ArrayBufferView): string =>
  createHash('sha256').update(content).digest('hex');

/** Immutable files under their SHA-256. A blob is either whole or absent. */
export class BlobStore {
  constructor(readonly folder: string) {}

  private pathOf(hash: string): string {
    return path.join(this.folder, hash.slice(0, 2), hash);
  }

  private async place(file: string, hash: string): Promise<void> {
    await mkdir(path.dirname(this.pathOf(hash)), { recursive: true });
    await rename(file, this.pathOf(hash));
  }

  async put(parts: Iterable<Uint8Array> | AsyncIterable<Uint8Array>): Promise<string> {
    await mkdir(this.folder, { recursive: true });
    const partial = path.join(this.folder, `${randomUUID()}.partial`);
    const file = await open(partial, 'wx');
    try {
      const digest = createHash('sha256');
      for await (const part of parts) {
        digest.update(part);
        await file.appendFile(part);
      }
      await file.sync();
      await file.close();
      const hash = digest.digest('hex');
      await this.place(partial, hash);
      return hash;
    } catch (error) {
      await file.close();
      await rm(partial, { force: true });
      throw error;
    }
  }

  /** Moves a blob here from another store on the same disk. */
  take(from: BlobStore, hash: string): Promise<void> {
    return this.place(from.pathOf(hash), hash);
  }

  read(hash: string): Promise<Buffer<ArrayBuffer>> {
    return readFile(this.pathOf(hash));
  }

  async readRange(hash: string, start: number, end: number): Promise<Buffer> {
    const file = await open(this.pathOf(hash));
    try {
      const { buffer, bytesRead } = await file.read(Buffer.alloc(end - start), 0, end - start, start);
      if (bytesRead < buffer.length)
        throw new Error(`The stored file ${hash} is shorter than its manifest says.`);
      return buffer;
    } finally {
      await file.close();
    }
  }
}
