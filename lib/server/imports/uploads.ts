import { createWriteStream } from 'node:fs';
import { mkdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { FileStore } from '../storage/file-store';
import { BucketUploads } from './bucket-uploads';
import { stagingOf } from './staging';

/** The files that were sent for one import. Any process may receive any part of them. */
export interface Uploads {
  /** Where they lie on this machine, once they are fetched. */
  readonly folder: string;
  /** How many bytes of each have arrived. */
  received(names: string[]): Promise<number[]>;
  /** What arrived before the chunks broke off stays. An offset of 0 begins the file afresh. */
  write(name: string, offset: number, chunks: AsyncIterable<Uint8Array>): Promise<void>;
  /** Brings these files, or all, into `folder`. */
  fetch(signal: AbortSignal, names?: string[]): Promise<void>;
  /** Lets other processes have files that this one wrote into `folder` itself. */
  share(names: string[]): Promise<void>;
}

class FolderUploads implements Uploads {
  constructor(readonly folder: string) {}

  received(names: string[]): Promise<number[]> {
    const sizeOf = (name: string): Promise<number> =>
      stat(path.join(this.folder, name)).then(
        ({ size }) => size,
        () => 0,
      );
    return Promise.all(names.map(sizeOf));
  }

  async write(name: string, offset: number, chunks: AsyncIterable<Uint8Array>): Promise<void> {
    const file = path.join(this.folder, name);
    await mkdir(path.dirname(file), { recursive: true });
    await pipeline(chunks, createWriteStream(file, offset > 0 ? { flags: 'r+', start: offset } : {}));
  }

  async fetch(): Promise<void> {}
  async share(): Promise<void> {}
}

export function uploadsOf(files: FileStore, importId: string): Uploads {
  const folder = files.localPath(`${stagingOf(importId)}/uploads`);
  return files.isLocal ? new FolderUploads(folder) : new BucketUploads(files, stagingOf(importId), folder);
}
