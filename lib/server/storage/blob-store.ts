import { createHash } from 'node:crypto';
import type { FileStore } from './file-store';
import { withPartial } from './folder-files';
import { openFiles, type StorePlace } from './open-files';

export const sha256 = (content: string | NodeJS.ArrayBufferView): string =>
  createHash('sha256').update(content).digest('hex');

export interface BlobPlace extends StorePlace {
  /** Where blobs wait that are not yet the installation's. */
  folder?: string;
}

export interface StoredBlob {
  hash: string;
  bytes: number;
  modifiedAt: Date;
}

/** Immutable files under their SHA-256. A blob is either whole or absent. */
export class BlobStore {
  /** What a task needs to open the same store. */
  readonly place: Required<BlobPlace>;
  readonly files: FileStore;

  constructor({ dataFolder, s3 = null, folder = 'scans' }: BlobPlace) {
    this.place = { dataFolder, s3, folder };
    this.files = openFiles(this.place);
  }

  keyOf(hash: string): string {
    return `${this.place.folder}/${hash.slice(0, 2)}/${hash}`;
  }

  /** A blob's name is known only at its end, so it goes to this machine's disk first. */
  put(parts: Iterable<Uint8Array> | AsyncIterable<Uint8Array>): Promise<string> {
    const digest = createHash('sha256');
    async function* hashed(): AsyncIterable<Uint8Array> {
      for await (const part of parts) {
        digest.update(part);
        yield part;
      }
    }
    const { files } = this;
    return withPartial(
      files.localPath(this.place.folder),
      hashed(),
      { sync: files.isLocal },
      async (file) => {
        const hash = digest.digest('hex');
        await files.take(file, this.keyOf(hash));
        return hash;
      },
    );
  }

  /** Moves a blob here from another folder of the same store. */
  take(from: BlobStore, hash: string): Promise<void> {
    return this.files.move(from.keyOf(hash), this.keyOf(hash));
  }

  read(hash: string): Promise<Buffer<ArrayBuffer>> {
    return this.files.read(this.keyOf(hash));
  }

  async readRange(hash: string, start: number, end: number): Promise<Buffer> {
    const bytes = await this.files.readRange(this.keyOf(hash), start, end);
    if (bytes.length !== end - start)
      throw new Error(`The stored file ${hash} is not as long as its manifest says.`);
    return bytes;
  }

  stream(hash: string): AsyncIterable<Uint8Array> {
    return this.files.stream(this.keyOf(hash));
  }

  async has(hash: string): Promise<boolean> {
    return (await this.files.size(this.keyOf(hash))) !== null;
  }

  async *list(): AsyncIterable<StoredBlob> {
    for await (const { key, ...facts } of this.files.list(this.place.folder)) {
      const hash = key.slice(-64);
      if (key === this.keyOf(hash)) yield { hash, ...facts };
    }
  }

  remove(hash: string): Promise<void> {
    return this.files.remove(this.keyOf(hash));
  }
}
