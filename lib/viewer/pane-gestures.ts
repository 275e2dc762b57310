import { add, scale, subtract, type Vec3 } from '@/lib/domain/imaging/vector';
import { toPatient } from '@/lib/domain/viewing/camera';
import { isNavigating, isPainting, type Tool } from '@/lib/domain/viewing/display';
import type { Vec2 } from '@/lib/domain/viewing/plane';
import { sourceOfProjected } from '@/lib/domain/viewing/section';
import { toWindow, toZoom } from '@/lib/domain/viewing/view';
import { draggedWindow } from '@/lib/domain/viewing/windows';
import type { Drag, GestureHandlers } from './gestures';
import { measuringDrag } from './measuring-drag';
import type { Drawn, Pane } from './pane';
import type { Viewer } from './viewer';

const PX_TO_DOUBLE_ZOOM = 150;
const BUTTON_TOOLS: Record<number, Tool | undefined> = { 1: 'pan', 2: 'zoom' };

/** On a MIP, the slice that holds what was clicked. */
function spotAt(pane: Pane, { camera, picture }: Drawn, at: Vec2): Vec3 {
  const pointMm = toPatient(camera, at);
  const { slices, layers, projection } = picture;
  return projection ? sourceOfProjected(slices, pane.place.plane, pointMm, layers, projection) : pointMm;
}

function navigatingDrag(viewer: Viewer, pane: Pane, drawn: Drawn, tool: Tool, from: Vec2): Drag | null {
  const { space, camera } = drawn;
  const { window, zoom, centreMm } = viewer.view.sides[space];
  if (tool === 'window' && window)
    return {
      move: ([x, y]) =>
        viewer.setView(toWindow(viewer.view, space, draggedWindow(window, x - from[0], y - from[1]))),
    };
  if (tool === 'crosshair') return { move: (to) => viewer.markSpot(space, toPatient(camera, to)) };
  const panTo = (offsetMm: Vec3): void =>
    viewer.pan(space, pane.place.plane, subtract(add(centreMm, offsetMm), viewer.view.sides[space].centreMm));
  const grabbedMm = toPatient(camera, from);
  if (tool === 'pan') return { move: (to) => panTo(subtract(grabbedMm, toPatient(camera, to))) };
  if (tool !== 'zoom') return null;
  const offCentreMm = subtract(grabbedMm, toPatient(camera, [camera.sizePx[0] / 2, camera.sizePx[1] / 2]));
  return {
    move([, y]) {
      viewer.setView(toZoom(viewer.view, space, zoom * 2 ** ((from[1] - y) / PX_TO_DOUBLE_ZOOM)));
      // What was grabbed stays under the pointer.
      panTo(scale(offCentreMm, 1 - zoom / viewer.view.sides[space].zoom));
    },
  };
}

/** What the mouse does in a pane. */
export function paneGestures(viewer: Viewer, pane: Pane): GestureHandlers {
  const { measuring } = viewer;
  return {
    wheel(notches) {
      viewer.activate(pane.place);
      viewer.scroll(viewer.controls.get().preferences.wheelDown === 'feet' ? notches : -notches);
    },
    point(at) {
      pane.pointAt(at);
      viewer.masks?.point(pane.place.plane, pane.drawn, at);
      if (at) viewer.activate(pane.place);
    },
    drag(button, from) {
      const { drawn } = pane;
      if (!drawn) return null;
      if (button === 0 && isPainting(viewer.display.tool))
        return viewer.masks?.stroke(pane.place.plane, drawn, from) ?? null;
      const measured = button === 0 ? measuringDrag(viewer, pane.place.plane, drawn, from) : null;
      return (
        measured ?? navigatingDrag(viewer, pane, drawn, BUTTON_TOOLS[button] ?? viewer.display.tool, from)
      );
    },
    click(at) {
      const { drawn } = pane;
      if (!drawn) return;
      const { tool } = viewer.display;
      if (isPainting(tool)) return viewer.masks?.stroke(pane.place.plane, drawn, at)?.end?.(true);
      const pointMm = spotAt(pane, drawn, at);
      const hit = measuring.lesionAt(pane.place.plane, drawn, at);
      if (hit) measuring.select(hit.evidence.id);
      if (tool !== hit?.measurement.tool && !drawn.isCompared) {
        if (tool === 'point') return measuring.add(drawn.space, pane.place.plane, { tool, pointMm });
        if (tool === 'volume') return void measuring.addVolume(drawn.space, pane.place.plane, pointMm);
      }
      viewer.markSpot(drawn.space, pointMm);
    },
    doubleClick() {
      if (isNavigating(viewer.display.tool))
        viewer.setDisplay({ ...pane.place, enlarged: !viewer.display.enlarged });
    },
  };
}
