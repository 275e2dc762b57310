import { useQuery, useQueryClient } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import { call } from '@/lib/client/api';
import { recall, remember } from '@/lib/client/local-storage';
import { preferencesApi, preferencesSchema } from '@/lib/contracts/preferences';
import { DEFAULT_PREFERENCES, type Preferences } from '@/lib/domain/viewing/display';
import { useUser } from '../account/signed-in';

/** A slider sends a change for each step. */
const SETTLE_MS = 300;

/** The server's copy follows the reader between computers. The browser's lets the first image go without waiting for it. */
export function usePreferences(): [Preferences, (preferences: Preferences) => Promise<void>] {
  const { id } = useUser();
  const queries = useQueryClient();
  const storageKey = `preferences.${id}`;
  const [recalled] = useState(() => recall(storageKey, preferencesSchema) ?? DEFAULT_PREFERENCES);
  const queryKey = [preferencesApi.get.path, id];
  const { data } = useQuery({
    queryKey,
    staleTime: 'static',
    async queryFn({ signal }) {
      const preferences = await call(preferencesApi.get, {}, signal);
      remember(storageKey, preferences);
      return preferences;
    },
  });
  const latest = useRef(recalled);

  async function save(preferences: Preferences): Promise<void> {
    latest.current = preferences;
    remember(storageKey, preferences);
    void queries.cancelQueries({ queryKey }, { revert: false });
    queries.setQueryData(queryKey, preferences);
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    if (latest.current === preferences) await call(preferencesApi.set, preferences);
  }
  return [data ?? recalled, save];
}
