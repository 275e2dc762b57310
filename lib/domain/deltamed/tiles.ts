import { indexToPatient, patientToIndex, type Grid } from '../imaging/grid';
import type { Vec3 } from '../imaging/vector';
import { perAxis } from './sampling';

/** Near its faces a tile lacks context, so only its core is kept. */
export const MARGIN_VOXELS = 8;
const LARGEST_CORE_VOXELS = 64;
/** A nodule on the pleura is a dent in the lung's outline. */
const BEYOND_LUNG_VOXELS = 3;

export interface Tiling {
  /** Holds every core. */
  grid: Grid;
  coreSize: Vec3;
  /** With their margins. Those without lung are left out. */
  tiles: { grid: Grid; corner: Vec3 }[];
}

/** Equal tiles over the given points of lung. */
export function tileLung(pointsMm: Vec3[], spacingMm: number, axes: Grid['axes']): Tiling {
  const frame: Grid = { size: [1, 1, 1], spacingMm: perAxis(() => spacingMm), originMm: pointsMm[0], axes };
  const indices = pointsMm.map((pointMm) => patientToIndex(frame, pointMm));
  const low = perAxis(
    (a) => indices.reduce((least, index) => Math.min(least, index[a]), 0) - BEYOND_LUNG_VOXELS,
  );
  const extent = perAxis(
    (a) => indices.reduce((most, index) => Math.max(most, index[a]), 0) + BEYOND_LUNG_VOXELS + 1 - low[a],
  );
  const counts = perAxis((a) => Math.ceil(extent[a] / LARGEST_CORE_VOXELS));
  const coreSize = perAxis((a) => 8 * Math.ceil(extent[a] / counts[a] / 8));
  const grid = {
    ...frame,
    size: perAxis((a) => counts[a] * coreSize[a]),
    originMm: indexToPatient(frame, low),
  };

  const corners = new Map<number, Vec3>();
  for (const index of indices) {
    const cell = perAxis((a) => Math.floor((index[a] - low[a]) / coreSize[a]));
    const corner = perAxis((a) => cell[a] * coreSize[a]);
    corners.set(cell[0] + counts[0] * (cell[1] + counts[1] * cell[2]), corner);
  }
  const size = perAxis((a) => coreSize[a] + 2 * MARGIN_VOXELS);
  const tiles = [...corners.values()].map((corner) => {
    const first = perAxis((a) => corner[a] - MARGIN_VOXELS);
    return { corner, grid: { ...grid, size, originMm: indexToPatient(grid, first) } };
  });
  return { grid, coreSize, tiles };
}

/** Copies the core of one tile's values into the array for the whole tiling. */
export function pasteCore(tiling: Tiling, corner: Vec3, tile: Float32Array, whole: Float32Array): void {
  const { coreSize, grid } = tiling;
  const [nx, ny] = coreSize.map((side) => side + 2 * MARGIN_VOXELS);
  for (let k = 0; k < coreSize[2]; k++) {
    for (let j = 0; j < coreSize[1]; j++) {
      const from = MARGIN_VOXELS + nx * (j + MARGIN_VOXELS + ny * (k + MARGIN_VOXELS));
      const to = corner[0] + grid.size[0] * (corner[1] + j + grid.size[1] * (corner[2] + k));
      whole.set(tile.subarray(from, from + coreSize[0]), to);
    }
  }
}
