import { indexToPatient, patientToIndex, voxelCount, type Grid } from '@/lib/domain/imaging/grid';
import { cornersMm, gridAround, interpolate } from '@/lib/domain/imaging/resample';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import { AIR_HU, isPadding, type Volume } from '@/lib/domain/imaging/volume';

/** A smoothed copy of a scan on a grid along the LPS axes. NaN marks what was not scanned. */
export interface WorkingImage {
  grid: Grid;
  hu: Float32Array;
}

/** Above this lie only dense bone, metal and contrast, whose brightness should not decide a match. */
const BRIGHTEST_HU = 500;
/** The blur of a working image, as a Gaussian's standard deviation in its own voxels. */
const BLUR_VOXELS = 0.5;
/** A voxel is unknown when less than this share of what it averages was scanned. */
const LEAST_KNOWN_SHARE = 0.35;

interface Taps {
  first: number;
  weights: Float64Array;
}

/** For each new sample along one axis, the old ones that it averages. Both rows share their centre. */
function gaussianTaps(count: number, newCount: number, step: number, sigma: number): Taps[] {
  return Array.from({ length: newCount }, (_, index) => {
    const centre = Math.min(Math.max((count - 1) / 2 + (index - (newCount - 1) / 2) * step, 0), count - 1);
    // A Gaussian narrower than a sample would snap to the nearest one; a tent interpolates.
    const narrow = sigma < 0.45;
    const radius = narrow ? 1 : 2.5 * sigma;
    const first = Math.max(0, Math.ceil(centre - radius));
    const last = Math.min(count - 1, Math.floor(centre + radius));
    const weights = Float64Array.from({ length: last - first + 1 }, (_, tap) => {
      const offset = Math.abs(first + tap - centre);
      return narrow ? 1 - offset : Math.exp(-0.5 * (offset / sigma) ** 2);
    });
    const total = weights.reduce((sum, weight) => sum + weight);
    return { first, weights: weights.map((weight) => weight / total) };
  });
}

/** Filters the axis whose samples lie `stride` apart, leaving unknown samples out. */
function filterAxis(from: Float32Array, to: Float32Array, stride: number, count: number, taps: Taps[]): void {
  let out = 0;
  for (let start = 0; start < from.length; start += stride * count) {
    for (let index = 0; index < taps.length; index++) {
      const { first, weights } = taps[index];
      for (let inner = 0; inner < stride; inner++) {
        let sum = 0;
        let known = 0;
        for (let tap = 0, at = start + first * stride + inner; tap < weights.length; tap++, at += stride) {
          const value = from[at];
          if (value !== value) continue;
          sum += weights[tap] * value;
          known += weights[tap];
        }
        to[out++] = known >= LEAST_KNOWN_SHARE ? sum / known : NaN;
      }
    }
  }
}

/** Works slice by slice, so that a large scan is never held as floats. */
function reduce(
  grid: Grid,
  sliceAt: (k: number) => Float32Array,
  spacingMm: Vec3,
  blurMm: Vec3,
): WorkingImage {
  const steps = spacingMm.map((mm, a) => mm / grid.spacingMm[a]);
  const size = grid.size.map((count, a) => Math.max(1, Math.round(count / steps[a]))) as Vec3;
  const taps = size.map((count, a) => {
    const wanted = blurMm[a] / grid.spacingMm[a];
    return gaussianTaps(
      grid.size[a],
      count,
      steps[a],
      Math.sqrt(Math.max(0, wanted ** 2 - BLUR_VOXELS ** 2)),
    );
  });
  const sliceLength = size[0] * size[1];
  const rows = new Float32Array(size[0] * grid.size[1]);
  const slices = new Float32Array(sliceLength * grid.size[2]);
  for (let k = 0; k < grid.size[2]; k++) {
    filterAxis(sliceAt(k), rows, 1, grid.size[0], taps[0]);
    filterAxis(rows, slices.subarray(k * sliceLength), size[0], grid.size[1], taps[1]);
  }
  const hu = new Float32Array(sliceLength * size[2]);
  filterAxis(slices, hu, sliceLength, grid.size[2], taps[2]);
  const first = size.map((count, a) => (grid.size[a] - 1 - (count - 1) * steps[a]) / 2) as Vec3;
  return { grid: { size, spacingMm, originMm: indexToPatient(grid, first), axes: grid.axes }, hu };
}

function straighten(image: WorkingImage): WorkingImage {
  if (image.grid.axes.every((axis, a) => axis[a] > 1 - 1e-9)) return image;
  const grid = gridAround(cornersMm(image.grid), image.grid.spacingMm);
  const hu = new Float32Array(voxelCount(grid));
  let at = 0;
  for (let k = 0; k < grid.size[2]; k++) {
    for (let j = 0; j < grid.size[1]; j++) {
      for (let i = 0; i < grid.size[0]; i++) {
        const [x, y, z] = patientToIndex(image.grid, indexToPatient(grid, [i, j, k]));
        hu[at++] = interpolate(image.hu, image.grid.size, x, y, z);
      }
    }
  }
  return { grid, hu };
}

/** `resolutionMm` is the coarser voxel size of the pair, so that thin slices come to look like thick ones. */
export function toWorkingImage({ grid, hu }: Volume, spacingMm: Vec3, resolutionMm: Vec3): WorkingImage {
  const slice = new Float32Array(grid.size[0] * grid.size[1]);
  const sliceAt = (k: number) => {
    const start = k * slice.length;
    for (let at = 0; at < slice.length; at++) {
      const value = hu[start + at];
      slice[at] = isPadding(value)
        ? NaN
        : value < AIR_HU
          ? AIR_HU
          : value > BRIGHTEST_HU
            ? BRIGHTEST_HU
            : value;
    }
    return slice;
  };
  const blurMm = spacingMm.map((mm, a) => BLUR_VOXELS * Math.max(mm, resolutionMm[a])) as Vec3;
  return straighten(reduce(grid, sliceAt, spacingMm, blurMm));
}

export function coarsen({ grid, hu }: WorkingImage, spacingMm: Vec3): WorkingImage {
  const length = grid.size[0] * grid.size[1];
  const blurMm = spacingMm.map((mm) => BLUR_VOXELS * mm) as Vec3;
  return reduce(grid, (k) => hu.subarray(k * length, (k + 1) * length), spacingMm, blurMm);
}
