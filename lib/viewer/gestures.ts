import type { Vec2 } from '@/lib/domain/viewing/plane';

/** A touchpad sends many small steps; a mouse wheel's notch is at least this. */
const WHEEL_PX_PER_SLICE = 40;
/** A hand moves this much while it clicks. */
const CLICK_SLOP_PX = 3;

export interface Drag {
  move(to: Vec2): void;
  /** Not completed if the browser took the pointer away. */
  end?(isCompleted: boolean): void;
}

export interface GestureHandlers {
  /** Positive is the wheel turned down. */
  wheel(notches: number): void;
  point(at: Vec2 | null): void;
  drag(button: number, from: Vec2): Drag | null;
  click(at: Vec2): void;
  doubleClick(): void;
}

export function listenToGestures(element: HTMLElement, handlers: GestureHandlers, signal: AbortSignal): void {
  let wheelPx = 0;
  let press: { pointerId: number; button: number; from: Vec2; drag?: Drag | null } | null = null;
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void => element.addEventListener(type, listener, { signal, passive: false });
  const placeOf = ({ clientX, clientY }: MouseEvent): Vec2 => {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  on('wheel', (event) => {
    event.preventDefault();
    if (press?.drag) return;
    // With Shift, some systems turn the wheel sideways.
    const delta = event.deltaY || (event.shiftKey ? event.deltaX : 0);
    wheelPx += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? delta : delta * WHEEL_PX_PER_SLICE;
    if (Math.abs(wheelPx) < WHEEL_PX_PER_SLICE) return;
    handlers.wheel(Math.sign(wheelPx) * (event.shiftKey ? 10 : 1));
    wheelPx = 0;
  });
  on('pointerdown', (event) => {
    if (press) return;
    element.setPointerCapture(event.pointerId);
    press = { pointerId: event.pointerId, button: event.button, from: placeOf(event) };
    handlers.point(press.from);
  });
  on('pointermove', (event) => {
    const at = placeOf(event);
    handlers.point(at);
    if (press?.pointerId !== event.pointerId) return;
    if (press.drag === undefined && Math.hypot(at[0] - press.from[0], at[1] - press.from[1]) > CLICK_SLOP_PX)
      press.drag = handlers.drag(press.button, press.from);
    press.drag?.move(at);
  });
  const release = (event: PointerEvent): void => {
    if (press?.pointerId !== event.pointerId) return;
    const { button, from, drag } = press;
    const isCompleted = event.type === 'pointerup';
    press = null;
    drag?.end?.(isCompleted);
    if (drag === undefined && button === 0 && isCompleted) handlers.click(from);
  };
  // The middle button would start the browser's auto-scroll.
  on('mousedown', (event) => event.button === 1 && event.preventDefault());
  on('pointerup', release);
  on('lostpointercapture', release);
  on('pointerleave', () => handlers.point(null));
  on('dblclick', handlers.doubleClick);
  on('contextmenu', (event) => event.preventDefault());
}
