import { cp, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { OPERATOR } from '@/lib/server/auth/actor';
import { addModel, listModels, removeModel } from '@/lib/server/models/models';
import { TINY_PACKAGE } from '@/lib/testing/paper-toy';
import { onEachDatabase } from '@/lib/testing/test-app';

async function copyWith(file: string, edit: (bytes: Buffer) => Buffer | string | null): Promise<string> {
  const folder = await mkdtemp(path.join(tmpdir(), 'package-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await cp(TINY_PACKAGE, folder, { recursive: true });
  const edited = edit(await readFile(path.join(folder, file)));
  await (edited === null ? rm(path.join(folder, file)) : writeFile(path.join(folder, file), edited));
  return folder;
}

const withFiles = (files: object) => (bytes: Buffer) => {
  const manifest = JSON.parse(bytes.toString());
  return JSON.stringify({ ...manifest, files: { ...manifest.files, ...files } });
};
const sha256 = '0'.repeat(64);

onEachDatabase((installation) => {
  const add = (folder: string) => addModel.run(installation.app, OPERATOR, { folder: path.resolve(folder) });
  const list = async () => (await listModels.run(installation.app, OPERATOR, {})).models;

  test('a package is installed once however often it is added, and can be removed', async () => {
    const { id } = await add(TINY_PACKAGE);
    await add(TINY_PACKAGE);
    expect(await list()).toMatchObject([{ id, manifest: { name: 'toy-writer' } }]);
    await removeModel.run(installation.app, OPERATOR, { modelId: id });
    expect(await list()).toEqual([]);
  });

  test.each([
    ['decoder.0.data', (bytes: Buffer) => bytes.fill(7, 100, 101), /decoder\.0\.data: it is damaged/],
    ['decoder.0.data', (bytes: Buffer) => bytes.subarray(1), /decoder\.0\.data: it is damaged/],
    ['tokenizer.json', () => null, /tokenizer\.json: the package lacks this file/],
    ['manifest.json', () => '{', /manifest is not JSON/],
    ['manifest.json', withFiles({ 'big.data': { sha256, bytes: 3e9 } }), /it has 3\.0 GB.*fewer --bits/],
    ['manifest.json', withFiles({ '../outside': { sha256, bytes: 1 } }), /wrong at "files/],
    ['manifest.json', withFiles({ 'encoder.onnx': undefined }), /must list the tokenizer and every file/],
  ])('a fault in %s is named, and leaves nothing behind', async (file, edit, message) => {
    await expect(add(await copyWith(file, edit))).rejects.toThrow(message);
    expect(await readdir(path.join(installation.app.config.dataFolder, 'models')).catch(() => [])).toEqual(
      [],
    );
  });
});
