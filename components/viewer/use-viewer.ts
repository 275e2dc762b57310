import { useEffect, useState, useSyncExternalStore } from 'react';
import { recall, remember } from '@/lib/client/local-storage';
import type { CaseImages } from '@/lib/contracts/case-images';
import { savedViewSchema } from '@/lib/contracts/saved-view';
import type { Registration } from '@/lib/domain/registration/registration';
import type { Layout, Preferences } from '@/lib/domain/viewing/display';
import type { Controls } from '@/lib/viewer/controls';
import { Viewer } from '@/lib/viewer/viewer';
import { usePreferences } from './use-preferences';

/** Storage is slow, and is kept out of the way of scrolling. */
const SAVE_VIEW_MS = 200;

function viewerFor(
  images: CaseImages,
  preferences: Preferences,
  keep: (preferences: Preferences) => Promise<void>,
  layout: Layout | undefined,
): Viewer {
  const key = `view.${images.scans.baseline?.framesUrl}${images.scans.followup?.framesUrl}`;
  let timer = 0;
  const save = (): void => {
    clearTimeout(timer);
    window.removeEventListener('pagehide', save);
    const { savedView } = viewer;
    if (savedView) remember(key, savedView);
  };
  const viewer: Viewer = new Viewer({
    images,
    preferences,
    layout,
    saved: recall(key, savedViewSchema),
    onMove() {
      clearTimeout(timer);
      timer = window.setTimeout(save, SAVE_VIEW_MS);
      // A reload can come before the pause has ended.
      window.addEventListener('pagehide', save);
    },
    onPreferences: (changed) =>
      void keep(changed).catch((error: Error) =>
        viewer.say(`The preference was not saved. ${error.message}`),
      ),
  });
  return viewer;
}

/** Opens the case as the reader left it. Null for a case without a scan. */
export function useViewer(
  images: CaseImages,
  registration: Registration | null,
  layout?: Layout,
): Viewer | null {
  const [preferences, keep] = usePreferences();
  const [viewer] = useState(() =>
    images.scans.baseline || images.scans.followup ? viewerFor(images, preferences, keep, layout) : null,
  );
  useEffect(() => viewer?.open(), [viewer]);
  useEffect(() => viewer?.setRegistration(registration), [viewer, registration]);
  useEffect(() => viewer?.adoptPreferences(preferences), [viewer, preferences]);
  return viewer;
}

export const useControls = ({ controls }: Viewer): Controls =>
  useSyncExternalStore(controls.subscribe, controls.get);

const never = (): (() => void) => () => {};

/** True once the first picture is on screen, and for a case without one. Lesser work waits for it. */
export const useIsShowing = (viewer: Viewer | null): boolean =>
  useSyncExternalStore(viewer?.controls.subscribe ?? never, () => viewer?.controls.get().isShowing ?? true);
