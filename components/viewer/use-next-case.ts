import { useEffect } from 'react';
import { useApi } from '@/lib/client/api';
import { useRegistration } from '@/lib/client/use-registration';
import { caseImagesApi } from '@/lib/contracts/case-images';
import { fetchAhead } from '@/lib/viewer/loading/fetch-ahead';

/** The next page takes the scans over only once it has its assignment, which is after this one has gone. */
const HANDOVER_MS = 20_000;

let leftBehind: { release(): void; timer: ReturnType<typeof setTimeout> } | null = null;

function releaseLeftBehind(): void {
  if (!leftBehind) return;
  clearTimeout(leftBehind.timer);
  leftBehind.release();
  leftBehind = null;
}

/** Fetches and decodes the next case once this one is on show. That neither opens nor claims its read. */
export function useNextCase(assignmentId: string | null, isShowing: boolean): void {
  const { data } = useApi(
    caseImagesApi.ofAssignment,
    { assignmentId: assignmentId ?? '' },
    { enabled: assignmentId !== null && isShowing, gcTime: 0 },
  );
  useRegistration(data ?? { registration: null });
  useEffect(() => {
    if (!isShowing) return;
    const release = data && fetchAhead(data);
    releaseLeftBehind();
    if (!release) return;
    return () => {
      releaseLeftBehind();
      leftBehind = { release, timer: setTimeout(releaseLeftBehind, HANDOVER_MS) };
    };
  }, [data, isShowing]);
}
