import { Enums } from '@cornerstonejs/tools';
import type { Pane } from './pane';

/** A touchpad sends many small steps; a mouse wheel's notch is at least this. */
const WHEEL_PIXELS_PER_SLICE = 40;

export interface GestureHandlers {
  /** Positive is toward the feet. */
  scroll(slices: number): void;
  /** One of Cornerstone's tools has moved the camera or the window. */
  dragged(): void;
  pointed(): void;
}

export function listenToGestures(pane: Pane, handlers: GestureHandlers, signal: AbortSignal): void {
  const { element } = pane;
  let wheelPixels = 0;
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    // With Shift, some systems turn the wheel sideways.
    const delta = event.deltaY || (event.shiftKey ? event.deltaX : 0);
    wheelPixels += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? delta : delta * WHEEL_PIXELS_PER_SLICE;
    if (Math.abs(wheelPixels) < WHEEL_PIXELS_PER_SLICE) return;
    handlers.scroll(Math.sign(wheelPixels) * (event.shiftKey ? 10 : 1));
    wheelPixels = 0;
  };
  const onPoint = (event: PointerEvent): void => {
    const { left, top } = element.getBoundingClientRect();
    pane.pointer = event.type === 'pointerleave' ? null : [event.clientX - left, event.clientY - top];
    handlers.pointed();
  };
  element.addEventListener('wheel', onWheel, { passive: false, signal });
  element.addEventListener('pointermove', onPoint, { signal });
  element.addEventListener('pointerleave', onPoint, { signal });
  element.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  for (const drag of [Enums.Events.MOUSE_DRAG, Enums.Events.TOUCH_DRAG]) {
    // After the tool's own listener has run.
    element.addEventListener(drag, () => queueMicrotask(handlers.dragged), { signal });
  }
}
