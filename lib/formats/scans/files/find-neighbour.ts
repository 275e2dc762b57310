import { realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { Refusal } from '../refusal';
import { isInside } from './list-folder';
import type { SourceFile } from './source-file';

/** The data file that a detached header names. `zipFiles` are the entries of the header's zip, by path. */
export async function findNeighbour(
  header: SourceFile,
  name: string,
  zipFiles: Map<string, SourceFile>,
): Promise<SourceFile> {
  const relative = path.posix.normalize(name.replaceAll('\\', '/'));
  const leaves = new Refusal(`its data file, ${name}, lies outside the header's folder`);
  const absent = new Refusal(`its data file, ${name}, is missing`);
  if (path.win32.isAbsolute(relative) || relative.split('/')[0] === '..') throw leaves;
  const shown = path.posix.join(path.posix.dirname(header.path), relative);
  if (header.zip) {
    const entry = zipFiles.get(shown);
    if (!entry) throw absent;
    return entry;
  }
  const folder = path.dirname(header.diskPath);
  const diskPath = path.join(folder, relative);
  const stats = await stat(diskPath).catch(() => null);
  if (!stats?.isFile()) throw absent;
  // Where the header is itself a link, its data may be linked to the same place.
  const folders = [await realpath(folder), path.dirname(await realpath(header.diskPath))];
  const target = await realpath(diskPath);
  if (!folders.some((allowed) => isInside(allowed, target))) throw leaves;
  return { path: shown, diskPath, sizeBytes: stats.size };
}
