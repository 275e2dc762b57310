import { proxy, transfer, wrap, type Remote } from 'comlink';
import type { DeltaMedInput, DeltaMedRun, DeltaMedWorker, PaperRun, Scans } from '@/lib/contracts/deltamed';
import type { InstalledModel } from '@/lib/contracts/models';
import type { WritingProgress } from '@/lib/domain/deltamed/paper/write-report';

export interface DeltaMedOptions {
  onProgress(progress: WritingProgress): void;
  signal: AbortSignal;
}

/** The scans' `hu` buffers are transferred: the caller can no longer read them. */
function handedOver<Input extends Scans>(input: Input): Input {
  const buffers = new Set([input.baseline.hu.buffer, input.followup.hu.buffer]);
  return transfer(
    input,
    [...buffers].filter((buffer) => buffer instanceof ArrayBuffer),
  );
}

/** Each run has a worker of its own, which ends with it so that its memory is freed. */
async function inWorker<Result>(
  options: DeltaMedOptions,
  work: (worker: Remote<DeltaMedWorker>, onProgress: DeltaMedOptions['onProgress']) => Promise<Result>,
): Promise<Result> {
  const { signal } = options;
  signal.throwIfAborted();
  const worker = new Worker(new URL('../../workers/deltamed.worker.ts', import.meta.url), { type: 'module' });
  const finished = new AbortController();
  try {
    return await new Promise<Result>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason), { signal: finished.signal });
      worker.addEventListener('error', (event) => {
        const cause = event.message || 'its script did not load';
        reject(new Error(`DeltaMed could not run: ${cause}. Check the connection and reload the page.`));
      });
      // Progress has its own message port, so it can arrive after the result.
      const onProgress = (progress: WritingProgress): void => {
        if (!finished.signal.aborted) options.onProgress(progress);
      };
      work(wrap<DeltaMedWorker>(worker), proxy(onProgress)).then(resolve, reject);
    });
  } finally {
    finished.abort();
    worker.terminate();
  }
}

/** The model loads while the input is still being gathered. */
export const runDeltaMed = (
  input: DeltaMedInput | Promise<DeltaMedInput>,
  options: DeltaMedOptions,
): Promise<DeltaMedRun> =>
  inWorker(options, async (worker, onProgress) => {
    void worker.prepare();
    return worker.run(handedOver(await input), onProgress);
  });

export const writeWithPackage = (
  model: InstalledModel,
  { baseline, followup }: Scans,
  options: DeltaMedOptions,
): Promise<PaperRun> =>
  inWorker(options, (worker, onProgress) =>
    worker.write(model, handedOver({ baseline, followup }), onProgress),
  );
