import { statfsSync } from 'node:fs';

/** Room for a few segments of Postgres's log. A failure to write that log stops the embedded database. */
export const RESERVE_BYTES = 64 * 2 ** 20;

export interface DiskSpace {
  freeBytes: number;
  totalBytes: number;
}

/** Null where the file system does not say. */
export function diskSpace(folder: string): DiskSpace | null {
  try {
    const { bavail, blocks, bsize } = statfsSync(folder);
    return blocks > 0 ? { freeBytes: bavail * bsize, totalBytes: blocks * bsize } : null;
  } catch {
    return null;
  }
}

export const freeBytes = (folder: string): number => diskSpace(folder)?.freeBytes ?? Infinity;

export const isDiskFull = (folder: string): boolean => freeBytes(folder) < RESERVE_BYTES;

export const fullDiskMessage = (folder: string): string =>
  `The disk that holds ${folder} is full: the embedded database needs ${RESERVE_BYTES / 2 ** 20} MB free. Nothing that was saved is lost.`;
