import { expose } from 'comlink';
import type { Backend, DeltaMedRun, DeltaMedWorker } from '@/lib/contracts/deltamed';
import { compareScans } from '@/lib/domain/deltamed/compare';
import { downloadModel, openBrowserNetwork, realGpu } from './deltamed-browser';
import { modelOf } from './deltamed-session';

const worker: DeltaMedWorker = {
  async run(input, onProgress) {
    const startedMs = performance.now();
    onProgress({ stage: 'Loading the model', fraction: 0 });
    const { manifest, weights } = await downloadModel();

    const runOn = async (backend: Backend): Promise<DeltaMedRun> => {
      const { network, threads } = await openBrowserNetwork(weights, backend);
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
