import { encode } from 'fast-png';
import { interpolate } from '@/lib/domain/imaging/resample';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import type { Volume } from '@/lib/domain/imaging/volume';
import type { Window } from '@/lib/domain/viewing/windows';

export interface SliceView {
  /** Counted from the feet, from 0. */
  slice: number;
  window: Window;
  /** The picture's longer side. */
  sidePx: number;
  /** Voxel indices, as a measured region gives them. Left out, the whole slice is drawn. */
  box?: { min: Vec3; max: Vec3 };
  marginMm?: number;
}

/** An axial slice of a canonical volume: grey, with square pixels, and the patient's right on the left. */
export function slicePng(
  { grid, hu }: Volume,
  { slice, window, sidePx, box, marginMm = 0 }: SliceView,
): Uint8Array {
  const spans = [0, 1].map((a) => {
    const margin = marginMm / grid.spacingMm[a];
    const first = Math.max(0, box ? box.min[a] - margin : 0) - 0.5;
    const last = Math.min(grid.size[a] - 1, box ? box.max[a] + margin : Infinity) + 0.5;
    return { first, voxels: last - first, lengthMm: (last - first) * grid.spacingMm[a] };
  });
  const mmPerPx = Math.max(...spans.map(({ lengthMm }) => lengthMm)) / sidePx;
  const [width, height] = spans.map(({ lengthMm }) => Math.max(1, Math.round(lengthMm / mmPerPx)));
  const [across, down] = spans;
  const data = new Uint8ClampedArray(width * height);
  for (let y = 0; y < height; y++) {
    const j = down.first + ((y + 0.5) * down.voxels) / height;
    for (let x = 0; x < width; x++) {
      const value = interpolate(hu, grid.size, across.first + ((x + 0.5) * across.voxels) / width, j, slice);
      data[y * width + x] = 255 * ((value - window.levelHu) / window.widthHu + 0.5);
    }
  }
  return encode({ width, height, data, channels: 1, depth: 8 });
}
