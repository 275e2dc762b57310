import { useCallback, useEffect, useRef, useState, useSyncExternalStore, type RefCallback } from 'react';
import type { CaseImages } from './case-images';
import { recall, remember } from '@/lib/client/local-storage';
import { savedViewSchema } from '@/lib/contracts/saved-view';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import type { Registration } from '@/lib/domain/registration/registration';
import type { PairViewer, ViewerState } from '@/lib/viewer/pair-viewer';

export interface ViewerHandle {
  viewer: PairViewer | null;
  error: Error | null;
  /** For the element that holds both panes. */
  attach: RefCallback<HTMLElement>;
}

function surfaceIn(
  root: HTMLElement,
  timepoint: Timepoint,
): { element: HTMLDivElement; overlay: HTMLCanvasElement } {
  const element = root.querySelector<HTMLDivElement>(`[data-viewport=${timepoint}]`);
  const overlay = root.querySelector<HTMLCanvasElement>(`[data-overlay=${timepoint}]`);
  if (!element || !overlay) throw new Error(`The ${timepoint} pane is missing.`);
  return { element, overlay };
}

/** Loads Cornerstone on demand, and opens the pair as the reader left it. */
export function useViewer(assignment: CaseImages, registration: Registration | null): ViewerHandle {
  const [viewer, setViewer] = useState<PairViewer | null>(null);
  const [error, setError] = useState<Error | null>(null);
  const opened = useRef(assignment);

  const attach = useCallback((root: HTMLElement) => {
    const { baseline, followup } = opened.current.scans;
    if (!baseline || !followup) return;
    const key = `view.${baseline.framesUrl}${followup.framesUrl}`;
    let created: PairViewer | undefined;
    let isAttached = true;
    import('@/lib/viewer/pair-viewer')
      .then(({ PairViewer }) => {
        if (!isAttached) return;
        created = new PairViewer({
          scans: { baseline, followup },
          surfaces: { baseline: surfaceIn(root, 'baseline'), followup: surfaceIn(root, 'followup') },
          saved: recall(key, savedViewSchema),
          onSave: (saved) => remember(key, saved),
        });
        setViewer(created);
      })
      .catch((cause: Error) =>
        setError(new Error(`The viewer could not start: ${cause.message} Reload the page.`)),
      );
    return () => {
      isAttached = false;
      created?.close();
    };
  }, []);

  useEffect(() => viewer?.setRegistration(registration), [viewer, registration]);
  return { viewer, error, attach };
}

const never = (): (() => void) => () => {};

/** Kept apart from useViewer, so that scrolling draws the panes again and not the forms. */
export function useViewerState(viewer: PairViewer | null): ViewerState | null {
  return useSyncExternalStore(viewer?.subscribe ?? never, () => viewer?.getState() ?? null);
}
