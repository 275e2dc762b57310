import type { Backend } from '@/lib/contracts/deltamed';
import { parityAnswer } from '@/lib/testing/deltamed-parity';
import { downloadModel, openBrowserNetwork } from '@/workers/deltamed-browser';

export interface ParityReply {
  answer: number[];
  /** Compute shaders that ran: proof of where the graph ran. */
  dispatches: number;
}

let dispatches = 0;
const { prototype } = Reflect.get(globalThis, 'GPUComputePassEncoder');
const dispatch = prototype.dispatchWorkgroups;
prototype.dispatchWorkgroups = function (...counts: [number, number?, number?]) {
  dispatches++;
  dispatch.apply(this, counts);
};

async function answerOn(backend: Backend): Promise<ParityReply> {
  const { manifest, weights } = await downloadModel();
  const { network } = await openBrowserNetwork(weights, backend);
  return { answer: await parityAnswer(network, manifest.preprocessing.windowHu), dispatches };
}

addEventListener('message', ({ data }: MessageEvent<Backend>) => {
  answerOn(data).then(postMessage, reportError);
});
