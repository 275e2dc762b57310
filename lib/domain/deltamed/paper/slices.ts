import type { Volume } from '../../imaging/volume';
import { LOWEST_HU } from '../sampling';

export interface SlicePlan {
  slices: number;
  imageSide: number;
  /** One for each colour. */
  windowsHu: [number, number][];
}

/** For each pixel along one axis, the two voxels that it lies between and its share of the second. */
function taps(voxels: number, pixels: number): [number, number, number][] {
  return Array.from({ length: pixels }, (_, pixel) => {
    const at = Math.max(((pixel + 0.5) * voxels) / pixels - 0.5, 0);
    return [Math.floor(at), Math.min(Math.floor(at) + 1, voxels - 1), at % 1];
  });
}

/** The middle axial slice of the nth of equal slabs, as training/deltamed/paper/slices.py shows it to the encoder. */
export function slicePixels(
  { grid, hu }: Volume,
  { slices, imageSide, windowsHu }: SlicePlan,
  n: number,
): Float32Array {
  const [nx, ny, nz] = grid.size;
  const first = nx * ny * Math.floor(((2 * n + 1) * nz) / (2 * slices));
  const huAt = (i: number, j: number): number => Math.max(hu[first + i + nx * j], LOWEST_HU);
  const columns = taps(nx, imageSide);
  const pixels = new Float32Array(windowsHu.length * imageSide ** 2);
  let at = 0;
  for (const [top, bottom, down] of taps(ny, imageSide)) {
    for (const [left, right, across] of columns) {
      const above = huAt(left, top) * (1 - across) + huAt(right, top) * across;
      const below = huAt(left, bottom) * (1 - across) + huAt(right, bottom) * across;
      const value = above * (1 - down) + below * down;
      for (const [colour, [low, high]] of windowsHu.entries()) {
        pixels[colour * imageSide ** 2 + at] = Math.min(Math.max((value - low) / (high - low), 0), 1);
      }
      at++;
    }
  }
  return pixels;
}
