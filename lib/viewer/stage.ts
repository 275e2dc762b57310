import type { Timepoint } from '@/lib/domain/imaging/volume';
import { fittingMmPerPx } from '@/lib/domain/viewing/camera';
import type { PanePlace } from '@/lib/domain/viewing/display';
import { sheetOf, type Plane } from '@/lib/domain/viewing/plane';
import { listenToGestures } from './gestures';
import { drawOverlay } from './overlay/draw-overlay';
import { Pane, type PaneOrder } from './pane';
import { paneGestures } from './pane-gestures';
import { sidesOf } from './shown-scans';
import type { Surface } from './surface';
import type { Viewer } from './viewer';

/** Each date shows this long. Slow enough for a reader who is sensitive to flashing. */
const FLICKER_MS = 500;

let LoadedSurface: typeof Surface | undefined;

/** Cornerstone is the bulk of the page's code. It loads beside the first slices, and once. */
export async function loadSurface(): Promise<void> {
  LoadedSurface = (await import('./surface')).Surface;
}

/** The panes on screen. However many changes come within a frame, they are drawn once, and together. */
export class Stage {
  private readonly panes = new Map<string, Pane>();
  private readonly mounted = new Map<Pane, { element: HTMLDivElement; overlay: HTMLCanvasElement }>();
  private frame = 0;
  private flicker: { timer: number; shows: Timepoint } | null = null;

  constructor(
    private readonly viewer: Viewer,
    private readonly onDrawn: (isSettled: boolean) => void,
  ) {}

  paneAt(place: PanePlace): Pane {
    const key = `${place.side} ${place.plane}`;
    const pane = this.panes.get(key) ?? new Pane(place, this.viewer.redraw);
    this.panes.set(key, pane);
    return pane;
  }

  /** Gives the function that takes the pane off the screen again. */
  mount(pane: Pane, element: HTMLDivElement, overlay: HTMLCanvasElement): () => void {
    const listening = new AbortController();
    const { signal } = listening;
    listenToGestures(element, paneGestures(this.viewer, pane), signal);
    // A crash of the graphics process empties every canvas. The event does not bubble.
    for (const target of [element, overlay])
      target.addEventListener('contextrestored', pane.retry, { capture: true, signal });
    const resizing = new ResizeObserver(([{ contentRect }]) => {
      pane.sizePx = [contentRect.width, contentRect.height];
      this.draw();
    });
    resizing.observe(element);
    this.mounted.set(pane, { element, overlay });
    return () => {
      listening.abort();
      resizing.disconnect();
      this.mounted.delete(pane);
      pane.release();
      pane.sizePx = [0, 0];
    };
  }

  schedule(): void {
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  stop(): void {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.setFlicker(false);
  }

  private draw(): void {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    if (!this.viewer.isOpen) return;
    this.setFlicker(this.viewer.comparison === 'flicker');
    for (const [pane, { element, overlay }] of this.mounted) {
      pane.surface ??= LoadedSurface ? new LoadedSurface(element) : null;
      pane.show(this.orderFor(pane));
      drawOverlay(overlay, this.viewer, pane);
    }
    this.onDrawn([...this.mounted.keys()].every((pane) => pane.status.get().state !== 'loading'));
  }

  private orderFor({ place, sizePx }: Pane): PaneOrder {
    const { viewer } = this;
    const space = viewer.spaceAt(place.side);
    const { cursorMm, centreMm, zoom, window } = viewer.view.sides[space];
    const { projection } = viewer.display;
    const compared = space === place.side ? null : this.compared();
    return {
      ...{ space, cursorMm, centreMm, window, compared },
      frames: viewer.framesOf(space),
      plane: place.plane,
      mmPerPx: this.fitting(place.plane, sizePx) / zoom,
      slab:
        projection && !compared
          ? { projection, thicknessMm: viewer.controls.get().preferences.slabMm }
          : null,
    };
  }

  private compared(): PaneOrder['compared'] {
    const { viewer } = this;
    const { comparison } = viewer;
    const frames = viewer.framesOf('baseline');
    return (
      comparison && {
        mode: comparison === 'flicker' ? (this.flicker?.shows ?? 'baseline') : comparison,
        baseline: frames.whole,
        toBaselineMm: (pointMm) => viewer.match('followup', pointMm),
        key: [frames.scan.framesUrl, frames.loadedFraction, viewer.view.nudgeMm].join(),
      }
    );
  }

  /** The same for both sides, so that equal sizes look equal. */
  private fitting(plane: Plane, sizePx: Pane['sizePx']): number {
    const { pair, scans } = this.viewer;
    return Math.max(
      ...sidesOf(scans).map((side) => fittingMmPerPx(sheetOf(pair.grids[side], plane, 0), sizePx)),
    );
  }

  private setFlicker(isOn: boolean): void {
    if (isOn === (this.flicker !== null)) return;
    clearInterval(this.flicker?.timer);
    const flip = (): void => {
      if (this.flicker) this.flicker.shows = this.flicker.shows === 'baseline' ? 'followup' : 'baseline';
      this.schedule();
    };
    this.flicker = isOn ? { timer: window.setInterval(flip, FLICKER_MS), shows: 'baseline' } : null;
  }
}
