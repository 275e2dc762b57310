import { parentPort, workerData } from 'node:worker_threads';
import type { Progress } from '@/lib/contracts/imports';
import { isInputError } from '@/lib/domain/input-error';
import { runHere, type TaskName } from './tasks';

export type TaskMessage = { progress: Progress } | { result: unknown } | { inputError: string };

const { name, input } = workerData as { name: TaskName; input: never };
const send = (message: TaskMessage): void => parentPort?.postMessage(message);

try {
  const signal = new AbortController().signal;
  send({ result: await runHere(name, input, { signal, onProgress: (progress) => send({ progress }) }) });
} catch (error) {
  if (!isInputError(error)) throw error;
  send({ inputError: error.message });
}
