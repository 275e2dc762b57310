import { labelSection, outlinesOf, type LabelMap } from '@/lib/domain/viewing/label-map';
import { pixelToPatient, type Sheet } from '@/lib/domain/viewing/plane';
import type { Pen } from './pen';

const HEAT_FLOOR = 25;
/** Faint enough that the lesion under it can still be read. */
const HEAT_OPACITY = 0.35;

/** From a sheet's pixels to the screen. */
export function placing(pen: Pen, sheet: Sheet): DOMMatrix {
  const [x, y] = pen.at(pixelToPatient(sheet, [0, 0]));
  const [across, down] = sheet.spacingMm.map((mm) => mm / pen.camera.mmPerPx);
  return new DOMMatrix([across, 0, 0, down, x, y]);
}

/** Outlines only: a fill would hide the texture that the reader is judging. */
export function drawMask(pen: Pen, map: LabelMap, colour: string): void {
  const section = labelSection(map, pen.camera.sheet);
  if (!section) return;
  for (const edges of outlinesOf(section).values()) {
    const outline = new Path2D();
    for (let at = 0; at < edges.length; at += 4) {
      outline.moveTo(edges[at], edges[at + 1]);
      outline.lineTo(edges[at + 2], edges[at + 3]);
    }
    const placed = new Path2D();
    placed.addPath(outline, placing(pen, section.sheet));
    pen.stroke(placed, colour);
  }
}

export function drawHeat(pen: Pen, map: LabelMap): void {
  const section = labelSection(map, pen.camera.sheet);
  if (!section) return;
  const image = new ImageData(...section.sheet.size);
  section.values.forEach((value, at) => {
    if (value >= HEAT_FLOOR) image.data.set([255, 220 - 0.65 * value, 0, HEAT_OPACITY * value], 4 * at);
  });
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  const { a, d, e, f } = placing(pen, section.sheet);
  pen.context.drawImage(canvas, e - a / 2, f - d / 2, a * image.width, d * image.height);
}

/** Rows of a coronal or sagittal picture whose slices are absent. Black would pass for air. */
export function drawAbsentRows(pen: Pen, runs: [number, number][]): void {
  const { sheet } = pen.camera;
  for (const [first, count] of runs) {
    const [left, top] = pen.at(pixelToPatient(sheet, [-0.5, first - 0.5]));
    const [right, bottom] = pen.at(pixelToPatient(sheet, [sheet.size[0] - 0.5, first + count - 0.5]));
    pen.context.fillStyle = '#1e305a';
    pen.context.fillRect(left, top, right - left, Math.max(1, bottom - top));
  }
}
