import { Store } from '@/lib/client/store';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import { toPatient, type Camera } from '@/lib/domain/viewing/camera';
import { paintComparison } from '@/lib/domain/viewing/comparison';
import type { PanePlace } from '@/lib/domain/viewing/display';
import { patientToPixel, sliceAt, type Vec2 } from '@/lib/domain/viewing/plane';
import type { Slices } from '@/lib/domain/viewing/section';
import { warpSection } from '@/lib/domain/viewing/warp-section';
import type { Window } from '@/lib/domain/viewing/windows';
import { OPENING_STATUS, type PaneStatus } from './pane-status';
import { isComplete, isOriginal, makePicture, type Picture, type PictureOrder } from './picture';
import type { Surface } from './surface';

export interface PaneOrder extends PictureOrder {
  /** Whose coordinates the pane shows: a comparison stands in the baseline's place, in the follow-up's space. */
  space: Timepoint;
  centreMm: Vec3;
  mmPerPx: number;
  window: Window | null;
  compared: {
    mode: NonNullable<PaneStatus['comparison']>;
    baseline: Slices & { step: number };
    toBaselineMm(pointMm: Vec3): Vec3;
    /** Changes whenever the mapping or the baseline's voxels do. */
    key: string;
  } | null;
}

export interface Drawn {
  space: Timepoint;
  picture: Picture;
  camera: Camera;
  isCompared: boolean;
}

/** One image on screen. It draws what it is told, and does again only the work that a change calls for. */
export class Pane {
  readonly status = new Store(OPENING_STATUS);
  /** Null while the slice that was asked for is not on the canvas. */
  drawn: Drawn | null = null;
  surface: Surface | null = null;
  sizePx: Vec2 = [0, 0];
  private pointer: Vec2 | null = null;
  private cut: { key: string; frames: PaneOrder['frames']; picture: Picture; warpedHu?: Int16Array } | null =
    null;
  private painted = '';
  private asked: { key: string; hasFailed: boolean } | null = null;

  constructor(
    readonly place: PanePlace,
    private readonly redraw: () => void,
  ) {}

  show(order: PaneOrder): void {
    const { frames, plane, window, compared } = order;
    const { slice, beyond } = sliceAt(frames.scan.grid, plane, order.cursorMm);
    if (this.cut && this.cut.frames !== frames) this.forget();
    const state = this.stateOf(order, slice);
    const loadedPercent = Math.floor(100 * frames.loadedFraction);
    if (state !== 'shown' || !window || !this.surface || this.sizePx.includes(0)) {
      this.drawn = null;
      const waiting = state === 'shown' ? 'loading' : state;
      return this.status.set({ state: waiting, slice, beyond, loadedPercent, huUnderPointer: null });
    }
    const { key, picture, warpedHu } = this.cutFor(order, slice);
    const camera = {
      sheet: picture.sheet,
      centreMm: order.centreMm,
      mmPerPx: order.mmPerPx,
      sizePx: this.sizePx,
    };
    const painting = JSON.stringify([key, camera, window, compared?.mode, devicePixelRatio]);
    if (painting !== this.painted) {
      const both = warpedHu && { baseline: warpedHu, followup: picture.hu };
      const pixels =
        compared && both ? paintComparison(compared.mode, both, picture.sheet.size[0], window) : picture.hu;
      this.surface.draw(pixels, camera, window);
      this.painted = painting;
    }
    this.drawn = { space: order.space, picture, camera, isCompared: compared !== null };
    this.status.set({
      ...{ state, slice, shownSlice: slice, beyond, window, loadedPercent },
      thicknessMm: picture.thicknessMm,
      projection: picture.projection,
      comparison: compared?.mode ?? null,
      isCoarse: picture.isCoarse || (compared?.baseline.step ?? 1) > 1,
      isComplete: isComplete(picture),
      huUnderPointer: this.huUnderPointer(),
    });
  }

  pointAt(pointer: Vec2 | null): void {
    this.pointer = pointer;
    this.status.set({ huUnderPointer: this.huUnderPointer() });
  }

  /** Asks again for a slice that failed, and draws anew on a canvas that has lost its pixels. */
  readonly retry = (): void => {
    this.asked = null;
    this.painted = '';
    this.surface?.discard();
    this.redraw();
  };

  release(): void {
    this.surface?.discard();
    this.surface = null;
    this.forget();
  }

  private forget(): void {
    this.drawn = this.cut = null;
    this.painted = '';
    this.status.set(OPENING_STATUS);
  }

  private stateOf(order: PaneOrder, slice: number): PaneStatus['state'] {
    const { frames, plane } = order;
    if (plane !== 'axial') return 'shown';
    if (frames.scan.facts.missingSlices.includes(slice)) return 'missing';
    if (isOriginal(order) ? frames.peek(slice) : frames.whole.peek(slice)) {
      this.asked = null;
      return 'shown';
    }
    const key = `${frames.scan.framesUrl}/${slice}`;
    if (this.asked?.key !== key) {
      const asked = { key, hasFailed: false };
      this.asked = asked;
      void frames
        .load(slice)
        .catch(() => (asked.hasFailed = true))
        .then(this.redraw);
    }
    return this.asked.hasFailed ? 'failed' : 'loading';
  }

  private cutFor(order: PaneOrder, slice: number): NonNullable<Pane['cut']> {
    const { frames, slab, compared } = order;
    const arrived = isOriginal(order) ? 1 : frames.loadedFraction;
    const key = JSON.stringify([slice, slab, arrived, compared?.key]);
    if (this.cut?.key === key) return this.cut;
    const picture = makePicture(order);
    const warpedHu = compared
      ? warpSection(compared.baseline, picture.sheet, compared.toBaselineMm)
      : undefined;
    return (this.cut = { key, frames, picture, warpedHu });
  }

  private huUnderPointer(): number | null {
    if (!this.drawn || !this.pointer || this.drawn.isCompared) return null;
    const { sheet, hu } = this.drawn.picture;
    const [x, y] = patientToPixel(sheet, toPatient(this.drawn.camera, this.pointer)).map(Math.round);
    return x >= 0 && y >= 0 && x < sheet.size[0] && y < sheet.size[1] ? hu[y * sheet.size[0] + x] : null;
  }
}
