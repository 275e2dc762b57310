import { indexToPatient, voxelCount, type Grid } from '@/lib/domain/imaging/grid';

const MIB = 2 ** 20;
/** 512×512×1024. */
const WHOLE_SCAN_BYTES = 512 * MIB;
/** Less, because original slices are held beside it. */
const COARSE_SCAN_BYTES = 320 * MIB;

export const bytesOf = (grid: Grid): number => 2 * voxelCount(grid);

/** How many voxels along i and along j become one, so that every slice of the scan can stay in memory. */
export function coarseStep(grid: Grid): number {
  const bytes = bytesOf(grid);
  return bytes <= WHOLE_SCAN_BYTES ? 1 : Math.ceil(Math.sqrt(bytes / COARSE_SCAN_BYTES));
}

export function coarseGrid(grid: Grid, step: number): Grid {
  const { size, spacingMm, axes } = grid;
  return {
    size: [Math.ceil(size[0] / step), Math.ceil(size[1] / step), size[2]],
    spacingMm: [spacingMm[0] * step, spacingMm[1] * step, spacingMm[2]],
    originMm: indexToPatient(grid, [(step - 1) / 2, (step - 1) / 2, 0]),
    axes,
  };
}

/** The mean of each step × step square. */
export function coarseSlice(hu: Int16Array, columns: number, rows: number, step: number): Int16Array {
  const means = new Int16Array(Math.ceil(columns / step) * Math.ceil(rows / step));
  let at = 0;
  for (let top = 0; top < rows; top += step) {
    const bottom = Math.min(rows, top + step);
    for (let left = 0; left < columns; left += step) {
      const right = Math.min(columns, left + step);
      let sum = 0;
      for (let j = top; j < bottom; j++) for (let i = left; i < right; i++) sum += hu[j * columns + i];
      means[at++] = Math.round(sum / ((bottom - top) * (right - left)));
    }
  }
  return means;
}
