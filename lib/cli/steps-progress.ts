import type { Report } from '@/lib/server/recovery/progress';
import { printProgress } from './output';

const EVERY_MS = 5000;

/** Silent about a step that is soon over, so that a nightly job's mail is short. */
export const reportSteps: Report = (step) => {
  let printedAtMs = performance.now();
  return (done, total) => {
    if (performance.now() - printedAtMs < EVERY_MS) return;
    printedAtMs = performance.now();
    printProgress(`${step}: ${done} of ${total}`);
  };
};
