import { indexToPatient } from '../imaging/grid';
import { isPadding, type Volume } from '../imaging/volume';
import { axialDiameter } from './diameters';
import type { Runs } from './mask-set';
import type { Attenuation, Region } from './measurements';
import { boxOf } from './runs';

/** Adds to a count, a sum and a sum of squares. Within one run the first two stay small integers, which is faster. */
function addRun(sums: Float64Array, hu: Int16Array, start: number, end: number): void {
  let padding = 0;
  let sum = 0;
  let squares = 0;
  for (let at = start | 0; at < end; at++) {
    const value = hu[at];
    if (isPadding(value)) padding++;
    else {
      sum = (sum + value) | 0;
      squares += value * value;
    }
  }
  sums[0] += end - start - padding;
  sums[1] += sum;
  sums[2] += squares;
}

/** The SD is the sample's, as ITK gives it. */
export function attenuationOf(runs: Runs, hu: Int16Array): Attenuation | null {
  const sums = new Float64Array(3);
  for (let r = 0; r < runs.length; r += 2) addRun(sums, hu, runs[r], runs[r + 1]);
  const [count, sum, squares] = sums;
  if (count === 0) return null;
  const variance = count > 1 ? (squares - (sum * sum) / count) / (count - 1) : 0;
  return { meanHu: sum / count, sdHu: Math.sqrt(Math.max(0, variance)) };
}

/** Padding fills what the field of view leaves out, and missing slices. The set must lie clear of the grid's faces. */
function touchesPadding(runs: Runs, { grid, hu }: Volume): boolean {
  const area = grid.size[0] * grid.size[1];
  for (let r = 0; r < runs.length; r += 2) {
    const start = runs[r];
    if (isPadding(Math.min(hu[start - 1], hu[runs[r + 1]], hu[start - area], hu[start + area]))) return true;
  }
  return false;
}

/** On a canonical grid. Null for no voxels. */
export function measureRegion(runs: Runs, volume: Volume): Region | null {
  if (runs.length === 0) return null;
  const { grid } = volume;
  const [columns, rows, slices] = grid.size;
  const inSlice = new Uint32Array(slices);
  let [voxelCount, sumI, sumJ, sumK] = [0, 0, 0, 0];
  for (let r = 0; r < runs.length; r += 2) {
    const length = runs[r + 1] - runs[r];
    const row = Math.floor(runs[r] / columns);
    const k = Math.floor(row / rows);
    voxelCount += length;
    inSlice[k] += length;
    sumI += length * (runs[r] - row * columns + (length - 1) / 2);
    sumJ += length * (row - k * rows);
    sumK += length * k;
  }
  const most = Math.max(...inSlice);
  const largestSlices = [...inSlice.keys()].filter((k) => inSlice[k] === most);
  const box = boxOf(runs, grid);
  const atFace = grid.size.some((count, a) => box.min[a] === 0 || box.max[a] === count - 1);
  return {
    voxelCount,
    volumeCm3: (voxelCount * grid.spacingMm[0] * grid.spacingMm[1] * grid.spacingMm[2]) / 1000,
    hu: attenuationOf(runs, volume.hu),
    centroidMm: indexToPatient(grid, [sumI / voxelCount, sumJ / voxelCount, sumK / voxelCount]),
    box,
    axialDiameter: axialDiameter(runs, grid),
    largestSlice: largestSlices[largestSlices.length >> 1],
    cutByEdge: atFace || touchesPadding(runs, volume),
  };
}
