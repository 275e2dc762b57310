import { keepPreviousData, useMutation, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { call } from '@/lib/client/api';
import { setupApi, type Forecast } from '@/lib/contracts/setup';
import type { Design } from '@/lib/domain/study/design';
import type { Protocol } from '@/lib/domain/study/protocol';
import type { Setup } from '@/lib/domain/study/templates';

const TYPING_PAUSE_MS = 500;

/** What each part of the editor works on. */
export interface Editing extends Setup {
  setProtocol(change: Partial<Protocol>): void;
  setDesign(change: Partial<Design>): void;
}

export interface DraftState extends Editing {
  forecast: UseQueryResult<Forecast>;
  /** The forecast is of the set-up on screen. */
  isForecastCurrent: boolean;
  isSaved: boolean;
  saveError: Error | null;
  /** Resolves once the server has the draft as it is on screen. */
  save(): Promise<unknown>;
}

/** The draft is saved as it is edited, one request at a time, so that the last edit is the one that stays. */
export function useDraft(studyId: string, stored: Setup): DraftState {
  const [setup, setSetup] = useState(stored);
  const [saved, setSaved] = useState(setup);
  const [settled, setSettled] = useState(setup);
  const { mutate, mutateAsync, error } = useMutation({
    scope: { id: `draft of ${studyId}` },
    mutationFn: (draft: Setup) => call(setupApi.saveDraft, { studyId, draft }),
    onSuccess: (_, draft) => setSaved(draft),
  });
  useEffect(() => {
    const pause = setTimeout(() => setSettled(setup), TYPING_PAUSE_MS);
    return () => clearTimeout(pause);
  }, [setup]);
  const isSaved = saved === setup;
  useEffect(() => {
    const warn = (event: Event): void => event.preventDefault();
    if (!isSaved) window.addEventListener('beforeunload', warn);
    return () => window.removeEventListener('beforeunload', warn);
  }, [isSaved]);
  const forecast = useQuery({
    queryKey: [setupApi.forecast.path, studyId, settled],
    queryFn: ({ signal }) => call(setupApi.forecast, { studyId, setup: settled }, signal),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  function edit(edited: Setup): void {
    setSetup(edited);
    mutate(edited);
  }
  return {
    ...setup,
    setProtocol: (change) => edit({ ...setup, protocol: { ...setup.protocol, ...change } }),
    setDesign: (change) => edit({ ...setup, design: { ...setup.design, ...change } }),
    forecast,
    isForecastCurrent: settled === setup && forecast.isSuccess && !forecast.isPlaceholderData,
    isSaved,
    saveError: isSaved ? null : error,
    save: () => mutateAsync(setup),
  };
}
