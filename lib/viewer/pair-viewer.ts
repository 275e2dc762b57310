import { Enums, eventTarget } from '@cornerstonejs/core';
import { Enums as ToolEnums } from '@cornerstonejs/tools';
import type { ReadScan } from '@/lib/contracts/reading';
import type { SavedView } from '@/lib/contracts/saved-view';
import type { DeltaMedEvent, HeatMap } from '@/lib/domain/deltamed/result';
import { distance } from '@/lib/domain/imaging/vector';
import { TIMEPOINTS, type Timepoint, type Volume } from '@/lib/domain/imaging/volume';
import type { Registration } from '@/lib/domain/registration/registration';
import type { Evidence } from '@/lib/domain/measurement/evidence';
import { placeOf } from '@/lib/domain/measurement/figure-place';
import { onSlice, sliceAt } from '@/lib/domain/viewing/link';
import * as views from '@/lib/domain/viewing/view';
import { WINDOW_PRESETS, windowFor, type Window } from '@/lib/domain/viewing/windows';
import { renderingEngine } from './cornerstone';
import { listenToGestures } from './gestures';
import { drawOverlay, type Marker } from './overlay';
import { Pane, type PaneStatus } from './pane';
import { Tools, type Tool } from './tools';

export type { PaneStatus, Tool };
type Both<Value> = Record<Timepoint, Value>;
const both = <Value>(make: (timepoint: Timepoint) => Value): Both<Value> => ({
  baseline: make('baseline'),
  followup: make('followup'),
});

const ZOOM_RANGE = [0.5, 20];
const clampZoom = (zoom: number): number => Math.min(ZOOM_RANGE[1], Math.max(ZOOM_RANGE[0], zoom));

export interface PairViewerOptions {
  scans: Both<ReadScan>;
  surfaces: Both<{ element: HTMLDivElement; overlay: HTMLCanvasElement }>;
  saved: SavedView | null;
  /** Called after the reader changes the view or a length. */
  onSave(saved: SavedView): void;
}

export interface ViewerState {
  view: views.View;
  panes: Both<PaneStatus>;
  tool: Tool;
  /** Null while there is no heat map. */
  heatVisible: boolean | null;
}

/** Two panes driven by one View. */
export class PairViewer {
  private readonly panes: Both<Pane>;
  private readonly tools: Tools;
  private readonly listeners = new Set<() => void>();
  private readonly closing = new AbortController();
  private pair: views.Pair;
  private view: views.View;
  private tool: Tool = 'window';
  private heat: { maps: Both<HeatMap>; visible: boolean } | null = null;
  private markers: Both<Marker> | null = null;
  private state: ViewerState | null = null;
  /** A view that the reader has chosen is not moved when the registration arrives. */
  private isReadersOwn: boolean;

  constructor(private readonly options: PairViewerOptions) {
    const { scans, surfaces, saved } = options;
    const { signal } = this.closing;
    this.pair = { grids: both((timepoint) => scans[timepoint].grid), registration: null };
    this.view = saved?.view ?? views.initialView(this.pair);
    this.isReadersOwn = saved !== null;
    this.panes = both(
      (timepoint) => new Pane(scans[timepoint], surfaces[timepoint].element, () => this.changed()),
    );
    this.tools = new Tools(this.panes);
    this.tools.choose(this.tool);
    for (const length of saved?.lengths ?? []) this.tools.addLength(length);

    const resizing = new ResizeObserver(() => {
      renderingEngine().resize(false, true);
      this.draw();
    });
    for (const timepoint of TIMEPOINTS) {
      const pane = this.panes[timepoint];
      const handlers = {
        scroll: (slices: number) => this.scroll(slices, timepoint),
        dragged: () => this.adopt(timepoint),
        pointed: () => this.changed(),
      };
      listenToGestures(pane, handlers, signal);
      pane.element.addEventListener(Enums.Events.IMAGE_RENDERED, () => this.drawOverlay(timepoint), {
        signal,
      });
      resizing.observe(pane.element);
    }
    const { ANNOTATION_COMPLETED, ANNOTATION_MODIFIED } = ToolEnums.Events;
    for (const event of [ANNOTATION_COMPLETED, ANNOTATION_MODIFIED]) {
      eventTarget.addEventListener(event, this.save);
      signal.addEventListener('abort', () => eventTarget.removeEventListener(event, this.save));
    }
    signal.addEventListener('abort', () => resizing.disconnect());
    this.draw();
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  readonly getState = (): ViewerState =>
    (this.state ??= {
      view: this.view,
      panes: both((timepoint) => this.panes[timepoint].status()),
      tool: this.tool,
      heatVisible: this.heat?.visible ?? null,
    });

  setRegistration(registration: Registration | null): void {
    this.pair = { ...this.pair, registration };
    if (!this.isReadersOwn) this.view = views.realign(this.view, this.pair);
    this.draw();
  }

  /** Positive is toward the feet. Keys act on the pane under the pointer, else on the one last moved. */
  scroll(
    slices: number,
    pane = TIMEPOINTS.find((timepoint) => this.panes[timepoint].pointer) ?? this.view.lead,
  ): void {
    this.toSlice(pane, this.view.panes[pane].slice - slices);
  }

  toSlice(pane: Timepoint, k: number): void {
    this.set(views.toSlice(this.view, this.pair, pane, k));
  }

  setWindow({ widthHu, levelHu }: Window): void {
    this.set({ ...this.view, window: { widthHu, levelHu } });
  }

  zoomBy(factor: number): void {
    this.set({ ...this.view, zoom: clampZoom(this.view.zoom * factor) });
  }

  toggleLink(): void {
    this.set(views.toggleLink(this.view, this.pair));
  }

  reset(): void {
    this.markers = null;
    this.set(views.reset(this.view, this.pair));
  }

  setTool(tool: Tool): void {
    this.tool = tool;
    this.tools.choose(tool);
    this.changed();
  }

  deleteLength(): void {
    this.tools.deleteLength();
    this.save();
  }

  setHeatMaps(maps: Both<HeatMap> | null): void {
    this.heat = maps && { maps, visible: true };
    this.draw();
  }

  toggleHeat(): void {
    this.heat &&= { ...this.heat, visible: !this.heat.visible };
    this.draw();
  }

  showEvent(event: DeltaMedEvent): void {
    const largestMm = Math.max(event.baseline?.diameterMm ?? 0, event.followup?.diameterMm ?? 0);
    this.markers = both((timepoint) => ({
      pointMm: event.locationMm[timepoint],
      diameterMm: event[timepoint]?.diameterMm ?? largestMm,
      absent: event[timepoint] === null,
    }));
    this.set(views.toSpot(this.view, this.pair, event.locationMm));
  }

  showEvidence(evidence: Evidence): void {
    for (const timepoint of TIMEPOINTS) {
      const measurement = evidence[timepoint];
      if (measurement)
        this.toSlice(timepoint, sliceAt(this.pair.grids[timepoint], placeOf(measurement).pointMm).slice);
    }
  }

  volume(timepoint: Timepoint, signal: AbortSignal, onProgress: (fraction: number) => void): Promise<Volume> {
    return this.panes[timepoint].frames.volume(signal, onProgress);
  }

  /** Also asks again for a slice that failed. */
  draw(): void {
    if (this.closing.signal.aborted) return;
    const { view } = this;
    const mmPerPixel = this.fittingMmPerPixel() / view.zoom;
    if (mmPerPixel === 0) return;
    if (!view.window) this.chooseWindow();
    for (const timepoint of TIMEPOINTS) {
      const { slice, centreMm } = view.panes[timepoint];
      void this.panes[timepoint].show({
        slice,
        centreMm,
        mmPerPixel,
        window: view.window ?? WINDOW_PRESETS[0],
      });
    }
    this.changed();
  }

  close(): void {
    this.closing.abort();
    this.listeners.clear();
    this.tools.close();
    for (const timepoint of TIMEPOINTS) this.panes[timepoint].close();
  }

  private chooseWindow(): void {
    this.panes.followup.frames.load(this.view.panes.followup.slice).then(
      (sliceHu) => {
        if (this.view.window) return;
        this.view = { ...this.view, window: windowFor(sliceHu) };
        this.draw();
      },
      // The pane reports the failure.
      () => {},
    );
  }

  private fittingMmPerPixel(): number {
    return Math.max(...TIMEPOINTS.map((timepoint) => this.panes[timepoint].fittingMmPerPixel()));
  }

  /** Takes over what a drag did to one pane, so that the other follows. */
  private adopt(timepoint: Timepoint): void {
    const { centreMm, mmPerPixel, window } = this.panes[timepoint].current();
    const zoom = clampZoom(this.fittingMmPerPixel() / mmPerPixel);
    const flat = (point: typeof centreMm): typeof centreMm => onSlice(this.pair.grids[timepoint], point, 0);
    const moved = distance(flat(centreMm), flat(this.view.panes[timepoint].centreMm)) > 0.01;
    const view = { ...this.view, window, zoom };
    this.set(moved ? views.toCamera(view, this.pair, timepoint, { centreMm, zoom }) : view);
  }

  private drawOverlay(timepoint: Timepoint): void {
    const heat = this.heat?.visible ? this.heat.maps[timepoint] : null;
    drawOverlay(
      this.options.surfaces[timepoint].overlay,
      this.panes[timepoint],
      heat,
      this.markers?.[timepoint] ?? null,
    );
  }

  private set(view: views.View): void {
    this.view = view;
    this.isReadersOwn = true;
    this.draw();
    this.save();
  }

  private readonly save = (): void => this.options.onSave({ view: this.view, lengths: this.tools.lengths() });

  private changed(): void {
    if (this.closing.signal.aborted) return;
    this.state = null;
    for (const listener of this.listeners) listener();
  }
}
