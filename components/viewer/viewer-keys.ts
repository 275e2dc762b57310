import { WINDOW_PRESETS } from '@/lib/domain/viewing/windows';
import type { PairViewer } from '@/lib/viewer/pair-viewer';
import type { KeyActions } from './use-keys';

const ZOOM_STEP = 1.25;

export function viewerKeys(viewer: PairViewer | null): KeyActions {
  if (!viewer) return {};
  return {
    ...Object.fromEntries(WINDOW_PRESETS.map((preset, place) => [place + 1, () => viewer.setWindow(preset)])),
    ArrowUp: ({ shiftKey }) => viewer.scroll(shiftKey ? -10 : -1),
    ArrowDown: ({ shiftKey }) => viewer.scroll(shiftKey ? 10 : 1),
    PageUp: () => viewer.scroll(-10),
    PageDown: () => viewer.scroll(10),
    Home: () => viewer.scroll(-Infinity),
    End: () => viewer.scroll(Infinity),
    '+': () => viewer.zoomBy(ZOOM_STEP),
    '=': () => viewer.zoomBy(ZOOM_STEP),
    '-': () => viewer.zoomBy(1 / ZOOM_STEP),
    ' ': () => viewer.reset(),
    w: () => viewer.setTool('window'),
    p: () => viewer.setTool('pan'),
    z: () => viewer.setTool('zoom'),
    m: () => viewer.setTool('length'),
    l: () => viewer.toggleLink(),
    h: () => viewer.toggleHeat(),
    Delete: () => viewer.deleteLength(),
    Backspace: () => viewer.deleteLength(),
  };
}
