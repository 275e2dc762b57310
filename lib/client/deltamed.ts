import { proxy, transfer, wrap } from 'comlink';
import type { DeltaMedInput, DeltaMedRun, DeltaMedWorker } from '@/lib/contracts/deltamed';
import type { DeltaMedProgress } from '@/lib/domain/deltamed/result';

export interface DeltaMedOptions {
  onProgress(progress: DeltaMedProgress): void;
  signal: AbortSignal;
}

/**
 * Runs DeltaMed in a worker of its own, which ends with the run so that its memory is freed.
 * The scans' `hu` buffers are transferred: the caller can no longer read them.
 */
export async function runDeltaMed(input: DeltaMedInput, options: DeltaMedOptions): Promise<DeltaMedRun> {
  const { signal } = options;
  signal.throwIfAborted();
  const worker = new Worker(new URL('../../workers/deltamed.worker.ts', import.meta.url), { type: 'module' });
  const finished = new AbortController();
  try {
    return await new Promise<DeltaMedRun>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason), { signal: finished.signal });
      worker.addEventListener('error', (event) => {
        const cause = event.message || 'its script did not load';
        reject(new Error(`DeltaMed could not run: ${cause}. Check the connection and reload the page.`));
      });
      const buffers = new Set([input.baseline.hu.buffer, input.followup.hu.buffer]);
      const transferable = [...buffers].filter((buffer) => buffer instanceof ArrayBuffer);
      // Progress has its own message port, so it can arrive after the result.
      const onProgress = (progress: DeltaMedProgress) => {
        if (!finished.signal.aborted) options.onProgress(progress);
      };
      wrap<DeltaMedWorker>(worker)
        .run(transfer(input, transferable), proxy(onProgress))
        .then(resolve, reject);
    });
  } finally {
    finished.abort();
    worker.terminate();
  }
}
