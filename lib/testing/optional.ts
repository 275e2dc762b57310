import { existsSync } from 'node:fs';
import path from 'node:path';

/** Whether a test's outside requirement is met. Where it is not, a laptop gets a notice and CI fails. */
export function available(what: string, present: boolean): boolean {
  if (present) return true;
  if (process.env.DELTAREAD_REQUIRE_ALL) throw new Error(`${what} is required here, and is absent.`);
  console.warn(`Notice: skipping tests that need ${what}.`);
  return false;
}

/** Public CT that is too large to commit. Tests run from the project's root. */
export function realData(...parts: string[]): string {
  return path.resolve(process.env.DELTAREAD_TEST_DATA ?? '../shared/data', ...parts);
}

export const hasRealData = (): boolean => available(`real CT data in ${realData()}`, existsSync(realData()));
