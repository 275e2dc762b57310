import { z } from 'zod';
import { accountsApi } from '@/lib/contracts/accounts';
import { call } from './api';
import { forgetAllButWork } from './drafts';
import { forget, recall, remember } from './local-storage';
import { oweSignOut } from './owed-sign-out';

const CACHE_IN_USE = 'cache-in-use';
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

/** The server's reply empties the browser's cache. A full load then leaves nothing in the page's memory. */
export async function signOutAndClear(onSignedOut: () => void): Promise<void> {
  const isOwed = await call(accountsApi.signOut, {}).then(
    () => false,
    (error: unknown) => {
      if (!oweSignOut()) throw error;
      return true;
    },
  );
  onSignedOut();
  forgetAllButWork();
  if (isOwed) oweSignOut();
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
