import { voxelCount } from './grid';
import { placeSlice } from './reorient';
import { slicesInHole, type StackPlan } from './slice-stack';
import { isPadding, slicesOf, type Volume } from './volume';

/** Fills what the source does not cover. */
export const PADDING_HU = -2048;

/** Padding is no density: blending it with tissue would draw a false rim. */
function blend(a: number, b: number, shareOfB: number): number {
  if (isPadding(a) || isPadding(b)) return shareOfB < 0.5 ? a : b;
  return a + (b - a) * shareOfB;
}

function blendSlices(a: Int16Array, b: Int16Array, shareOfB: number): Int16Array {
  const blended = new Int16Array(a.length);
  for (let n = 0; n < a.length; n++) blended[n] = Math.round(blend(a[n], b[n], shareOfB));
  return blended;
}

function slide(slice: Int16Array, plan: StackPlan, [shiftI, shiftJ]: [number, number]): Int16Array {
  const [columns, rows] = plan.stack.size;
  const [width, height] = plan.placement.oldSize;
  const at = (i: number, j: number) =>
    i < 0 || j < 0 || i >= columns || j >= rows ? PADDING_HU : slice[j * columns + i];
  const [firstI, firstJ] = [Math.floor(-shiftI), Math.floor(-shiftJ)];
  const [shareI, shareJ] = [-shiftI - firstI, -shiftJ - firstJ];
  const slid = new Int16Array(width * height);
  for (let y = 0, j = firstJ; y < height; y++, j++) {
    for (let x = 0, i = firstI; x < width; x++, i++) {
      const upper = blend(at(i, j), at(i + 1, j), shareI);
      const lower = blend(at(i, j + 1), at(i + 1, j + 1), shareI);
      slid[y * width + x] = Math.round(blend(upper, lower, shareJ));
    }
  }
  return slid;
}

/**
 * Builds the volume from the stack's slices, in the stack's order. It holds two slices at a time, so the
 * source is never in memory beside the result. The caller may reuse one buffer for all slices.
 */
export async function stackSlices(
  plan: StackPlan,
  slices: AsyncIterable<Int16Array> | Iterable<Int16Array>,
): Promise<Volume> {
  const { placement, spacing, shifts } = plan;
  const { places } = spacing;
  const hu = new Int16Array(voxelCount(placement.grid));
  const put = (k: number, slice: Int16Array) => placeSlice(hu, placement, k, slice);
  const padding = new Int16Array(placement.oldSize[0] * placement.oldSize[1]).fill(PADDING_HU);
  const previous = new Int16Array(padding.length);
  let n = 0;
  for await (const source of slices) {
    const slice = shifts ? slide(source, plan, shifts[n]) : source;
    // An uneven slice takes its nearest place for now; it stays there only at an end or beside a hole.
    const nearest = Math.round(places[n]);
    if (n === 0 || nearest > places[n - 1] || n === places.length - 1) put(nearest, slice);
    if (spacing.holes.includes(n - 1)) {
      for (const k of slicesInHole(spacing, n - 1)) put(k, padding);
    } else if (spacing.uneven && n > 0) {
      for (let k = Math.ceil(places[n - 1]); k <= places[n]; k++) {
        put(k, blendSlices(previous, slice, (k - places[n - 1]) / (places[n] - places[n - 1])));
      }
    }
    if (spacing.uneven) previous.set(slice);
    n++;
  }
  if (n !== places.length) throw new Error(`The stack has ${places.length} slices, but ${n} were given.`);
  return { grid: placement.grid, hu };
}

/**
 * The volume's axial slices from the feet up; each may be overwritten by the next. A stack that already lies so,
 * evenly and without gaps, is passed through, and the volume is never held whole.
 */
export async function* axialSlices(
  plan: StackPlan,
  slices: AsyncIterable<Int16Array>,
): AsyncIterable<Int16Array> {
  const { placement, spacing, shifts } = plan;
  const [columns, rows, count] = placement.grid.size;
  const isPlain = !shifts && !spacing.uneven && spacing.holes.length === 0 && spacing.places.length === count;
  const area = columns * rows;
  if (!isPlain || placement.strides[2] !== area || placement.oldSize[0] * placement.oldSize[1] !== area)
    return yield* slicesOf(await stackSlices(plan, slices));
  const placed = new Int16Array(area);
  for await (const slice of slices) {
    placeSlice(placed, placement, 0, slice);
    yield placed;
  }
}
