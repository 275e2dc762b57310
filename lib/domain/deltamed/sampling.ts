import { centreMm, indexToPatient, patientToIndex, voxelCount, type Grid } from '../imaging/grid';
import { interpolate } from '../imaging/resample';
import { add, subtract, type Vec3 } from '../imaging/vector';
import type { Volume } from '../imaging/volume';

export type PointMap = (pointMm: Vec3) => Vec3;

const LOWEST_HU = -1024;
/** A map is asked once in this many voxels along a row, and taken as straight in between. */
const RUN_VOXELS = 8;

export const perAxis = (value: (axis: number) => number): Vec3 => [value(0), value(1), value(2)];

/** A grid of cubic voxels with its middle at a given point. */
export function centredGrid(middleMm: Vec3, size: Vec3, spacingMm: number, axes: Grid['axes']): Grid {
  const grid: Grid = { size, spacingMm: [spacingMm, spacingMm, spacingMm], originMm: [0, 0, 0], axes };
  return { ...grid, originMm: subtract(middleMm, centreMm(grid)) };
}

/** The same region in cubic voxels. */
export function respaced(grid: Grid, spacingMm: number): Grid {
  const size = perAxis((a) => Math.max(1, Math.round((grid.size[a] * grid.spacingMm[a]) / spacingMm)));
  return centredGrid(centreMm(grid), size, spacingMm, grid.axes);
}

export const shifted = (grid: Grid, offsetMm: Vec3): Grid => ({
  ...grid,
  originMm: add(grid.originMm, offsetMm),
});

/** Averages whole voxels to about `spacingMm`, so that resampling does not alias noise. Padding becomes air. */
export function binned({ grid, hu }: Volume, spacingMm: number): Volume {
  const bin = perAxis((a) =>
    Math.min(grid.size[a], Math.max(1, Math.floor((1.1 * spacingMm) / grid.spacingMm[a]))),
  );
  const small: Grid = {
    size: perAxis((a) => Math.floor(grid.size[a] / bin[a])),
    spacingMm: perAxis((a) => grid.spacingMm[a] * bin[a]),
    originMm: indexToPatient(
      grid,
      perAxis((a) => (bin[a] - 1) / 2),
    ),
    axes: grid.axes,
  };
  const means = new Int16Array(voxelCount(small));
  const [nx, ny] = grid.size;
  for (let k = 0, at = 0; k < small.size[2]; k++) {
    for (let j = 0; j < small.size[1]; j++) {
      for (let i = 0; i < small.size[0]; i++) {
        let sum = 0;
        for (let c = 0; c < bin[2]; c++) {
          for (let b = 0; b < bin[1]; b++) {
            const first = i * bin[0] + nx * (j * bin[1] + b + ny * (k * bin[2] + c));
            for (let a = 0; a < bin[0]; a++) sum += Math.max(hu[first + a], LOWEST_HU);
          }
        }
        means[at++] = Math.round(sum / (bin[0] * bin[1] * bin[2]));
      }
    }
  }
  return { grid: small, hu: means };
}

/** The value at a continuous index. Beyond the edge it is the edge's value, as in training. */
export function trilinear(
  values: Int16Array | Float32Array,
  size: Vec3,
  i: number,
  j: number,
  k: number,
): number {
  const x = Math.min(Math.max(i, 0), size[0] - 1);
  const y = Math.min(Math.max(j, 0), size[1] - 1);
  const z = Math.min(Math.max(k, 0), size[2] - 1);
  return interpolate(values, size, x, y, z);
}

/** The volume's HU at each voxel of `target`; `map` takes the target's points into the volume's space. */
export function sampleOnto(
  { grid, hu }: Volume,
  target: Grid,
  map: PointMap = (point) => point,
): Float32Array {
  const values = new Float32Array(voxelCount(target));
  const sourceIndex = (index: Vec3) => patientToIndex(grid, map(indexToPatient(target, index)));
  const [nx, ny, nz] = target.size;
  for (let k = 0, at = 0; k < nz; k++) {
    for (let j = 0; j < ny; j++) {
      let from = sourceIndex([0, j, k]);
      for (let first = 0; first < nx; first += RUN_VOXELS) {
        const to = sourceIndex([first + RUN_VOXELS, j, k]);
        const step = subtract(to, from);
        for (let n = 0; n < RUN_VOXELS && first + n < nx; n++) {
          const t = n / RUN_VOXELS;
          const x = from[0] + t * step[0];
          values[at++] = trilinear(hu, grid.size, x, from[1] + t * step[1], from[2] + t * step[2]);
        }
        from = to;
      }
    }
  }
  return values;
}
