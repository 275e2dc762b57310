import { centreMm, indexToPatient, patientToIndex, voxelCount, type Grid } from '../imaging/grid';
import { interpolate } from '../imaging/resample';
import { add, scale, subtract, type Vec3 } from '../imaging/vector';
import type { Volume } from '../imaging/volume';
import { pointOf } from './regions';

export type PointMap = (pointMm: Vec3) => Vec3;

export const LOWEST_HU = -1024;
/** A map is slow to ask and smooth, so it is interpolated between nodes this far apart. */
const NODE_VOXELS = 6;

const within = (index: number, last: number): number => (index < 0 ? 0 : index > last ? last : index);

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

/** How many voxels make about `spacingMm` along each axis. */
export const binsFor = (grid: Grid, spacingMm: number): Vec3 =>
  perAxis((a) => Math.min(grid.size[a], Math.max(1, Math.floor((1.1 * spacingMm) / grid.spacingMm[a]))));

export const binnedGrid = (grid: Grid, bin: Vec3): Grid => ({
  size: perAxis((a) => Math.floor(grid.size[a] / bin[a])),
  spacingMm: perAxis((a) => grid.spacingMm[a] * bin[a]),
  originMm: indexToPatient(
    grid,
    perAxis((a) => (bin[a] - 1) / 2),
  ),
  axes: grid.axes,
});

/**
 * Averages whole voxels to about `spacingMm`, so that resampling does not alias noise. Padding counts as air.
 * A scan that is coarse enough already is not copied.
 */
export function binned(volume: Volume, spacingMm: number): Volume {
  const { grid, hu } = volume;
  const bin = binsFor(grid, spacingMm);
  if (bin.every((voxels) => voxels === 1)) return volume;
  const small = binnedGrid(grid, bin);
  const means = new Int16Array(voxelCount(small));
  const [nx, ny] = grid.size;
  const [bi, bj, bk] = bin;
  const sums = new Int32Array(small.size[0] * bi);
  for (let k = 0, at = 0; k < small.size[2]; k++) {
    for (let j = 0; j < small.size[1]; j++) {
      sums.fill(0);
      for (let row = 0; row < bj * bk; row++) {
        const first = nx * (j * bj + (row % bj) + ny * (k * bk + Math.floor(row / bj)));
        for (let i = 0; i < sums.length; i++) sums[i] += Math.max(hu[first + i], LOWEST_HU);
      }
      for (let i = 0; i < sums.length;) {
        let sum = 0;
        for (const end = i + bi; i < end; i++) sum += sums[i];
        means[at++] = Math.round(sum / (bi * bj * bk));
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
  return interpolate(values, size, within(i, size[0] - 1), within(j, size[1] - 1), within(k, size[2] - 1));
}

/** Where every NODE_VOXELS-th voxel of `target` lies in `source`: one array for each of its three indices. */
function mapNodes(source: Grid, target: Grid, map: PointMap) {
  const size = perAxis((a) => Math.floor((target.size[a] - 1) / NODE_VOXELS) + 2);
  const nodes: Grid = { ...target, size, spacingMm: scale(target.spacingMm, NODE_VOXELS) };
  const indices = [0, 1, 2].map(() => new Float32Array(voxelCount(nodes)));
  for (let node = 0; node < indices[0].length; node++) {
    patientToIndex(source, map(pointOf(nodes, node))).forEach((index, a) => (indices[a][node] = index));
  }
  return { size, indices };
}

const floored = (hu: number): number => (hu < LOWEST_HU ? LOWEST_HU : hu);

function between(from: number, to: number, share: number): number {
  return floored(from) + share * (floored(to) - floored(from));
}

/** `trilinear` along a row, given the indices at its nodes. Written out, because most of a run's sampling is here. */
function sampleRow({ grid, hu }: Volume, [xs, ys, zs]: Float32Array[], row: Float32Array): void {
  const [nx, ny, nz] = grid.size;
  for (let at = 0; at < row.length; at++) {
    const n = (at / NODE_VOXELS) | 0;
    const t = at / NODE_VOXELS - n;
    const x = within(xs[n] + t * (xs[n + 1] - xs[n]), nx - 1);
    const y = within(ys[n] + t * (ys[n + 1] - ys[n]), ny - 1);
    const z = within(zs[n] + t * (zs[n + 1] - zs[n]), nz - 1);
    const i = x | 0;
    const j = y | 0;
    const k = z | 0;
    const di = i < nx - 1 ? 1 : 0;
    const dj = j < ny - 1 ? nx : 0;
    const near = i + nx * (j + ny * k);
    const far = k < nz - 1 ? near + nx * ny : near;
    const a = between(hu[near], hu[near + di], x - i);
    const b = between(hu[near + dj], hu[near + dj + di], x - i);
    const c = between(hu[far], hu[far + di], x - i);
    const d = between(hu[far + dj], hu[far + dj + di], x - i);
    const nearValue = a + (y - j) * (b - a);
    row[at] = nearValue + (z - k) * (c + (y - j) * (d - c) - nearValue);
  }
}

/** The volume's HU at each voxel of `target`, with padding as air. `map` takes the target's points into its space. */
export function sampleOnto(
  volume: Volume,
  target: Grid,
  map: PointMap = (point) => point,
  room: Float32Array = new Float32Array(voxelCount(target)),
): Float32Array {
  const nodes = mapNodes(volume.grid, target, map);
  const values = room.subarray(0, voxelCount(target));
  const [nx, ny, nz] = target.size;
  const rows = nodes.indices.map(() => new Float32Array(nodes.size[0]));
  for (let k = 0, at = 0; k < nz; k++) {
    for (let j = 0; j < ny; j++) {
      for (let a = 0; a < 3; a++) {
        for (let n = 0; n < nodes.size[0]; n++) {
          rows[a][n] = interpolate(nodes.indices[a], nodes.size, n, j / NODE_VOXELS, k / NODE_VOXELS);
        }
      }
      sampleRow(volume, rows, values.subarray(at, (at += nx)));
    }
  }
  return values;
}
