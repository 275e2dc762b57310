import type { OpenDesk } from '@/lib/server/results/analyst';
import { Desk } from '@/lib/server/results/desk';

/** The dashboard's work on the test's own thread, since tests run without a build. */
export const deskHere: OpenDesk = () => ({
  desk: new Desk(),
  ended: new Promise(() => {}),
  close: async () => {},
});
