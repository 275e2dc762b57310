import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { MANIFEST_FILE, parseManifest } from '@/lib/contracts/deltamed';
import { packageManifestSchema, type InstalledModel, type PackageManifest } from '@/lib/contracts/models';
import { gigabytes, LARGEST_FILE_BYTES } from '@/lib/domain/deltamed/paper/room';
import { InputError } from '@/lib/domain/input-error';
import type { App } from '../app';
import { logFailure } from '../log';
import { outageOf } from '../outage';
import { sha256 } from '../storage/blob-store';
import { unlessAbsent, type FileStore } from '../storage/file-store';

const FOLDER = 'models';
export const keyOf = (id: string, name: string): string => `${FOLDER}/${id}/${name}`;

async function readPackage(folder: string): Promise<InstalledModel & { text: string }> {
  const file = path.join(folder, MANIFEST_FILE);
  const text = await readFile(file, 'utf8').catch(() => {
    throw new InputError(`${file}: cannot be read. Name the folder that the export wrote.`);
  });
  return { id: sha256(text), manifest: parseManifest(packageManifestSchema, text, file), text };
}

/** One that is still being added has no manifest. One that has been damaged is left out, so the others stay usable. */
async function installedModel(files: FileStore, id: string): Promise<InstalledModel[]> {
  const text = await files.read(keyOf(id, MANIFEST_FILE)).catch(unlessAbsent);
  try {
    return text
      ? [{ id, manifest: parseManifest(packageManifestSchema, text.toString(), MANIFEST_FILE) }]
      : [];
  } catch (error) {
    logFailure("An installed model's manifest is damaged.", error, { modelId: id });
    return [];
  }
}

export async function installedModels({ files }: App): Promise<InstalledModel[]> {
  const ids = (await files.folders(FOLDER)).filter((name) => !name.startsWith('.'));
  const models = await Promise.all(ids.map((id) => installedModel(files, id)));
  return models.flat().sort((a, b) => a.manifest.name.localeCompare(b.manifest.name));
}

async function copyChecked(
  files: FileStore,
  from: string,
  key: string,
  expected: PackageManifest['files'][string],
): Promise<void> {
  if (expected.bytes > LARGEST_FILE_BYTES) {
    const sizes = `${gigabytes(expected.bytes)}, and a browser can hold no file over ${gigabytes(LARGEST_FILE_BYTES)}`;
    throw new InputError(`${from}: it has ${sizes}. Export with fewer --bits.`);
  }
  const found = await stat(from).catch(() => null);
  if (!found?.isFile()) throw new InputError(`${from}: the package lacks this file.`);
  const damaged = new InputError(`${from}: it is damaged, or is not the file that the manifest names.`);
  if (found.size !== expected.bytes) throw damaged;
  // A write whose source throws leaves the file that was there.
  async function* checked(): AsyncIterable<Uint8Array> {
    const hash = createHash('sha256');
    for await (const chunk of createReadStream(from, { highWaterMark: 2 ** 20 })) {
      hash.update(chunk);
      yield chunk;
    }
    if (hash.digest('hex') !== expected.sha256) throw damaged;
  }
  await files.write(key, checked()).catch((error: NodeJS.ErrnoException) => {
    if (error === damaged || outageOf(error)) throw error;
    throw new InputError(`${from}: it cannot be copied into ${files.label} (${error.code}).`);
  });
}

/** Checks and copies a package. It appears whole, with its manifest, and adding it again repairs it. */
export async function installPackage(app: App, source: string): Promise<InstalledModel> {
  const { files } = app;
  const { id, manifest, text } = await readPackage(source);
  await app.jobs.inTurn([`model ${id}`], async () => {
    try {
      for (const [name, expected] of Object.entries(manifest.files))
        await copyChecked(files, path.join(source, name), keyOf(id, name), expected);
      await files.write(keyOf(id, MANIFEST_FILE), [text]);
    } catch (error) {
      if ((await files.size(keyOf(id, MANIFEST_FILE))) === null) await removePackage(app, id);
      throw error;
    }
  });
  return { id, manifest };
}

export async function removePackage({ files }: App, id: string): Promise<void> {
  await files.remove(keyOf(id, MANIFEST_FILE));
  await files.removeFolder(`${FOLDER}/${id}`);
}
