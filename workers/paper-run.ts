import type { Backend, DeltaMedWorker } from '@/lib/contracts/deltamed';
import { needsOf, shortfall, type Machine } from '@/lib/domain/deltamed/paper/room';
import { writeReport } from '@/lib/domain/deltamed/paper/write-report';
import { loadRuntime, realGpu } from './deltamed-browser';
import { packageReader } from './paper-files';
import { openPaperModel } from './paper-session';

/** Browsers may report no more than this, however much there is. */
const MOST_REPORTED_GIB = 8;
const LOADING_SHARE = 0.3;

async function thisMachine(): Promise<Machine> {
  const { deviceMemory } = navigator as { deviceMemory?: number };
  const limits = (await realGpu())?.limits;
  return {
    memoryBytes: deviceMemory && deviceMemory < MOST_REPORTED_GIB ? deviceMemory * 2 ** 30 : null,
    gpuBufferBytes: limits ? Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize) : null,
  };
}

/** Checks that the package fits before any of it is fetched. If WebGPU fails, WASM starts again. */
export const writeWithPackage: DeltaMedWorker['write'] = async (model, scans, onProgress) => {
  const startedMs = performance.now();
  const needs = needsOf(model.manifest);
  const machine = await thisMachine();
  const [onGpu, onWasm] = [shortfall(needs, machine, 'webgpu'), shortfall(needs, machine, 'wasm')];
  if (onGpu && onWasm) {
    throw new Error(
      `${model.manifest.name} is too large to run here. ${[...new Set([onGpu, onWasm])].join(' ')}`,
    );
  }

  async function runOn(backend: Backend): ReturnType<DeltaMedWorker['write']> {
    let readBytes = 0;
    const loaded = (bytes: number): void =>
      onProgress({
        stage: 'Loading the model',
        fraction: (LOADING_SHARE * (readBytes += bytes)) / needs.weightBytes,
      });
    loaded(0);
    const { runtime, threads } = await loadRuntime(backend);
    const opened = await openPaperModel(runtime, model.manifest, await packageReader(model, loaded), backend);
    const writing = await writeReport(opened, scans, (progress) =>
      onProgress({ ...progress, fraction: LOADING_SHARE + (1 - LOADING_SHARE) * progress.fraction }),
    );
    return {
      ...writing,
      backend,
      threads,
      weightsSha256: model.id,
      elapsedMs: performance.now() - startedMs,
    };
  }

  if (onGpu) return runOn('wasm');
  return runOn('webgpu').catch((error: unknown) => {
    if (onWasm) throw error;
    console.warn('The model failed on WebGPU, and starts again on WASM.', error);
    return runOn('wasm');
  });
};
