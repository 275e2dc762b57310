import type { Grid } from '@/lib/domain/imaging/grid';
import type { Runs } from '@/lib/domain/masks/mask-set';
import { edgesOf, maskRows } from '@/lib/domain/viewing/mask-section';
import { sheetOf, type Plane } from '@/lib/domain/viewing/plane';
import { placing } from '../overlay/draw-maps';
import type { Pen } from '../overlay/pen';

const FILL_OPACITY = 0.22;

interface Shape {
  slice: number;
  outline: Path2D;
  area: Path2D;
  isEmpty: boolean;
}

/** The last section of each structure in each plane, so that panning and painting cut only what changed. */
const shapes = new WeakMap<Runs, Partial<Record<Plane, Shape>>>();

function shapeOf(runs: Runs, grid: Grid, plane: Plane, slice: number): Shape {
  const known = shapes.get(runs)?.[plane];
  if (known?.slice === slice) return known;
  const rows = maskRows(runs, grid, plane, slice);
  const edges = edgesOf(rows);
  const shape = { slice, outline: new Path2D(), area: new Path2D(), isEmpty: edges.length === 0 };
  for (let at = 0; at < edges.length; at += 4) {
    shape.outline.moveTo(edges[at], edges[at + 1]);
    shape.outline.lineTo(edges[at + 2], edges[at + 3]);
  }
  rows.forEach((bounds, y) => {
    for (let at = 0; at < bounds.length; at += 2)
      shape.area.rect(bounds[at], y, bounds[at + 1] - bounds[at], 1);
  });
  shapes.set(runs, { ...shapes.get(runs), [plane]: shape });
  return shape;
}

/** Outlines, since a fill hides the texture that the reader is judging. Only what is being corrected is tinted. */
export function drawStructures(
  pen: Pen,
  { grid, plane, slice }: { grid: Grid; plane: Plane; slice: number },
  structures: { runs: Runs; colour: string; isFilled: boolean }[],
): void {
  const toScreen = placing(pen, sheetOf(grid, plane, slice)).translate(-0.5, -0.5);
  const placed = (path: Path2D): Path2D => {
    const onScreen = new Path2D();
    onScreen.addPath(path, toScreen);
    return onScreen;
  };
  for (const { runs, colour, isFilled } of structures) {
    const shape = runs.length > 0 && shapeOf(runs, grid, plane, slice);
    if (!shape || shape.isEmpty) continue;
    const { context } = pen;
    if (isFilled) {
      context.fillStyle = colour;
      context.globalAlpha = FILL_OPACITY;
      context.fill(placed(shape.area));
      context.globalAlpha = 1;
    }
    context.strokeStyle = colour;
    context.lineWidth = 1.25;
    context.lineCap = 'square';
    context.stroke(placed(shape.outline));
    context.lineCap = 'butt';
  }
}
