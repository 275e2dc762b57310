import { runDeltaMed } from '@/lib/client/deltamed';
import { translationRegistration } from '@/lib/domain/registration/registration';
import { chestPhantom } from '@/lib/testing/deltamed-phantom';
import { plantLesions } from '@/lib/testing/plant-lesion';

/** Runs the app's own client on a phantom with a new nodule in its right lung. */
async function runOnPhantom(cancelAtStage?: string) {
  const followup = plantLesions(chestPhantom(), [{ centreMm: [-50, 0, 0], diameterMm: 12 }]);
  const input = { baseline: chestPhantom(), followup, registration: translationRegistration([0, 0, 0]) };
  const controller = new AbortController();
  const { events, backend, threads } = await runDeltaMed(input, {
    signal: controller.signal,
    onProgress: ({ stage }) =>
      stage === cancelAtStage && controller.abort(new Error('Cancelled by the reader.')),
  });
  return { events, backend, threads };
}

export interface PhantomPage {
  runOnPhantom: typeof runOnPhantom;
}

Object.assign(globalThis, { runOnPhantom });
