import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import {
  MANIFEST_FILE,
  modelManifestSchema,
  parseManifest,
  WEIGHTS_FILE,
  type ModelManifest,
} from '@/lib/contracts/deltamed';
import type { Model } from '@/lib/domain/deltamed/network';
import { InputError } from '@/lib/domain/input-error';
import { checkWeights, modelOf, openNetwork } from './deltamed-session';

const MOST_THREADS = 8;

function readModelFile(file: string): Promise<Buffer<ArrayBuffer>> {
  return readFile(file).catch(() => {
    throw new InputError(
      `${file}: cannot be read. A model folder holds ${MANIFEST_FILE} and ${WEIGHTS_FILE}.`,
    );
  });
}

/** The browser's graph on the browser's WASM runtime, in Node. */
export async function loadModel(folder: string): Promise<Model & { manifest: ModelManifest }> {
  const manifestFile = path.join(folder, MANIFEST_FILE);
  const weightsFile = path.join(folder, WEIGHTS_FILE);
  const manifest = parseManifest(
    modelManifestSchema,
    (await readModelFile(manifestFile)).toString(),
    manifestFile,
  );
  const weights = await readModelFile(weightsFile);
  await checkWeights({ manifest, weights }, weightsFile);

  // Imported here, so that other commands do not pay for it.
  const runtime = await import('onnxruntime-web');
  runtime.env.wasm.numThreads = Math.min(availableParallelism(), MOST_THREADS);
  const network = await openNetwork(runtime, weights, 'wasm').catch((error: unknown) => {
    throw new InputError(`${weightsFile}: ONNX Runtime cannot load it (${String(error)}).`);
  });
  return { ...modelOf(manifest, network), manifest };
}
