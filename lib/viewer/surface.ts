import { Enums, metaData, RenderingEngine, setUseCPURendering, type Types } from '@cornerstonejs/core';
import { toLowHighRange } from '@cornerstonejs/core/utilities/windowLevel';
import type { Camera } from '@/lib/domain/viewing/camera';
import { patientToPixel, type Sheet } from '@/lib/domain/viewing/plane';
import type { Window } from '@/lib/domain/viewing/windows';

/** Hounsfield units to be windowed, or finished RGBA. */
export type Pixels = Int16Array | Uint8ClampedArray<ArrayBuffer>;

const SCHEME = 'sheet:';
/** Under this window Cornerstone leaves colours as they are. */
const COLOUR_WINDOW: Window = { widthHu: 256, levelHu: 128 };

/** Cornerstone is given a flat image, of which it needs only the spacing. Where it lies in the patient is the Sheet's affair. */
function sheetMetadata(module: string, imageId: unknown): object | undefined {
  if (typeof imageId !== 'string' || !imageId.startsWith(SCHEME)) return undefined;
  if (module === 'generalSeriesModule') return { modality: 'CT' };
  if (module === 'imagePixelModule') return { photometricInterpretation: 'MONOCHROME2' };
  if (module !== 'imagePlaneModule') return undefined;
  const [columnPixelSpacing, rowPixelSpacing] = imageId.slice(SCHEME.length).split(',').map(Number);
  return {
    columnPixelSpacing,
    rowPixelSpacing,
    rowCosines: [1, 0, 0],
    columnCosines: [0, 1, 0],
    imageOrientationPatient: [1, 0, 0, 0, 1, 0],
    imagePositionPatient: [0, 0, 0],
  };
}

// Windowing one slice is quicker on the CPU than a round trip through software WebGL, which is what many hospital
// desktops have. There is then no shader to compile before the first image, and no WebGL context to lose.
setUseCPURendering(true, false);
metaData.addProvider(sheetMetadata);
const engine = new RenderingEngine('deltaread');
let surfacesMade = 0;

function colourCanvas(rgba: Uint8ClampedArray<ArrayBuffer>, [width, height]: Sheet['size']): OffscreenCanvas {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')?.putImageData(new ImageData(rgba, width, height), 0, 0);
  return canvas;
}

function imageOf(pixels: Pixels, { size, spacingMm }: Sheet, window: Window): Types.IImage {
  const image = {
    imageId: SCHEME + spacingMm.join(),
    columns: size[0],
    width: size[0],
    rows: size[1],
    height: size[1],
    columnPixelSpacing: spacingMm[0],
    rowPixelSpacing: spacingMm[1],
    minPixelValue: -32768,
    maxPixelValue: 32767,
    preScale: { scaled: true },
    windowWidth: window.widthHu,
    windowCenter: window.levelHu,
    invert: false,
    voxelManager: { getScalarData: () => pixels },
    ...(pixels instanceof Uint8ClampedArray && { color: true, getCanvas: () => colourCanvas(pixels, size) }),
  };
  // IImage also lists what only the cache and the GPU path read.
  return image as unknown as Types.IImage;
}

/** A Cornerstone stack viewport that draws what it is given, at once. */
export class Surface {
  private readonly id = `pane-${surfacesMade++}`;
  private viewport: Types.IStackViewport | null = null;
  private shape = '';

  constructor(private readonly element: HTMLDivElement) {}

  draw(pixels: Pixels, camera: Camera, huWindow: Window): void {
    const { sheet } = camera;
    const window = pixels instanceof Int16Array ? huWindow : COLOUR_WINDOW;
    const viewport = this.viewportFor(camera);
    viewport.renderImageObject(imageOf(pixels, sheet, window));
    viewport.setProperties({ voiRange: toLowHighRange(window.widthHu, window.levelHu) }, true);
    // Cornerstone's CPU camera counts from a pixel's corner, and scales by the smaller spacing in device pixels.
    const [x, y] = patientToPixel(sheet, camera.centreMm);
    viewport.setCamera({
      focalPoint: [(x + 0.5) * sheet.spacingMm[0], (y + 0.5) * sheet.spacingMm[1], 0],
      scale: (devicePixelRatio * Math.min(...sheet.spacingMm)) / camera.mmPerPx,
    });
    viewport.customRenderViewportToCanvas();
  }

  /** The next drawing starts from new buffers, as it must after the browser has lost the old ones. */
  discard(): void {
    if (this.viewport) engine.disableElement(this.id);
    this.viewport = null;
  }

  /** A CPU viewport keeps the extent of its first image, so another shape needs another viewport. */
  private viewportFor({ sheet, sizePx }: Camera): Types.IStackViewport {
    const shape = [sheet.size, sheet.spacingMm, sizePx, devicePixelRatio].join();
    if (this.viewport && shape === this.shape) return this.viewport;
    engine.enableElement({ viewportId: this.id, element: this.element, type: Enums.ViewportType.STACK });
    const viewport = engine.getViewport(this.id) as Types.IStackViewport;
    [viewport.canvas.width, viewport.canvas.height] = sizePx.map((px) => Math.round(px * devicePixelRatio));
    this.shape = shape;
    return (this.viewport = viewport);
  }
}
