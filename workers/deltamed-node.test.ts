import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { COMPACT_MODEL_PATH } from '@/lib/contracts/deltamed';
import { parityAnswer } from '@/lib/testing/deltamed-parity';
import { loadModel } from './deltamed-node';
import fixture from './deltamed-parity.fixture.json';

const SHIPPED = path.join('public', COMPACT_MODEL_PATH);

async function copyWith(file: string, edit: (bytes: Buffer) => Buffer | string): Promise<string> {
  const folder = await mkdtemp(path.join(tmpdir(), 'deltamed-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await cp(SHIPPED, folder, { recursive: true });
  await writeFile(path.join(folder, file), edit(await readFile(path.join(folder, file))));
  return folder;
}

describe('loadModel', () => {
  it('agrees with PyTorch on the shipped weights', async () => {
    const { network, windowHu, manifest } = await loadModel(SHIPPED);
    expect(fixture.weightsSha256).toBe(manifest.sha256);
    // Agreement on all zeros would show nothing.
    expect(fixture.probabilities.filter((value) => value > 0.05 && value < 0.95).length).toBeGreaterThan(10);
    const answer = await parityAnswer(network, windowHu);
    expect(answer).toHaveLength(fixture.probabilities.length);
    expect(Math.max(...answer.map((value, at) => Math.abs(value - fixture.probabilities[at])))).toBeLessThan(
      1e-3,
    );
  });

  it('refuses damaged weights', async () => {
    const folder = await copyWith('model.onnx', (bytes) => bytes.subarray(0, 1000));
    await expect(loadModel(folder)).rejects.toThrow(/model\.onnx: the weights are damaged/);
  });

  it('names what is wrong in a manifest', async () => {
    const future = await copyWith('manifest.json', (bytes) =>
      JSON.stringify({ ...JSON.parse(bytes.toString()), formatVersion: 2 }),
    );
    await expect(loadModel(future)).rejects.toThrow(/manifest\.json: .* wrong at "formatVersion"/);
    await expect(loadModel(await copyWith('manifest.json', () => '{'))).rejects.toThrow(/is not JSON/);
  });

  it('says what a model folder holds when a file is missing', async () => {
    await expect(loadModel('no-such-folder')).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringContaining('holds manifest.json and model.onnx'),
    });
  });
});
