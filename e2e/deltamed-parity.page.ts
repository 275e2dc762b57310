import { runDeltaMed, writeWithPackage } from '@/lib/client/deltamed';
import type { PackageManifest } from '@/lib/contracts/models';
import { translationRegistration } from '@/lib/domain/registration/registration';
import { chestPhantom } from '@/lib/testing/deltamed-phantom';
import { toyScan, type ToyAnswers } from '@/lib/testing/paper-toy';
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

async function writeOnToys(way: keyof ToyAnswers, manifest: PackageManifest) {
  const scans = { baseline: toyScan(way === 'goes'), followup: toyScan(way === 'comes') };
  const streamed: string[] = [];
  const run = await writeWithPackage({ id: '0'.repeat(64), manifest }, scans, {
    signal: new AbortController().signal,
    onProgress: ({ text }) => text && streamed.push(text),
  });
  return { ...run, streamed };
}

export interface PhantomPage {
  writeOnToys: typeof writeOnToys;
  runOnPhantom: typeof runOnPhantom;
}

Object.assign(globalThis, { runOnPhantom, writeOnToys });
