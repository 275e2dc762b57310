import {
  COMPACT_MODEL_PATH,
  MANIFEST_FILE,
  modelManifestSchema,
  parseManifest,
  WEIGHTS_FILE,
  type Backend,
} from '@/lib/contracts/deltamed';
import type { Network } from '@/lib/domain/deltamed/network';
import { checkWeights, openNetwork, type ModelFiles, type Runtime } from './deltamed-session';

const RUNTIME_PATH = '/ort/';
/** More threads gain little on tiles of this size, and would starve the viewer. */
const MOST_THREADS = 8;

interface Adapter {
  info?: { isFallbackAdapter?: boolean };
  isFallbackAdapter?: boolean;
  limits: { maxBufferSize: number; maxStorageBufferBindingSize: number };
}

/** A software adapter does not count: it is far slower than WASM. */
export async function realGpu(): Promise<Adapter | null> {
  const { gpu } = navigator as { gpu?: { requestAdapter(): Promise<Adapter | null> } };
  const adapter = await gpu?.requestAdapter().catch(() => null);
  return adapter && !(adapter.info?.isFallbackAdapter ?? adapter.isFallbackAdapter) ? adapter : null;
}

async function download(url: string): Promise<Response> {
  // Revalidated, so that a new manifest never meets old weights from the cache.
  const response = await fetch(url, { cache: 'no-cache' }).catch(() => null);
  if (response?.ok) return response;
  const cause = response ? `the server answered ${response.status}` : 'the server could not be reached';
  throw new Error(`The model could not be downloaded from ${url}: ${cause}.`);
}

export async function downloadModel(): Promise<ModelFiles> {
  const manifestUrl = `${COMPACT_MODEL_PATH}/${MANIFEST_FILE}`;
  const weightsUrl = `${COMPACT_MODEL_PATH}/${WEIGHTS_FILE}`;
  const [manifest, weights] = await Promise.all([download(manifestUrl), download(weightsUrl)]);
  const files = {
    manifest: parseManifest(modelManifestSchema, await manifest.text(), manifestUrl),
    weights: new Uint8Array(await weights.arrayBuffer()),
  };
  await checkWeights(files, weightsUrl);
  return files;
}

/** Each back end has its own build: the WebGPU build is half as fast on the CPU. */
export async function loadRuntime(backend: Backend): Promise<{ runtime: Runtime; threads: number }> {
  const runtime = await (backend === 'webgpu'
    ? import('onnxruntime-web/webgpu')
    : import('onnxruntime-web/wasm'));
  const threaded = backend === 'wasm' && crossOriginIsolated;
  const threads = threaded ? Math.min(navigator.hardwareConcurrency || 1, MOST_THREADS) : 1;
  runtime.env.wasm.wasmPaths = new URL(RUNTIME_PATH, location.origin).href;
  runtime.env.wasm.numThreads = threads;
  return { runtime, threads };
}

export async function openBrowserNetwork(
  weights: Uint8Array,
  backend: Backend,
): Promise<{ network: Network; threads: number }> {
  const { runtime, threads } = await loadRuntime(backend);
  return { network: await openNetwork(runtime, weights, backend), threads };
}
