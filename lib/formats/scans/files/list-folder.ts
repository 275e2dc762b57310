import { readdir, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import type { SkippedFile } from '../found-scan';
import { formatCount, SCAN_LIMITS } from '../limits';
import { inputError, Refusal, SetAside, skippedFile } from '../refusal';
import type { SourceFile } from './source-file';

export function isInside(folder: string, target: string): boolean {
  const relative = path.relative(folder, target);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

export function checkFileCount(root: string, count: number): void {
  if (count <= SCAN_LIMITS.files) return;
  const limit = formatCount(SCAN_LIMITS.files);
  throw inputError(root, new Refusal(`it holds more than the limit of ${limit} files; import it in parts`));
}

/** Every file under `root`, in the order of their names. */
export async function listFolder(
  root: string,
  followLinks: boolean,
): Promise<{ files: SourceFile[]; skipped: SkippedFile[] }> {
  const realRoot = await realpath(root);
  const files: SourceFile[] = [];
  const skipped: SkippedFile[] = [];
  const visited = new Set<string>();

  async function visit(diskPath: string, relative: string, isLink: boolean): Promise<void> {
    if (isLink && !followLinks && !isInside(realRoot, await realpath(diskPath))) {
      throw new SetAside('it is a link that leaves the folder');
    }
    const stats = await stat(diskPath);
    if (stats.isFile()) return void files.push({ path: relative, diskPath, sizeBytes: stats.size });
    if (!stats.isDirectory()) throw new SetAside('it is not a regular file');
    const real = await realpath(diskPath);
    if (visited.has(real)) throw new SetAside('it is a folder that was already searched');
    visited.add(real);
    const entries = await readdir(diskPath, { withFileTypes: true });
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (files.length > SCAN_LIMITS.files) return;
      const child = path.posix.join(relative, entry.name);
      await visit(path.join(diskPath, entry.name), child, entry.isSymbolicLink()).catch((error: unknown) => {
        skipped.push(skippedFile(child, error));
      });
    }
  }

  await visit(root, '', false);
  checkFileCount(root, files.length);
  return { files, skipped };
}
