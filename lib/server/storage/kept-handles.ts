import { open, type FileHandle } from 'node:fs/promises';

/** Also how long a file that another process has removed can still take up room. */
const KEPT_MS = 10_000;

const kept = new Map<string, Promise<FileHandle>>();

/** Closing waits for the reads that are under way. */
export async function closeKept(file: string): Promise<void> {
  const opening = kept.get(file);
  kept.delete(file);
  await opening?.then((handle) => handle.close()).catch(() => {});
}

/**
 * For a file that never changes. A scan is read in hundreds of pieces, and opening and closing it for each
 * would cost twice what reading does. Start the read as soon as this resolves.
 */
export function keptHandle(file: string): Promise<FileHandle> {
  const known = kept.get(file);
  if (known) return known;
  const opening = open(file);
  const letGo = (): unknown => kept.get(file) === opening && closeKept(file);
  kept.set(file, opening);
  opening.then(() => setTimeout(letGo, KEPT_MS).unref(), letGo);
  return opening;
}
