import { covers, indexToPatient, patientToIndex, type Grid } from '../imaging/grid';
import { cornersMm } from '../imaging/resample';
import { isPadding, type Volume } from '../imaging/volume';
import { runsByCanonicalName } from './lesions';
import type { MaskSet, Runs } from './mask-set';
import { boxOf, indexOfVoxel } from './runs';

/** Voxels on the grid on which they were drawn. */
export interface Piece {
  grid: Grid;
  runs: Runs;
}

/** Of the volume drawn, the share that the scan covers; 1 where nothing is drawn. */
export function shareCovered(pieces: Piece[], scan: Grid): number {
  let [drawn, covered] = [0, 0];
  for (const { grid, runs } of pieces) {
    const voxelMm3 = grid.spacingMm[0] * grid.spacingMm[1] * grid.spacingMm[2];
    for (let r = 0; r < runs.length; r += 2) {
      const mm3 = (runs[r + 1] - runs[r]) * voxelMm3;
      drawn += mm3;
      if (covers(scan, indexToPatient(grid, indexOfVoxel((runs[r] + runs[r + 1]) >>> 1, grid.size))))
        covered += mm3;
    }
  }
  return drawn === 0 ? 1 : covered / drawn;
}

/** Whether one grid could have been cut from the other, and then resampled. */
export function isCropOf(part: Grid, whole: Grid): boolean {
  return cornersMm(part).every((corner) =>
    patientToIndex(whole, corner).every((index, a) => index >= -1 && index <= whole.size[a]),
  );
}

const SOLID = ['liver', 'spleen', 'kidney_left', 'kidney_right', 'aorta'] as const;
const [AIR_BELOW_HU, FAT_BELOW_HU] = [-200, -50];

/** Signs in the voxels that a mask set was drawn on another scan, or mirrored. Both are on one canonical grid. */
export function signsOfMisfit(
  masks: MaskSet,
  { grid, hu }: Volume,
): { isGrave: boolean; sentence: string }[] {
  const declared = runsByCanonicalName(masks);
  let [all, air, fat] = [0, 0, 0];
  for (const runs of SOLID.flatMap((name) => declared.get(name) ?? [])) {
    for (let r = 0; r < runs.length; r += 2) {
      for (let at = runs[r]; at < runs[r + 1]; at++) {
        if (isPadding(hu[at])) continue;
        all++;
        if (hu[at] < AIR_BELOW_HU) air++;
        if (hu[at] < FAT_BELOW_HU) fat++;
      }
    }
  }
  const signs = [];
  if (fat > 0.12 * all) {
    signs.push({
      isGrave: air > 0.15 * all || fat > 0.3 * all,
      sentence: `${Math.round((100 * fat) / all)}% of the solid organs’ voxels lie on fat or air: the masks may be shifted, mirrored or of another scan.`,
    });
  }
  const [left, right] = [declared.get('kidney_left'), declared.get('kidney_right')];
  if (left?.length && right?.length && boxOf(left, grid).max[0] < boxOf(right, grid).min[0]) {
    signs.push({
      isGrave: false,
      sentence: 'The left kidney lies on the patient’s right: the sides may be swapped.',
    });
  }
  return signs;
}
