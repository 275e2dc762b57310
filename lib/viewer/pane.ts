import { Enums, utilities, type Types } from '@cornerstonejs/core';
import type { ReadScan } from '@/lib/contracts/reading';
import { patientToIndex } from '@/lib/domain/imaging/grid';
import { add, subtract, type Vec3 } from '@/lib/domain/imaging/vector';
import { onSlice } from '@/lib/domain/viewing/link';
import { orientationLetter } from '@/lib/domain/viewing/orientation';
import type { Window } from '@/lib/domain/viewing/windows';
import { renderingEngine } from './cornerstone';
import { Frames } from './frames';

export type CanvasPoint = [number, number];

export interface Picture {
  slice: number;
  centreMm: Vec3;
  mmPerPixel: number;
  window: Window;
}

export interface PaneStatus {
  /** The slice on the canvas, which is not yet the one asked for while that loads. */
  shownSlice: number | null;
  failed: boolean;
  loadedFraction: number;
  letters: { left: string; right: string; top: string; bottom: string } | null;
  huUnderPointer: number | null;
}

/** One scan in a Cornerstone stack viewport. It draws what it is told, and holds no view of its own. */
export class Pane {
  readonly viewport: Types.IStackViewport;
  readonly frames: Frames;
  pointer: CanvasPoint | null = null;
  shownSlice: number | null = null;
  private wanted: Picture | null = null;
  private failed = false;

  constructor(
    readonly scan: ReadScan,
    readonly element: HTMLDivElement,
    private readonly onChange: () => void,
  ) {
    const engine = renderingEngine();
    engine.enableElement({ viewportId: scan.framesUrl, element, type: Enums.ViewportType.STACK });
    this.viewport = engine.getViewport(scan.framesUrl) as Types.IStackViewport;
    this.frames = new Frames(scan, onChange);
  }

  async show(picture: Picture): Promise<void> {
    this.wanted = picture;
    const { slice } = picture;
    if (slice !== this.shownSlice) {
      try {
        await this.frames.load(slice);
        if (this.wanted !== picture) return;
        if (this.viewport.getImageIds().length === 0)
          await this.viewport.setStack(this.frames.imageIds, slice);
        else await this.viewport.setImageIdIndex(slice);
      } catch {
        if (this.wanted !== picture) return;
        this.failed = true;
        return this.onChange();
      }
      if (this.viewport.isDisabled) return;
      this.shownSlice = slice;
      this.frames.prefetchAround(slice);
    }
    this.failed = false;
    if (this.wanted) this.frame(this.wanted, slice);
    this.onChange();
  }

  private frame({ centreMm, mmPerPixel, window }: Picture, slice: number): void {
    const { viewport } = this;
    const camera = viewport.getCamera();
    const focalPoint = onSlice(this.scan.grid, centreMm, slice);
    const position = add(focalPoint, subtract(camera.position as Vec3, camera.focalPoint as Vec3));
    viewport.setCamera({ focalPoint, position, parallelScale: (mmPerPixel * this.element.clientHeight) / 2 });
    viewport.setProperties({
      voiRange: utilities.windowLevel.toLowHighRange(window.widthHu, window.levelHu),
    });
    viewport.render();
  }

  /** What a drag with one of Cornerstone's tools has made of the picture. */
  current(): Omit<Picture, 'slice'> {
    const { focalPoint, parallelScale = 1 } = this.viewport.getCamera();
    const { lower, upper } = this.viewport.getProperties().voiRange ?? { lower: 0, upper: 1 };
    const { windowWidth, windowCenter } = utilities.windowLevel.toWindowLevel(lower, upper);
    return {
      centreMm: [...(focalPoint as Vec3)],
      mmPerPixel: (2 * parallelScale) / this.element.clientHeight,
      window: { widthHu: windowWidth, levelHu: windowCenter },
    };
  }

  toCanvas(pointMm: Vec3): CanvasPoint {
    return this.viewport.worldToCanvas(pointMm);
  }

  private huAt(point: CanvasPoint, slice: number): number | null {
    const { grid } = this.scan;
    const [i, j] = patientToIndex(grid, this.viewport.canvasToWorld(point)).map(Math.round);
    const inside = i >= 0 && j >= 0 && i < grid.size[0] && j < grid.size[1];
    return inside ? (this.frames.peek(slice)?.[j * grid.size[0] + i] ?? null) : null;
  }

  /** Read off the camera, so that the letters would show a flipped picture and not hide it. */
  private letters(): PaneStatus['letters'] {
    const origin = this.viewport.canvasToWorld([0, 0]);
    const toward = (point: CanvasPoint): string =>
      orientationLetter(subtract(this.viewport.canvasToWorld(point), origin));
    return {
      left: toward([-100, 0]),
      right: toward([100, 0]),
      top: toward([0, -100]),
      bottom: toward([0, 100]),
    };
  }

  status(): PaneStatus {
    const { shownSlice, pointer } = this;
    return {
      shownSlice,
      failed: this.failed,
      loadedFraction: this.frames.loadedFraction,
      letters: shownSlice === null || this.scan.facts.orientationUnknown ? null : this.letters(),
      huUnderPointer: pointer && shownSlice !== null ? this.huAt(pointer, shownSlice) : null,
    };
  }

  /** The millimetres to a pixel at which the whole slice fits. */
  fittingMmPerPixel(): number {
    const { size, spacingMm } = this.scan.grid;
    const { clientWidth, clientHeight } = this.element;
    if (clientWidth === 0 || clientHeight === 0) return 0;
    return Math.max((size[0] * spacingMm[0]) / clientWidth, (size[1] * spacingMm[1]) / clientHeight);
  }

  close(): void {
    this.wanted = null;
    renderingEngine().disableElement(this.viewport.id);
    this.frames.close();
  }
}
