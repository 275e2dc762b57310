import { patientToIndex, voxelCount, type Grid } from '../imaging/grid';
import { distance } from '../imaging/vector';
import type { Timepoint } from '../imaging/volume';
import type { Sighting } from './measure';
import { pointOf } from './regions';
import { respaced, trilinear } from './sampling';
import type { HeatMap } from './result';

const SPACING_MM = 2;

/** The change head's answer around each reported change. A date without the lesion gets none: it would look like one. */
export function paintHeatMap(scanGrid: Grid, timepoint: Timepoint, changes: Sighting[]): HeatMap {
  const grid = respaced(scanGrid, SPACING_MM);
  const [nx, ny] = grid.size;
  const values = new Uint8Array(voxelCount(grid));
  for (const { locationMm, largestMm, patch } of changes.filter((change) => change[timepoint])) {
    const reachMm = 0.8 * largestMm + 3;
    const source = patch.grids[timepoint];
    const [is, js, ks] = patientToIndex(grid, locationMm[timepoint]).map((middle, a) =>
      [...Array(grid.size[a]).keys()].filter((index) => Math.abs(index - middle) * SPACING_MM <= reachMm),
    );
    for (const voxel of ks.flatMap((k) => js.flatMap((j) => is.map((i) => i + nx * (j + ny * k))))) {
      const pointMm = pointOf(grid, voxel);
      if (distance(pointMm, locationMm[timepoint]) > reachMm) continue;
      const strength = trilinear(patch.change, source.size, ...patientToIndex(source, pointMm));
      values[voxel] = Math.max(values[voxel], Math.round(255 * strength));
    }
  }
  return { grid, values };
}
