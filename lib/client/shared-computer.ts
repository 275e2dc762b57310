import { z } from 'zod';
import { accountsApi, type Session } from '@/lib/contracts/accounts';
import { call } from './api';
import { forgetAllButWork } from './drafts';
import { forget, recall, remember } from './local-storage';

const CACHE_IN_USE = 'cache-in-use';
const SIGN_OUT_OWED = 'sign-out-owed';
const CHANNEL = 'deltaread.signed-out';

export const noteCacheInUse = (): void => void remember(CACHE_IN_USE, true);

/** For a session that ended with no click on "Sign out": by idling, or while the browser was closed. */
export async function clearLeftScans(): Promise<void> {
  if (!recall(CACHE_IN_USE, z.literal(true))) return;
  // Without a server it cannot be done, and the next sign-in page tries again.
  await call(accountsApi.clearCache, {}).then(
    () => forget(CACHE_IN_USE),
    () => {},
  );
}

/** Somebody signed out while the server was away, so their session is still open there. */
export const isSignOutOwed = (): boolean => recall(SIGN_OUT_OWED, z.literal(true)) !== null;

export async function sessionOnceSettled(): Promise<Session> {
  if (isSignOutOwed()) {
    await call(accountsApi.signOut, {});
    forget(SIGN_OUT_OWED);
  }
  return call(accountsApi.session, {});
}

/** The server's reply empties the browser's cache. A full load then leaves nothing in the page's memory. */
export async function signOutAndClear(onSignedOut: () => void): Promise<void> {
  const isOwed = await call(accountsApi.signOut, {}).then(
    () => false,
    (error: unknown) => {
      if (!remember(SIGN_OUT_OWED, true)) throw error;
      return true;
    },
  );
  onSignedOut();
  forgetAllButWork();
  if (isOwed) remember(SIGN_OUT_OWED, true);
  new BroadcastChannel(CHANNEL).postMessage(null);
  window.location.replace('/');
}

/** Calls back when any tab signs out, and when Back brings up a page that the browser had kept as it was. */
export function onPossibleSignOut(listener: () => void): () => void {
  const channel = new BroadcastChannel(CHANNEL);
  const onShow = ({ persisted }: PageTransitionEvent): void => (persisted ? listener() : undefined);
  channel.onmessage = listener;
  window.addEventListener('pageshow', onShow);
  return () => {
    channel.close();
    window.removeEventListener('pageshow', onShow);
  };
}
