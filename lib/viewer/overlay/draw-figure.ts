import { describeFigure } from '@/lib/domain/measurement/describe';
import type { Figure, Segment } from '@/lib/domain/measurement/evidence';
import { placeOf } from '@/lib/domain/measurement/figure-place';
import { handlesOf } from '@/lib/domain/measurement/figures';
import type { Vec2 } from '@/lib/domain/viewing/plane';
import type { Ring } from '../marks';
import { circle, linesThrough, openCross, type Pen } from './pen';

/** A ring stands off the lesion, so that it hides no margin. */
const RING_GAP_MM = 6;
const HANDLE_PX = 2;

export function drawRing(pen: Pen, { pointMm, diameterMm, dashed, text }: Ring, colour: string): void {
  const radiusPx = (diameterMm / 2 + RING_GAP_MM) / pen.camera.mmPerPx;
  pen.stroke(circle(pen.at(pointMm), radiusPx), colour, dashed);
  pen.caption(text, pen.at(pointMm), radiusPx, colour);
}

function pathOf(pen: Pen, figure: Figure): Path2D {
  const line = ([from, to]: Segment): [Vec2, Vec2] => [pen.at(from), pen.at(to)];
  switch (figure.tool) {
    case 'point':
      return openCross(pen.at(figure.pointMm), 3, 9);
    case 'length':
      return linesThrough(line(figure.endsMm));
    case 'axes':
      return linesThrough(line(figure.longEndsMm), line(figure.shortEndsMm));
    case 'ellipse': {
      const [[x0, y0], [x1, y1]] = line(figure.cornersMm);
      const path = new Path2D();
      path.ellipse(
        (x0 + x1) / 2,
        (y0 + y1) / 2,
        Math.abs(x1 - x0) / 2,
        Math.abs(y1 - y0) / 2,
        0,
        0,
        2 * Math.PI,
      );
      return path;
    }
    case 'volume':
      return circle(pen.at(figure.centreMm), (figure.longMm / 2 + RING_GAP_MM) / pen.camera.mmPerPx);
  }
}

export interface FigureStyle {
  name: string;
  colour: string;
  hasHandles: boolean;
  /** Its mask has been drawn in its place. */
  isOutlined?: boolean;
  /** Captions of one spot go under each other. */
  line?: number;
}

export function drawFigure(pen: Pen, figure: Figure, style: FigureStyle): void {
  const { name, colour, hasHandles, isOutlined, line = 0 } = style;
  if (!isOutlined) pen.stroke(pathOf(pen, figure), colour);
  if (hasHandles && figure.tool !== 'point')
    for (const handle of handlesOf(figure)) pen.stroke(circle(pen.at(handle), HANDLE_PX), colour);
  const { pointMm, diameterMm } = placeOf(figure);
  const [middle, radiusPx] = [pen.at(pointMm), Math.max(4, diameterMm / 2 / pen.camera.mmPerPx)];
  pen.caption(
    [name, figure.tool !== 'point' && describeFigure(figure)].filter(Boolean).join(': '),
    middle,
    radiusPx,
    colour,
    line,
  );
  if (figure.tool === 'ellipse' && hasHandles) {
    const range = `${figure.minHu} to ${figure.maxHu} HU, ${Math.round(figure.areaMm2)} mm²`;
    pen.caption(range, middle, radiusPx, colour, line + 1);
  }
}
