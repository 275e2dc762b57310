import { parentPort, workerData } from 'node:worker_threads';
import type { ApiError } from '@/lib/contracts/api-error';
import type { Progress } from '@/lib/contracts/imports';
import { isInputError } from '@/lib/domain/input-error';
import { outageOf } from '../outage';
import { runHere, type TaskName } from './tasks';

export type TaskMessage =
  | { progress: Progress }
  | { result: unknown }
  | { inputError: string }
  | { outage: Pick<ApiError, 'code' | 'message'> };

const { name, input } = workerData as { name: TaskName; input: never };
const send = (message: TaskMessage): void => parentPort?.postMessage(message);

try {
  const signal = new AbortController().signal;
  send({ result: await runHere(name, input, { signal, onProgress: (progress) => send({ progress }) }) });
} catch (error) {
  // An error that crosses threads loses what marks it as an outage.
  const outage = outageOf(error);
  if (isInputError(error)) send({ inputError: error.message });
  else if (outage) send({ outage: { code: outage.code, message: outage.message } });
  else throw error;
}
