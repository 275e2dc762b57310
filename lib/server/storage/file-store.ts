export type Parts = Iterable<Uint8Array | string> | AsyncIterable<Uint8Array | string>;

export interface StoredFile {
  key: string;
  bytes: number;
  modifiedAt: Date;
}

/** What lasts beside the database. The rest of a store is the staging of imports. */
export const KEPT_FOLDERS = ['scans', 'models', 'encoders', 'withdrawals'] as const;

/**
 * The files that all of an installation's processes share: the data folder, or a bucket. A key is a path with
 * slashes, the same in both. A file is whole or absent, and reading an absent one throws the code ENOENT.
 */
export interface FileStore {
  /** For messages. */
  readonly label: string;
  /** False where a file must be fetched before a path can name it. */
  readonly isLocal: boolean;
  /** Where the file lies on this machine, or where a copy of it belongs. */
  localPath(key: string): string;

  /** A file that can be made again need not wait for the disk. */
  write(key: string, parts: Parts, options?: { sync: boolean }): Promise<void>;
  /** Moves a file here from this machine's data folder. */
  take(file: string, key: string): Promise<void>;
  move(fromKey: string, toKey: string): Promise<void>;

  read(key: string): Promise<Buffer<ArrayBuffer>>;
  /** Shorter than asked where the file ends early. */
  readRange(key: string, start: number, end: number): Promise<Buffer>;
  stream(key: string): AsyncIterable<Uint8Array>;
  size(key: string): Promise<number | null>;

  /** The files at any depth of a folder, or those under its entries whose names begin so. */
  list(folder: string, beginning?: string): AsyncIterable<StoredFile>;
  /** The names of the folders directly in one. */
  folders(folder: string): Promise<string[]>;

  /** Neither minds that there is nothing to remove. */
  remove(key: string): Promise<void>;
  removeFolder(folder: string): Promise<void>;
}

export const unlessAbsent = (error: NodeJS.ErrnoException): null => {
  if (error.code === 'ENOENT') return null;
  throw error;
};
