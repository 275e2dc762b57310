import { useQueryClient } from '@tanstack/react-query';
import { createContext, useContext, useEffect, useMemo, useSyncExternalStore } from 'react';
import { ApiError, isApiError } from '@/lib/contracts/api-error';
import { accountsApi } from '@/lib/contracts/accounts';
import { readingApi, type Edit, type SaveResult } from '@/lib/contracts/reading';
import { call } from './api';
import { HeldEdits } from './held-edits';
import { browserStorage } from './local-storage';
import { SaveQueue } from './save-queue';

const SAVE_TIMEOUT_MS = 20_000;

export const SaveQueueContext = createContext<SaveQueue | null>(null);

async function sendAs(userId: string, edit: Edit): Promise<SaveResult> {
  try {
    return await call(readingApi.save, edit, AbortSignal.timeout(SAVE_TIMEOUT_MS));
  } catch (error) {
    // On a shared computer someone else may have signed in meanwhile. The edit waits for its own reader.
    const isUnknown = isApiError(error) && error.code === 'notFound';
    if (isUnknown && (await call(accountsApi.session, {})).user?.id !== userId)
      throw new ApiError('signedOut', '');
    throw error;
  }
}

/** One queue for the whole app, so that saving goes on from page to page. */
export function useNewSaveQueue(userId: string): SaveQueue {
  const queries = useQueryClient();
  const queue = useMemo(
    () =>
      new SaveQueue(
        new HeldEdits(browserStorage(), userId),
        (edit) => sendAs(userId, edit),
        () => void queries.invalidateQueries({ queryKey: [readingApi.assignment.path] }),
      ),
    [userId, queries],
  );
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const catchUp = (): void => void queue.catchUp();
    catchUp();
    window.addEventListener('online', catchUp, { signal });
    window.addEventListener('focus', catchUp, { signal });
    document.addEventListener('visibilitychange', catchUp, { signal });
    window.addEventListener('beforeunload', (event) => queue.status === 'unheld' && event.preventDefault(), {
      signal,
    });
    return () => listening.abort();
  }, [queue]);
  return queue;
}

/** The component draws again whenever the queue changes. */
export function useSaveQueue(): SaveQueue {
  const queue = useContext(SaveQueueContext);
  if (!queue) throw new Error('useSaveQueue needs a signed-in page.');
  useSyncExternalStore(queue.subscribe, () => queue.version);
  return queue;
}
