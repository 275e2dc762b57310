import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '@/lib/domain/input-error';
import { skippedLine } from '@/lib/formats/scans/choose-scan';
import { isInside, listFolder } from '@/lib/formats/scans/files/list-folder';
import type { App } from '@/lib/server/app';
import { uploadName } from '@/lib/server/imports/upload-name';
import { uploadsOf } from '@/lib/server/imports/uploads';
import { severalAtOnce } from '@/lib/server/storage/at-once';
import { printProgress } from './output';

/** The files of a folder, or a file with the data that its header keeps beside it. Relative to its parent. */
async function filesOf(source: string): Promise<string[]> {
  const { dir, base, name, ext } = path.parse(source);
  if (!(await stat(source)).isDirectory()) {
    if (!/^\.(mhd|nhdr)$/i.test(ext)) return [base];
    const beside = await readdir(dir, { withFileTypes: true });
    return beside.flatMap((entry) =>
      !entry.isDirectory() && entry.name.startsWith(`${name}.`) ? entry.name : [],
    );
  }
  const { files, skipped } = await listFolder(source, true);
  for (const file of skipped) printProgress(`Not sent: ${skippedLine(file)}`);
  if (files.length === 0) throw new InputError(`${source}: the folder holds no files.`);
  return files.map((file) => `${base}/${file.path}`);
}

/**
 * The name by which an import's job finds a file or folder of this machine. With a bucket the job may run on
 * another, so whatever is not under an import root, which all machines have, is sent as an upload.
 */
export async function sendFiles(app: App, importId: string, source: string, into: string): Promise<string> {
  const { databaseUrl, importRoots } = app.config;
  if (app.files.isLocal || !databaseUrl || importRoots.some((root) => isInside(root, source))) return source;
  const uploads = uploadsOf(app.files, importId);
  const nameOf = (file: string): string => uploadName(path.posix.join(into, file));
  const files = await filesOf(source);
  printProgress(`Sending ${path.basename(source)} to ${app.files.label}`);
  await severalAtOnce(files, (file) => {
    const diskPath = path.join(path.dirname(source), file);
    return uploads
      .write(nameOf(file), 0, createReadStream(diskPath))
      .catch((error: NodeJS.ErrnoException) => {
        throw error.syscall ? new InputError(`${diskPath}: it cannot be read (${error.code}).`) : error;
      });
  });
  return nameOf(path.basename(source));
}
