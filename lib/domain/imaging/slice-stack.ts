import type { Grid } from './grid';
import { placeGrid, type Placement } from './reorient';
import { planSpacing, type SliceSpacing } from './slice-spacing';
import { add, cross, dot, normalize, scale, subtract, type Vec3 } from './vector';

/** Parallel slices as a source holds them. */
export interface SliceStack {
  /** Columns, then rows. */
  size: [number, number];
  pixelMm: [number, number];
  /** The directions of increasing column and row; perpendicular, to rounding. */
  axes: [Vec3, Vec3];
  /** Each slice's first pixel, in order along the normal, either way. */
  positionsMm: Vec3[];
  numbers?: number[];
  /** The depth of a lone slice. */
  thicknessMm: number;
}

/** How a stack becomes a canonical, regular grid. */
export interface StackPlan {
  stack: SliceStack;
  placement: Placement;
  spacing: SliceSpacing;
  /** Where each slice's first pixel lies in the widened plane, in pixels; null if the slices are in line. */
  shifts: [number, number][] | null;
  tiltDegrees: number;
}

/** Directions written with three decimals are this far from perpendicular. */
export const arePerpendicular = (a: Vec3, b: Vec3): boolean =>
  Math.abs(dot(normalize(a), normalize(b))) < 2e-3;

function stackAxes({ axes, positionsMm }: SliceStack): Grid['axes'] {
  const across = normalize(axes[0]);
  const down = normalize(subtract(axes[1], scale(across, dot(axes[1], across))));
  const normal = cross(across, down);
  const travel = subtract(positionsMm[positionsMm.length - 1], positionsMm[0]);
  return [across, down, dot(travel, normal) < 0 ? scale(normal, -1) : normal];
}

/** Tilted slices keep their plane and slide within it, so that no slice is blended with its neighbour. */
export function planStack(stack: SliceStack): StackPlan {
  const { positionsMm, pixelMm } = stack;
  const axes = stackAxes(stack);
  const [acrossMm, downMm, depthsMm] = axes.map((axis) =>
    positionsMm.map((position) => dot(subtract(position, positionsMm[0]), axis)),
  );
  const spacing: SliceSpacing =
    depthsMm.length > 1
      ? planSpacing(depthsMm, stack.numbers)
      : { spacingMm: stack.thicknessMm, count: 1, places: [0], uneven: false, holes: [] };

  const slides = [acrossMm, downMm].map((offsetsMm, a) => {
    const inLine = offsetsMm.every((mm) => Math.abs(mm) <= Math.max(0.101, 0.1 * pixelMm[a]));
    const pixels = offsetsMm.map((mm) => (inLine ? 0 : mm / pixelMm[a]));
    const before = Math.round(-Math.min(...pixels));
    return { inLine, pixels, before, added: before + Math.round(Math.max(...pixels)) };
  });
  const [across, down] = slides;
  const last = depthsMm.length - 1;
  return {
    stack,
    spacing,
    placement: placeGrid({
      size: [stack.size[0] + across.added, stack.size[1] + down.added, spacing.count],
      spacingMm: [...pixelMm, spacing.spacingMm],
      originMm: slides.reduce(
        (at, { before }, a) => add(at, scale(axes[a], -before * pixelMm[a])),
        positionsMm[0],
      ),
      axes,
    }),
    shifts:
      across.inLine && down.inLine
        ? null
        : depthsMm.map((_, n) => [across.pixels[n] + across.before, down.pixels[n] + down.before]),
    tiltDegrees: (Math.atan2(Math.hypot(acrossMm[last], downMm[last]), depthsMm[last]) * 180) / Math.PI,
  };
}

/** The even slices that lie in the hole after source slice `n`, nearer to neither edge than half a step. */
export function slicesInHole({ places }: SliceSpacing, n: number): number[] {
  const first = Math.round(places[n]) + 1;
  return Array.from({ length: Math.max(0, Math.round(places[n + 1]) - first) }, (_, step) => first + step);
}
