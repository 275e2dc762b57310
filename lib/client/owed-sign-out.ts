import { z } from 'zod';
import { forget, recall, remember } from './local-storage';

const KEY = 'sign-out-owed';

/** Somebody signed out while the server was away, so their session is still open there. False if that cannot be kept. */
export const oweSignOut = (): boolean => remember(KEY, true);
export const isSignOutOwed = (): boolean => recall(KEY, z.literal(true)) !== null;

let settling: Promise<void> | undefined;

/** A page's first requests come together, and share one sign-out. */
export function settleSignOut(signOut: () => Promise<unknown>): Promise<void> {
  return (settling ??= signOut()
    .then(() => forget(KEY))
    .finally(() => (settling = undefined)));
}
