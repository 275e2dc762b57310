import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { packageManifestSchema, type PackageManifest } from '@/lib/contracts/models';
import { TINY_PACKAGE, type ToyAnswers } from '@/lib/testing/paper-toy';
import type { PhantomPage } from './deltamed-parity.page';
import { serveModel, type ModelSite } from './deltamed-parity.server';
import { join } from './support/people';
import { openStep, startReading } from './support/reads';
import { importSpherePair } from './support/sphere-pair';
import { expect, test } from './support/test';

/** Any package that training/tests/make_fixture.py wrote can stand in for the tiny one. */
const FOLDER = process.env.DELTAREAD_TEST_PACKAGE ?? TINY_PACKAGE;
const read = (name: string): unknown => JSON.parse(readFileSync(path.join(FOLDER, name), 'utf8'));
const MANIFEST = packageManifestSchema.parse(read('manifest.json'));
const PYTORCH = read('answers.json') as ToyAnswers;
const STUDY = 'Writing';

test.describe('the worker', () => {
  let site: ModelSite;
  test.beforeEach(async ({ page }) => {
    site = await serveModel(FOLDER);
    await page.goto(site.url);
  });
  test.afterEach(() => site.close());

  const write = (page: Page, way: keyof ToyAnswers, manifest: PackageManifest = MANIFEST) =>
    page.evaluate((call) => (globalThis as unknown as PhantomPage).writeOnToys(...call), [
      way,
      manifest,
    ] as const);
  const downloads = (): string[] => [...site.requested].filter((url) => url.includes('/files/'));

  test('streams the tokens of PyTorch, which depend on the order of the scans, and downloads once', async ({
    page,
  }) => {
    expect(PYTORCH.comes.text).toContain('new');
    expect(PYTORCH.goes.text).toContain('resolved');
    const { streamed, ...comes } = await write(page, 'comes');
    expect(comes).toMatchObject({ ...PYTORCH.comes, backend: 'wasm', cutShort: false });
    expect(streamed.length).toBeGreaterThan(5);
    expect(streamed.filter((text) => !comes.text.startsWith(text))).toEqual([]);
    expect(downloads()).toHaveLength(Object.keys(MANIFEST.files).length);

    site.requested.clear();
    expect(await write(page, 'goes')).toMatchObject(PYTORCH.goes);
    expect(downloads()).toEqual([]);
  });

  test('writes the same on WebGPU', async ({ page }) => {
    site.claimRealGpu = true;
    // A software adapter is slow, and the two reports have parted by here.
    const generation = { ...MANIFEST.generation, mostTokens: 5 };
    expect(await write(page, 'comes', { ...MANIFEST, generation })).toMatchObject({
      tokens: PYTORCH.comes.tokens.slice(0, 5),
      backend: 'webgpu',
      cutShort: true,
    });
  });

  test('refuses an oversized package before it downloads, and names a damaged file', async ({ page }) => {
    const sha256 = '0'.repeat(64);
    const withFile = (name: string, bytes: number) => ({
      ...MANIFEST,
      files: { ...MANIFEST.files, [name]: { sha256, bytes } },
    });
    await expect(write(page, 'comes', withFile('huge', 9e9))).rejects.toThrow(/too large to run here.*\d GB/);
    expect(downloads()).toEqual([]);
    const damaged = withFile('encoder.onnx', MANIFEST.files['encoder.onnx'].bytes);
    await expect(write(page, 'comes', damaged)).rejects.toThrow('encoder.onnx arrived damaged');
  });
});

test('a physician has a report written by a package that the command line added', async ({
  installation,
  newPage,
}) => {
  await installation.start();
  await importSpherePair(installation, STUDY);
  expect(await installation.json('model', 'add', path.resolve(FOLDER))).toMatchObject({ name: 'toy-writer' });

  const page = await join(await newPage(), await installation.invitation(STUDY, 'physician'), 'Reader One');
  await startReading(page);
  await openStep(page, 'DeltaMed');
  await page.getByRole('button', { name: 'Run DeltaMed' }).click();
  await expect(page.getByText(/No lungs were found/)).toBeVisible();
  await page.getByRole('button', { name: /Write a report with toy-writer/ }).click();
  const written = page.getByRole('region', { name: 'Written report' });
  await expect(written).toContainText(/Findings.*lung mass.*Impression/);
  await expect(written.getByRole('list', { name: 'Cross-check' })).toContainText(
    'The compact model cannot check it',
  );
});
