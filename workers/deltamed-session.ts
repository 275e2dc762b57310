import type { InferenceSession, Tensor } from 'onnxruntime-web';
import { modelManifestSchema, type Backend, type ModelManifest } from '@/lib/contracts/deltamed';
import type { Network } from '@/lib/domain/deltamed/network';
import { InputError } from '@/lib/domain/input-error';

/** ONNX Runtime comes in one build for each platform and back end. */
interface Runtime {
  InferenceSession: typeof InferenceSession;
  Tensor: typeof Tensor;
}

export interface ModelFiles {
  manifest: ModelManifest;
  weights: Uint8Array<ArrayBuffer>;
}

export function parseManifest(text: string, source: string): ModelManifest {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new InputError(`${source}: the model's manifest is not JSON.`);
  }
  const parsed = modelManifestSchema.safeParse(json);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new InputError(`${source}: the model's manifest is wrong at "${path.join('.')}": ${message}.`);
}

/** Skipped on plain HTTP, where browsers withhold `crypto.subtle`. */
export async function checkWeights({ manifest, weights }: ModelFiles, source: string): Promise<void> {
  if (!globalThis.crypto?.subtle) return;
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', weights));
  const sha256 = Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
  if (sha256 !== manifest.sha256) {
    throw new InputError(`${source}: the weights are damaged, or are not those that the manifest names.`);
  }
}

export async function openNetwork(runtime: Runtime, weights: Uint8Array, backend: Backend): Promise<Network> {
  const session = await runtime.InferenceSession.create(weights, { executionProviders: [backend] });
  return async ({ baseline, followup }, [nx, ny, nz]) => {
    const tensor = (values: Float32Array) => new runtime.Tensor('float32', values, [1, 1, nz, ny, nx]);
    const { probabilities } = await session.run({ baseline: tensor(baseline), followup: tensor(followup) });
    const values = await probabilities.getData();
    const count = nx * ny * nz;
    if (!(values instanceof Float32Array) || values.length !== 3 * count) {
      throw new Error('The model does not give three probabilities for each voxel.');
    }
    // Unnoticed, a faulty GPU's NaN would read as "no change".
    if (values.includes(NaN)) throw new Error('The model gave values that are not numbers.');
    const head = (index: number) => values.subarray(index * count, (index + 1) * count);
    return { baseline: head(0), followup: head(1), change: head(2) };
  };
}
