import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { MANIFEST_FILE, parseManifest } from '@/lib/contracts/deltamed';
import { packageManifestSchema, type InstalledModel, type PackageManifest } from '@/lib/contracts/models';
import { gigabytes, LARGEST_FILE_BYTES } from '@/lib/domain/deltamed/paper/room';
import { InputError } from '@/lib/domain/input-error';
import type { App } from '../app';
import { sha256 } from '../storage/blob-store';

const storeOf = ({ config }: App): string => path.join(config.dataFolder, 'models');
export const folderOf = (app: App, id: string): string => path.join(storeOf(app), id);

async function readPackage(folder: string): Promise<InstalledModel & { text: string }> {
  const file = path.join(folder, MANIFEST_FILE);
  const text = await readFile(file, 'utf8').catch(() => {
    throw new InputError(`${file}: cannot be read. Name the folder that the export wrote.`);
  });
  return { id: sha256(text), manifest: parseManifest(packageManifestSchema, text, file), text };
}

/** One that has been damaged since is logged and left out, so that the others stay usable. */
export async function installedModels(app: App): Promise<InstalledModel[]> {
  const ids = (await readdir(storeOf(app)).catch(() => [])).filter((name) => !name.startsWith('.'));
  const models = await Promise.all(ids.map((id) => readPackage(folderOf(app, id)).catch(console.error)));
  return models
    .flatMap((model, n) => (model ? { id: ids[n], manifest: model.manifest } : []))
    .sort((a, b) => a.manifest.name.localeCompare(b.manifest.name));
}

async function copyChecked(
  from: string,
  to: string,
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
  const hash = createHash('sha256');
  await pipeline(
    createReadStream(from).on('data', (chunk) => hash.update(chunk)),
    createWriteStream(to, { flush: true }),
  ).catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError(`${from}: it cannot be copied into the data folder (${code}).`);
  });
  if (hash.digest('hex') !== expected.sha256) throw damaged;
}

/** Checks and copies a package. It appears whole or not at all, and adding it again repairs it. */
export async function installPackage(app: App, source: string): Promise<InstalledModel> {
  const { id, manifest, text } = await readPackage(source);
  await mkdir(storeOf(app), { recursive: true });
  const staging = await mkdtemp(path.join(storeOf(app), '.adding-'));
  try {
    for (const [name, expected] of Object.entries(manifest.files)) {
      await copyChecked(path.join(source, name), path.join(staging, name), expected);
    }
    await writeFile(path.join(staging, MANIFEST_FILE), text, { flush: true });
    await removePackage(app, id);
    await rename(staging, folderOf(app, id));
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
  return { id, manifest };
}

export const removePackage = (app: App, id: string): Promise<void> =>
  rm(folderOf(app, id), { recursive: true, force: true });
