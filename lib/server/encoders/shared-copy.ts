import { createReadStream, existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { FileStore } from '../storage/file-store';
import { fillWhole, TOKENIZER_FILES, WEIGHTS_FILES } from './hub';

export const ENCODERS_FOLDER = 'encoders';

/** Puts an encoder's files in a bucket, for the processes that score. */
export async function shareEncoder(files: FileStore, folder: string, name: string): Promise<void> {
  const present = (names: string[]): string[] => names.filter((file) => existsSync(path.join(folder, file)));
  for (const file of [...present(TOKENIZER_FILES), present(WEIGHTS_FILES)[0]]) {
    const key = `${ENCODERS_FOLDER}/${name}/${path.basename(file)}`;
    await files.write(key, createReadStream(path.join(folder, file)));
  }
}

/** The folder of a stored encoder on this machine, fetched from the bucket at first use. */
export async function localEncoder(files: FileStore, name: string): Promise<string> {
  const key = `${ENCODERS_FOLDER}/${name}`;
  const folder = files.localPath(key);
  if (files.isLocal || existsSync(folder) || (await files.size(`${key}/${WEIGHTS_FILES[1]}`)) === null)
    return folder;
  return fillWhole(folder, async (partial) => {
    for await (const file of files.list(key))
      await writeFile(path.join(partial, path.basename(file.key)), files.stream(file.key));
  });
}
