import path from 'node:path';
import { MessageChannel, Worker } from 'node:worker_threads';
import { wrap, type Endpoint } from 'comlink';
import { packageRoot } from '../package-root';
import type { DeskCalls, OpenDesk } from './analyst';

/** Unlike a task's thread, this one lasts: it keeps the reads that it has parsed for the next request. */
export const deskInThread: OpenDesk = () => {
  const { port1: near, port2: far } = new MessageChannel();
  const thread = new Worker(path.join(packageRoot, 'dist', 'desk-thread.js'), {
    workerData: far,
    transferList: [far],
  });
  return {
    // Node's ports are event targets, as Comlink wants, though their types do not say so.
    desk: wrap(near as unknown as Endpoint) as unknown as DeskCalls,
    ended: new Promise((_, reject) => {
      thread.on('error', reject);
      thread.on('exit', (code) => reject(new Error(`The dashboard's thread ended, with code ${code}.`)));
    }),
    async close() {
      near.close();
      await thread.terminate();
    },
  };
};
