import { add, scale } from '@/lib/domain/imaging/vector';
import { COMPARISONS } from '@/lib/domain/viewing/comparison';
import {
  isMeasuring,
  LAYOUTS,
  panesOf,
  SLAB_RANGE_MM,
  type Layout,
  type PaintingTool,
  type Tool,
} from '@/lib/domain/viewing/display';
import { otherThan } from '@/lib/domain/viewing/link';
import { PLANES, sheetOf } from '@/lib/domain/viewing/plane';
import { PROJECTIONS } from '@/lib/domain/viewing/section';
import { nudge, toggleLink } from '@/lib/domain/viewing/view';
import { WINDOW_PRESETS } from '@/lib/domain/viewing/windows';
import { sidesOf } from '@/lib/viewer/shown-scans';
import type { Viewer } from '@/lib/viewer/viewer';
import type { KeyActions } from './use-keys';

const ZOOM_STEP = 1.25;
/** At the zoom that fits. */
const PAN_STEP_MM = 30;

export const TOOL_KEYS: Record<Exclude<Tool, PaintingTool>, string> = {
  window: 'w',
  pan: 'p',
  zoom: 'z',
  crosshair: 'q',
  length: 'm',
  axes: 'x',
  ellipse: 'o',
  volume: 'v',
  point: 'k',
};

export const after = <Value>(values: readonly Value[], value: Value, step = 1): Value =>
  values[(values.indexOf(value) + step + values.length) % values.length];

export function swapSides(viewer: Viewer): void {
  const { display, preferences, scans } = viewer.controls.get();
  if (sidesOf(scans).length < 2) return;
  if (display.layout === 'single' || display.enlarged) viewer.setDisplay({ side: otherThan(display.side) });
  else viewer.setPreferences({ baselineSide: preferences.baselineSide === 'left' ? 'right' : 'left' });
}

/** Among three planes, the active one is wherever the pointer last was, which says nothing of what is wanted next. */
export function chooseLayout(viewer: Viewer, layout: Layout): void {
  viewer.setDisplay({ layout, ...(viewer.display.layout === 'planes' && { plane: 'axial' }) });
}

export function toggleLinkOf(viewer: Viewer): void {
  if (sidesOf(viewer.scans).length === 2) viewer.setView(toggleLink(viewer.view, viewer.pair));
}

function toNextPane(viewer: Viewer, step: number): void {
  const { display, preferences, scans } = viewer.controls.get();
  const layout = display.layout === 'single' ? 'pair' : display.layout;
  const places = panesOf({ ...display, layout, enlarged: false }, sidesOf(scans), preferences.baselineSide);
  const active =
    places.find(({ side, plane }) => side === display.side && plane === display.plane) ?? places[0];
  viewer.activate(after(places, active, step));
}

function movingKeys(viewer: Viewer): KeyActions {
  const zoomBy = (factor: number) => () => viewer.zoomTo(viewer.view.sides[viewer.spaceAt()].zoom * factor);
  const pan = (right: number, down: number) => () => {
    const [space, { plane }] = [viewer.spaceAt(), viewer.display];
    const sheet = sheetOf(viewer.pair.grids[space], plane, 0);
    const direction = add(scale(sheet.right, right), scale(sheet.down, down));
    viewer.pan(space, plane, scale(direction, PAN_STEP_MM / viewer.view.sides[space].zoom));
  };
  const nudgeBy = (slices: number) => () => {
    const { side, plane } = viewer.display;
    if (sidesOf(viewer.scans).length === 2)
      viewer.setView(nudge(viewer.view, viewer.pair, side, plane, slices));
  };
  return {
    ArrowUp: ({ shiftKey }) => viewer.scroll(shiftKey ? -10 : -1),
    ArrowDown: ({ shiftKey }) => viewer.scroll(shiftKey ? 10 : 1),
    PageUp: () => viewer.scroll(-10),
    PageDown: () => viewer.scroll(10),
    Home: () => viewer.scroll(-Infinity),
    End: () => viewer.scroll(Infinity),
    ArrowLeft: () => toNextPane(viewer, -1),
    ArrowRight: () => toNextPane(viewer, 1),
    'Alt+ArrowUp': nudgeBy(-1),
    'Alt+ArrowDown': nudgeBy(1),
    'Mod+ArrowLeft': pan(-1, 0),
    'Mod+ArrowRight': pan(1, 0),
    'Mod+ArrowUp': pan(0, -1),
    'Mod+ArrowDown': pan(0, 1),
    '+': zoomBy(ZOOM_STEP),
    '=': zoomBy(ZOOM_STEP),
    '-': zoomBy(1 / ZOOM_STEP),
    ' ': () => viewer.reset(),
    l: () => toggleLinkOf(viewer),
  };
}

export function viewerKeys(viewer: Viewer): KeyActions {
  const controls = viewer.controls.get;
  const choose = (tool: Tool) => () =>
    (controls().canMeasure || !isMeasuring(tool)) && viewer.setDisplay({ tool });
  return {
    ...movingKeys(viewer),
    ...Object.fromEntries(WINDOW_PRESETS.map((preset, place) => [place + 1, () => viewer.setWindow(preset)])),
    ...Object.fromEntries(Object.entries(TOOL_KEYS).map(([tool, key]) => [key, choose(tool as Tool)])),
    c: ({ shiftKey }) => viewer.setDisplay({ plane: after(PLANES, viewer.display.plane, shiftKey ? -1 : 1) }),
    g: ({ shiftKey }) => chooseLayout(viewer, after(LAYOUTS, viewer.display.layout, shiftKey ? -1 : 1)),
    b: () => viewer.setDisplay({ enlarged: !viewer.display.enlarged }),
    s: () => swapSides(viewer),
    h: () => viewer.setDisplay({ overlays: !viewer.display.overlays }),
    i({ shiftKey }) {
      const { projection } = viewer.display;
      viewer.setDisplay({
        projection: shiftKey ? after([null, ...PROJECTIONS], projection) : projection ? null : 'mip',
      });
    },
    t({ shiftKey }) {
      const slabMm = controls().preferences.slabMm + (shiftKey ? -2 : 2);
      if (viewer.display.projection)
        viewer.setPreferences({ slabMm: Math.min(SLAB_RANGE_MM[1], Math.max(SLAB_RANGE_MM[0], slabMm)) });
    },
    d({ shiftKey }) {
      if (!controls().canCompare)
        return viewer.say('Fusion, subtraction and flicker need two registered scans.');
      viewer.setDisplay({
        comparison: after([null, ...COMPARISONS], viewer.display.comparison, shiftKey ? -1 : 1),
      });
    },
  };
}
