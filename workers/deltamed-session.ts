import type { InferenceSession, Tensor } from 'onnxruntime-web';
import type { Backend, ModelManifest } from '@/lib/contracts/deltamed';
import type { Model, Network } from '@/lib/domain/deltamed/network';
import { InputError } from '@/lib/domain/input-error';

/** ONNX Runtime comes in one build for each platform and back end. */
export interface Runtime {
  InferenceSession: typeof InferenceSession;
  Tensor: typeof Tensor;
}

export interface ModelFiles {
  manifest: ModelManifest;
  weights: Uint8Array<ArrayBuffer>;
}

/** Taken on trust on plain HTTP, where browsers withhold `crypto.subtle`. */
export async function matchesChecksum(bytes: Uint8Array<ArrayBuffer>, sha256: string): Promise<boolean> {
  if (!globalThis.crypto?.subtle) return true;
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('') === sha256;
}

export async function checkWeights({ manifest, weights }: ModelFiles, source: string): Promise<void> {
  if (await matchesChecksum(weights, manifest.sha256)) return;
  throw new InputError(`${source}: the weights are damaged, or are not those that the manifest names.`);
}

export const modelOf = ({ preprocessing, calibration }: ModelManifest, network: Network): Model => ({
  ...preprocessing,
  calibration,
  network,
});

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
    // Node 20 lacks `transfer`.
    const discard = (): void => void (values.buffer as Partial<ArrayBuffer>).transfer?.(0);
    return { baseline: head(0), followup: head(1), change: head(2), discard };
  };
}
