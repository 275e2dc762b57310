import { indexToPatient, patientToIndex, voxelCount, type Grid } from './grid';
import { subtract, type Vec3 } from './vector';
import type { Volume } from './volume';

/**
 * A label map on another grid, matched by place in the patient and not by index. Each voxel takes the nearest
 * label, since a blend of two labels would be a third. What the map does not cover is 0.
 */
export function matchLabels(labels: Volume, grid: Grid): Volume {
  const [columns, rows, slices] = labels.grid.size;
  const indexOf = (index: Vec3): Vec3 => patientToIndex(labels.grid, indexToPatient(grid, index));
  const step = subtract(indexOf([1, 0, 0]), indexOf([0, 0, 0]));
  const hu = new Int16Array(voxelCount(grid));
  for (let k = 0, at = 0; k < grid.size[2]; k++) {
    for (let j = 0; j < grid.size[1]; j++) {
      const start = indexOf([0, j, k]);
      for (let i = 0; i < grid.size[0]; i++, at++) {
        const x = Math.round(start[0] + i * step[0]);
        const y = Math.round(start[1] + i * step[1]);
        const z = Math.round(start[2] + i * step[2]);
        if (x >= 0 && y >= 0 && z >= 0 && x < columns && y < rows && z < slices)
          hu[at] = labels.hu[x + columns * (y + rows * z)];
      }
    }
  }
  return { grid, hu };
}
