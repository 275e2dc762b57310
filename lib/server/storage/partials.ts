import { readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { unlessAbsent, type FileStore } from './file-store';
import { PARTIAL } from './folder-files';

/** A process that is killed while it writes a blob leaves the beginning of it on its disk. */
export async function removeOldPartials(files: FileStore, before: Date): Promise<void> {
  const folder = files.localPath('scans');
  for (const name of (await readdir(folder).catch(unlessAbsent)) ?? []) {
    const file = path.join(folder, name);
    const stats = name.endsWith(PARTIAL) ? await stat(file).catch(unlessAbsent) : null;
    if (stats && stats.mtime < before) await rm(file, { force: true });
  }
}
