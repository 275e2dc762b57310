import type { Vec3 } from '@/lib/domain/imaging/vector';
import { toScreen, type Camera } from '@/lib/domain/viewing/camera';
import type { Vec2 } from '@/lib/domain/viewing/plane';

/** Draws on a canvas of its own, so that the scan's pixels are never altered. */
export class Pen {
  private started: CanvasRenderingContext2D | null = null;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    readonly camera: Camera,
  ) {}

  /** In CSS pixels. The canvas gets its pixels only when something is drawn: an empty one costs a scroll nothing. */
  get context(): CanvasRenderingContext2D {
    if (this.started) return this.started;
    [this.canvas.width, this.canvas.height] = this.camera.sizePx.map((px) =>
      Math.round(px * devicePixelRatio),
    );
    const context = this.canvas.getContext('2d');
    if (!context) throw new Error('This browser cannot draw on a canvas.');
    context.scale(devicePixelRatio, devicePixelRatio);
    context.lineJoin = 'round';
    context.font = `600 ${this.camera.sizePx[0] > 900 ? 15 : 12}px system-ui, sans-serif`;
    return (this.started = context);
  }

  get hasDrawn(): boolean {
    return this.started !== null;
  }

  at(pointMm: Vec3): Vec2 {
    return toScreen(this.camera, pointMm);
  }

  /** Over a dark edge, so that it shows on bone as on lung. */
  stroke(path: Path2D, colour: string, dashed = false): void {
    const { context } = this;
    context.setLineDash(dashed ? [4, 4] : []);
    for (const [style, width] of [
      ['#0008', 2.5],
      [colour, 1.25],
    ] as const) {
      context.strokeStyle = style;
      context.lineWidth = width;
      context.stroke(path);
    }
    context.setLineDash([]);
  }

  /** Beside something round, on whichever side has room. */
  caption(text: string, [x, y]: Vec2, radiusPx: number, colour: string, line = 0): void {
    const { context } = this;
    const { width, fontBoundingBoxAscent: height } = context.measureText(text);
    const right = x + radiusPx + 8;
    const left = right + width < this.camera.sizePx[0] - 16 ? right : x - radiusPx - 8 - width;
    const baseline = y - 0.5 * radiusPx + 1.3 * height * line;
    context.strokeStyle = '#000c';
    context.lineWidth = 3;
    context.strokeText(text, left, baseline);
    context.fillStyle = colour;
    context.fillText(text, left, baseline);
  }
}

export function linesThrough(...lines: [Vec2, Vec2][]): Path2D {
  const path = new Path2D();
  for (const [from, to] of lines) {
    path.moveTo(...from);
    path.lineTo(...to);
  }
  return path;
}

export function circle([x, y]: Vec2, radiusPx: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radiusPx, 0, 2 * Math.PI);
  return path;
}

/** Four arms that leave the middle clear. */
export function openCross([x, y]: Vec2, gapPx: number, reachPx: number): Path2D {
  const arms = [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ];
  return linesThrough(
    ...arms.map(([dx, dy]): [Vec2, Vec2] => [
      [x + dx * gapPx, y + dy * gapPx],
      [x + dx * reachPx, y + dy * reachPx],
    ]),
  );
}
