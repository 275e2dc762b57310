import { stat } from 'node:fs/promises';
import path from 'node:path';
import { DICOMDIR_CLASS, discName, readDicomdir } from './dicom/dicomdir';
import { mediaSopClass } from './dicom/parse-dicom';
import { FileSorter, START_BYTES } from './file-sorter';
import { checkFileCount, listFolder } from './files/list-folder';
import { readStart, type SourceFile } from './files/source-file';
import type { ScanSearch, SkippedFile } from './found-scan';
import { naming, Refusal } from './refusal';

export type { FoundScan, ScanIdentity, ScanSearch, SkippedFile } from './found-scan';

export interface SearchOptions {
  /** Called after each file; the total grows as zips are opened. Throw from it to cancel. */
  onProgress?: (filesDone: number, filesTotal: number) => void;
  /** Also follow symbolic links that leave the folder. Only for a path that the caller trusts. */
  followLinks?: boolean;
  /** Files that the caller takes for itself, such as tables. They are neither read nor listed. */
  claim?: (file: SourceFile) => boolean;
}

async function listRoot(
  root: string,
  followLinks: boolean,
): Promise<{ files: SourceFile[]; skipped: SkippedFile[]; name: string }> {
  const stats = await stat(root);
  const name = path.basename(root);
  if (stats.isDirectory()) return { ...(await listFolder(root, followLinks)), name };
  if (!stats.isFile()) throw new Refusal('it is not a regular file');
  const file = { path: name, diskPath: root, sizeBytes: stats.size };
  const start = await readStart(file, START_BYTES);
  if (mediaSopClass(start) !== DICOMDIR_CLASS) return { files: [file], skipped: [], name };

  const listed = new Set([file, ...(await readDicomdir(file, start))].map((entry) => discName(entry.path)));
  const isListed = (entry: { path: string }) => listed.has(discName(entry.path));
  const { files, skipped } = await listFolder(path.dirname(root), followLinks);
  return {
    files: files.filter(isListed),
    skipped: skipped.filter(isListed),
    name: path.basename(path.dirname(root)),
  };
}

/**
 * The CT scans in a file, a folder tree, a zip or a DICOMDIR, from their headers. A bad file is listed in
 * `skipped` and the search goes on. Damage within compressed voxels shows only when the scan is loaded.
 */
export async function findScans(root: string, options: SearchOptions = {}): Promise<ScanSearch> {
  const absolute = path.resolve(root);
  const { files, skipped, name } = await naming(root, () => listRoot(absolute, options.followLinks ?? false));
  const sorter = new FileSorter(name, files[0]?.diskPath === absolute ? files[0] : null);
  for (const file of skipped) sorter.addSkipped(file);
  for (let done = 0; done < files.length; done++) {
    const file = files[done];
    for (const entry of options.claim?.(file) ? [] : await sorter.add(file)) files.push(entry);
    checkFileCount(root, files.length);
    options.onProgress?.(done + 1, files.length);
  }
  return sorter.finish(files);
}
