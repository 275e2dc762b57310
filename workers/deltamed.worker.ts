import { expose } from 'comlink';
import type { Backend, DeltaMedRun, DeltaMedWorker, ModelManifest } from '@/lib/contracts/deltamed';
import { compareScans } from '@/lib/domain/deltamed/compare';
import { downloadModel, openBrowserNetwork, realGpu } from './deltamed-browser';
import { modelOf } from './deltamed-session';

type Opened = Awaited<ReturnType<typeof openBrowserNetwork>>;

let downloading: ReturnType<typeof downloadModel> | undefined;
const opening: Partial<Record<Backend, Promise<Opened>>> = {};

async function modelOn(backend: Backend): Promise<Opened & { manifest: ModelManifest }> {
  const { manifest, weights } = await (downloading ??= downloadModel());
  return { manifest, ...(await (opening[backend] ??= openBrowserNetwork(weights, backend))) };
}

const worker: DeltaMedWorker = {
  async prepare() {
    // The run meets the same failure, and reports it.
    await modelOn((await realGpu()) ? 'webgpu' : 'wasm').catch(() => {});
  },
  async run(input, onProgress) {
    const startedMs = performance.now();
    onProgress({ stage: 'Loading the model', fraction: 0 });

    const runOn = async (backend: Backend): Promise<DeltaMedRun> => {
      const { manifest, network, threads } = await modelOn(backend);
      const result = await compareScans(modelOf(manifest, network), input, onProgress);
      const elapsedMs = performance.now() - startedMs;
      return { ...result, backend, threads, weightsSha256: manifest.sha256, elapsedMs };
    };

    if (await realGpu()) {
      try {
        return await runOn('webgpu');
      } catch (error) {
        console.warn('DeltaMed failed on WebGPU, and starts again on WASM.', error);
      }
    }
    return runOn('wasm');
  },
  write: async (...call) => (await import('./paper-run')).writeWithPackage(...call),
};

expose(worker);
