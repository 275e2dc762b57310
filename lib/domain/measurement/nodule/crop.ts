import { indexToPatient, patientToIndex, type Grid } from '../../imaging/grid';
import type { Vec3 } from '../../imaging/vector';
import type { Volume } from '../../imaging/volume';
import { REACH_MM } from './rays';

/** The voxels that a segmentation from this seed may look at. It stops short of a missing slice. */
export async function cropAround(
  grid: Grid,
  seedMm: Vec3,
  missingSlices: number[],
  load: (k: number) => Promise<Int16Array>,
): Promise<Volume> {
  const seed = patientToIndex(grid, seedMm).map((at, a) =>
    Math.min(grid.size[a] - 1, Math.max(0, Math.round(at))),
  );
  const reach = grid.spacingMm.map((mm) => Math.ceil(REACH_MM / mm) + 1);
  const low = seed.map((at, a) => Math.max(0, at - reach[a])) as Vec3;
  const high = seed.map((at, a) => Math.min(grid.size[a] - 1, at + reach[a]));
  for (const k of missingSlices) {
    if (k < seed[2]) low[2] = Math.max(low[2], k + 1);
    else high[2] = Math.min(high[2], k - 1);
  }
  const size = low.map((from, a) => Math.max(0, high[a] - from + 1)) as Vec3;
  const hu = new Int16Array(size[0] * size[1] * size[2]);
  let next = 0;
  // A few at a time: the slices of a large scan do not all fit in memory.
  const copySlices = async (): Promise<void> => {
    while (next < size[2]) {
      const k = next++;
      const slice = await load(low[2] + k);
      for (let j = 0; j < size[1]; j++) {
        const from = (low[1] + j) * grid.size[0] + low[0];
        hu.set(slice.subarray(from, from + size[0]), (k * size[1] + j) * size[0]);
      }
    }
  };
  await Promise.all([copySlices(), copySlices(), copySlices()]);
  return { grid: { ...grid, size, originMm: indexToPatient(grid, low) }, hu };
}
