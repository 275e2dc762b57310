import { Store } from '@/lib/client/store';
import type { CaseImages } from '@/lib/contracts/case-images';
import type { SavedView } from '@/lib/contracts/saved-view';
import type { DeltaMedEvent } from '@/lib/domain/deltamed/result';
import { norm, type Vec3 } from '@/lib/domain/imaging/vector';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import type { Evidence } from '@/lib/domain/measurement/evidence';
import { placeOf } from '@/lib/domain/measurement/figure-place';
import type { Registration } from '@/lib/domain/registration/registration';
import type { Comparison } from '@/lib/domain/viewing/comparison';
import { changeDisplay, openingDisplay } from '@/lib/domain/viewing/display';
import type { Display, PanePlace, Preferences } from '@/lib/domain/viewing/display';
import { isRegistered, matchingPoint, otherThan, type Pair } from '@/lib/domain/viewing/link';
import { levelWith, sliceAt, type Plane } from '@/lib/domain/viewing/plane';
import * as views from '@/lib/domain/viewing/view';
import { WINDOW_PRESETS, windowFor, type Window } from '@/lib/domain/viewing/windows';
import { OPENING_CONTROLS, type Controls } from './controls';
import type { Frames } from './loading/frames';
import { NO_MARKS, type Marks } from './marks';
import type { MaskLayer } from './masks/mask-layer';
import { Measuring } from './measuring';
import { OpenScans } from './open-scans';
import { otherIdOf, pairOf, provisionalRegistration, scanOn, sidesOf, type ShownScans } from './shown-scans';
import { loadSurface, Stage } from './stage';

const NOTICE_MS = 8000;

export interface ViewerOptions {
  /** With at least one scan. */
  images: CaseImages;
  preferences: Preferences;
  /** What the task calls for, in place of the reader's usual opening layout. */
  layout?: Preferences['openingLayout'];
  saved: SavedView | null;
  onMove(): void;
  onPreferences(preferences: Preferences): void;
}

/** One case's images: it holds where the reader is, and has the stage draw that. */
export class Viewer {
  readonly redraw = (): void => this.stage.schedule();
  readonly controls: Store<Controls>;
  readonly stage = new Stage(this, (isSettled) => this.afterDrawing(isSettled));
  readonly measuring = new Measuring(this);
  view: views.View;
  pair: Pair;
  marks = NO_MARKS;
  /** Its code loads only when masks are asked for. */
  masks: MaskLayer | null = null;
  isOpen = false;
  private readonly openScans = new OpenScans(this.redraw);
  private noticeTimer = 0;
  private registration: Registration | null = null;
  /** A view that the reader has chosen is not moved when the registration arrives. */
  private isReadersOwn: boolean;

  constructor(private readonly options: ViewerOptions) {
    const { images, preferences, saved, layout = preferences.openingLayout } = options;
    const side = images.scans.followup ? 'followup' : 'baseline';
    const display = { ...openingDisplay(layout, side), ...saved?.display };
    this.controls = new Store<Controls>({ ...OPENING_CONTROLS, display, preferences, scans: images.scans });
    this.pair = pairOf(images.scans, provisionalRegistration(images));
    this.view = saved?.view ?? views.initialView(this.pair, side);
    this.isReadersOwn = saved !== null;
    this.publish();
  }

  get display(): Display {
    return this.controls.get().display;
  }

  get scans(): ShownScans {
    return this.controls.get().scans;
  }

  get comparison(): Comparison | null {
    return this.controls.get().canCompare ? this.display.comparison : null;
  }

  /** Null while another scan is on show: the view is then not one of the case's own. */
  get savedView(): SavedView | null {
    const { layout, plane } = this.display;
    if (TIMEPOINTS.some((side) => otherIdOf(this.scans[side]))) return null;
    return { formatVersion: 1, view: this.view, display: { layout, plane } };
  }

  /** Starts loading, and gives the function that lets the scans go. */
  open(): () => void {
    this.isOpen = true;
    loadSurface().then(this.redraw, (cause: Error) =>
      this.controls.set({
        error: new Error(`The viewer could not start: ${cause.message} Reload the page.`),
      }),
    );
    void this.loadOpeningSlices();
    return () => {
      this.isOpen = false;
      this.stage.stop();
      this.openScans.keepOnly([]);
    };
  }

  framesOf(side: Timepoint): Frames {
    return this.openScans.framesOf(scanOn(this.scans, side));
  }

  /** A comparison stands in the baseline's place and shows the follow-up's space. */
  spaceAt(side: Timepoint = this.display.side): Timepoint {
    return this.comparison ? 'followup' : side;
  }

  match(from: Timepoint, pointMm: Vec3): Vec3 {
    return matchingPoint(this.pair, this.view.nudgeMm, from, pointMm);
  }

  setRegistration(registration: Registration | null): void {
    this.registration = registration;
    this.pairUp();
    if (!this.isReadersOwn) this.view = views.realign(this.view, this.pair);
    this.publish();
    this.redraw();
  }

  /** Puts another of the patient's scans on a side, or without an id the case's own. */
  chooseScan(side: Timepoint, otherId: string | undefined): void {
    if (otherId === otherIdOf(this.scans[side])) return;
    const { scans, otherScans } = this.options.images;
    const chosen = { ...this.scans, [side]: otherScans.find(({ id }) => id === otherId) ?? scans[side] };
    const { cursorMm } = this.view.sides[side];
    this.controls.set({ scans: chosen });
    this.openScans.keepOnly(Object.values(chosen));
    this.pairUp();
    if (!chosen[this.display.side]) this.setDisplay({ side: otherThan(side) });
    const adopted = views.adoptScan(this.view, this.pair, side);
    if (chosen[otherThan(side)]) return this.setView(adopted);
    // Alone on screen, it has no other side to take its place from.
    const fresh = views.toWindow(
      views.initialView(this.pair, side),
      side,
      this.view.sides[side].window ?? WINDOW_PRESETS[0],
    );
    this.setView(sliceAt(this.pair.grids[side], 'axial', cursorMm).beyond ? fresh : adopted);
  }

  setView(view: views.View): void {
    this.view = view;
    this.isReadersOwn = true;
    this.publish();
    this.redraw();
    this.options.onMove();
  }

  setDisplay(change: Partial<Display>): void {
    const before = this.display;
    const display = changeDisplay(before, change);
    this.controls.set({ display, ...(display.tool !== before.tool && { notice: null }) });
    const isRearranged =
      display.layout !== before.layout || (display.plane !== before.plane && display.layout !== 'planes');
    if (isRearranged) this.setView(views.centreOnCursors(this.view));
    this.redraw();
  }

  /** Makes a pane the one that keys act on. */
  activate({ side, plane }: PanePlace): void {
    if (side !== this.display.side || plane !== this.display.plane) this.setDisplay({ side, plane });
  }

  setPreferences(change: Partial<Preferences>): void {
    this.adoptPreferences({ ...this.controls.get().preferences, ...change });
    this.options.onPreferences(this.controls.get().preferences);
  }

  adoptPreferences(preferences: Preferences): void {
    this.controls.set({ preferences });
    this.redraw();
  }

  setMarks(change: Partial<Marks>): void {
    this.marks = { ...this.marks, ...change };
    this.controls.set({ hasModelOverlay: Boolean(this.marks.model?.events.length) });
    this.redraw();
  }

  say(notice: string | null): void {
    clearTimeout(this.noticeTimer);
    this.controls.set({ notice });
    if (notice) this.noticeTimer = window.setTimeout(() => this.say(null), NOTICE_MS);
  }

  /** Positive is toward the feet, the back or the patient's left. */
  scroll(slices: number): void {
    const { plane } = this.display;
    const space = this.spaceAt();
    // Where the picture is coarse, one original slice further would show the same image.
    const step = plane === 'axial' ? 1 : this.framesOf(space).whole.step;
    if (this.marks.spot) this.setMarks({ spot: false });
    this.setView(views.scroll(this.view, this.pair, space, plane, step * slices));
  }

  pan(side: Timepoint, plane: Plane, stepMm: Vec3): void {
    // Crosshairs stay where they were put.
    const isFree = this.display.layout !== 'planes' && !(this.marks.spot && this.view.linked);
    this.setView(views.pan(this.view, this.pair, side, stepMm, isFree ? plane : null));
  }

  /** A marked spot or a lesion that was jumped to stays where it is on screen. */
  zoomTo(zoom: number): void {
    this.setView(views.zoomAtCursor(this.view, this.spaceAt(), zoom));
  }

  setWindow(window: Window): void {
    this.setView(views.toWindow(this.view, this.spaceAt(), window));
  }

  markSpot(side: Timepoint, pointMm: Vec3): void {
    this.setMarks({ spot: true });
    this.setView(views.toSpot(this.view, this.pair, side, pointMm));
  }

  /** Makes the link exact at what was just measured, without leaving its slice. */
  bringOtherTo(side: Timepoint, plane: Plane, pointMm: Vec3): void {
    const cursorMm = levelWith(this.pair.grids[side], plane, pointMm, this.view.sides[side].cursorMm);
    this.setMarks({ spot: false });
    this.setView(views.toSpot(this.view, this.pair, side, cursorMm));
  }

  reset(): void {
    this.setMarks({ spot: false, modelEvent: null });
    this.setView(views.reset(this.view, this.pair, this.display.plane));
  }

  showEvent(modelEvent: DeltaMedEvent): void {
    this.showPlace(modelEvent.locationMm);
    this.setMarks({ modelEvent, spot: false });
  }

  /** Marks a place that is known in both of the case's own scans. */
  showPlace(locationMm: Record<Timepoint, Vec3>): void {
    for (const side of TIMEPOINTS) this.chooseScan(side, undefined);
    this.setMarks({ modelEvent: null, spot: true });
    this.setDisplay({ overlays: true });
    this.setView(views.toSpots(this.view, locationMm));
  }

  /** Returns to a lesion: its scans, its plane and its slice on each date. */
  showEvidence(evidence: Evidence): void {
    const measured = TIMEPOINTS.flatMap((side) => {
      const measurement = evidence[side];
      if (measurement) this.chooseScan(side, measurement.otherScan?.id);
      const isOnShow =
        measurement && this.scans[side] && measurement.otherScan?.id === otherIdOf(this.scans[side]);
      return isOnShow ? [{ side, plane: measurement.plane, pointMm: placeOf(measurement).pointMm }] : [];
    });
    const lead = measured.find(({ side }) => side === this.display.side) ?? measured.at(0);
    if (!lead) return this.say('It was measured on a scan that cannot be opened here.');
    const spotOn = (side: Timepoint): Vec3 =>
      measured.find((each) => each.side === side)?.pointMm ?? this.match(lead.side, lead.pointMm);
    this.setMarks({ spot: false });
    this.setDisplay({
      side: lead.side,
      plane: lead.plane,
      projection: null,
      comparison: null,
      overlays: true,
    });
    this.setView(
      views.toSpots(
        { ...this.view, lead: lead.side },
        { baseline: spotOn('baseline'), followup: spotOn('followup') },
      ),
    );
    this.measuring.select(evidence.id);
  }

  private pairUp(): void {
    this.pair = pairOf(this.scans, this.registration ?? provisionalRegistration(this.options.images));
    const canCompare =
      sidesOf(this.scans).length === 2 && isRegistered(pairOf(this.scans, this.registration));
    this.controls.set({ canCompare });
  }

  private publish(): void {
    const { linked, nudgeMm } = this.view;
    this.controls.set({ linked, nudgeMm: Math.round(10 * norm(nudgeMm)) / 10 });
  }

  private axialSlice(side: Timepoint): number {
    return sliceAt(this.pair.grids[side], 'axial', this.view.sides[side].cursorMm).slice;
  }

  private async loadOpeningSlices(): Promise<void> {
    // A pane reports a slice that fails.
    const loading = sidesOf(this.scans).map((side) =>
      this.framesOf(side)
        .load(this.axialSlice(side))
        .catch(() => null),
    );
    const sliceHu = await loading.at(-1);
    if (TIMEPOINTS.every((side) => this.view.sides[side].window)) return;
    const window =
      this.controls.get().preferences.openingWindow ?? (sliceHu ? windowFor(sliceHu) : WINDOW_PRESETS[0]);
    for (const side of TIMEPOINTS) this.view = views.toWindow(this.view, side, window);
    this.redraw();
  }

  /** The rest of the slices wait for the first picture. */
  private afterDrawing(isSettled: boolean): void {
    if (isSettled) this.controls.set({ isShowing: true });
    if (this.controls.get().isShowing)
      for (const side of sidesOf(this.scans)) this.framesOf(side).focus(this.axialSlice(side));
  }
}
