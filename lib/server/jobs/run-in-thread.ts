import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { ApiError } from '@/lib/contracts/api-error';
import { InputError } from '@/lib/domain/input-error';
import { packageRoot } from '../package-root';
import type { TaskMessage } from './task-thread';
import type { RunTask } from './tasks';

/** A fresh thread for each task: its memory goes back when it ends, and cancelling needs no cooperation. */
export const runInThread: RunTask = async (name, input, { signal, onProgress }) => {
  signal.throwIfAborted();
  const thread = new Worker(path.join(packageRoot, 'dist', 'task-thread.js'), {
    workerData: { name, input },
  });
  const finished = new AbortController();
  try {
    return await new Promise<never>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason), { signal: finished.signal });
      thread.on('error', reject);
      thread.on('exit', (code) => reject(new Error(`The ${name} task ended early, with code ${code}.`)));
      thread.on('message', (message: TaskMessage) => {
        if ('progress' in message) onProgress?.(message.progress);
        else if ('inputError' in message) reject(new InputError(message.inputError));
        else if ('outage' in message) reject(new ApiError(message.outage.code, message.outage.message));
        else resolve(message.result as never);
      });
    });
  } finally {
    finished.abort();
    await thread.terminate();
  }
};
