import { indexToPatient, patientToIndex, type Grid } from '../imaging/grid';
import type { Vec3 } from '../imaging/vector';
import { perAxis } from './sampling';

/** Near its faces a tile lacks context, so only its core is kept. */
export const MARGIN_VOXELS = 8;
/** About a third of one lung. Larger tiles waste less on margins, but fit the lung less closely. */
const LARGEST_CORE_VOXELS: Vec3 = [112, 160, 80];
/** A nodule on the pleura is a dent in the lung's outline. */
const BEYOND_LUNG_VOXELS = 4;

export interface Tile {
  /** With its margins. Each side is a multiple of 8. */
  grid: Grid;
  /** Where its core lies in the tiling's grid. */
  corner: Vec3;
  coreSize: Vec3;
}

export interface Tiling {
  /** Holds every core. */
  grid: Grid;
  tiles: Tile[];
}

/** The voxels near the given indices: from `low` up to, and not including, `high`. */
function boxAround(indices: Vec3[]): { low: Vec3; high: Vec3 } {
  const extreme = (a: number, pick: typeof Math.min): number =>
    Math.round(indices.reduce((best, index) => pick(best, index[a]), indices[0][a]));
  return {
    low: perAxis((a) => extreme(a, Math.min) - BEYOND_LUNG_VOXELS),
    high: perAxis((a) => extreme(a, Math.max) + BEYOND_LUNG_VOXELS + 1),
  };
}

/** Cuts the box around the given points of lung into equal cells, and shrinks each to the lung that it holds. */
export function tileLung(pointsMm: Vec3[], spacingMm: number, axes: Grid['axes']): Tiling {
  const frame: Grid = { size: [1, 1, 1], spacingMm: perAxis(() => spacingMm), originMm: pointsMm[0], axes };
  const { low, high } = boxAround(pointsMm.map((pointMm) => patientToIndex(frame, pointMm)));
  const grid = { ...frame, size: perAxis((a) => high[a] - low[a]), originMm: indexToPatient(frame, low) };
  const indices = pointsMm.map((pointMm) => patientToIndex(grid, pointMm));
  const [xs, ys, zs] = grid.size.map((side, a) => {
    const count = Math.ceil(side / LARGEST_CORE_VOXELS[a]);
    return Array.from({ length: count }, (_, n) => [n, n + 1].map((end) => Math.round((end * side) / count)));
  });

  const cells = zs.flatMap((z) => ys.flatMap((y) => xs.map((x) => [x, y, z])));
  const tiles = cells.flatMap((cell): Tile[] => {
    const near = indices.filter((index) =>
      cell.every(
        ([from, to], a) => index[a] > from - BEYOND_LUNG_VOXELS && index[a] < to + BEYOND_LUNG_VOXELS - 1,
      ),
    );
    if (near.length === 0) return [];
    const box = boxAround(near);
    const corner = perAxis((a) => Math.max(box.low[a], cell[a][0]));
    const coreSize = perAxis((a) => Math.min(box.high[a], cell[a][1]) - corner[a]);
    const size = perAxis((a) => 8 * Math.ceil(coreSize[a] / 8) + 2 * MARGIN_VOXELS);
    const first = perAxis((a) => corner[a] - MARGIN_VOXELS);
    return [{ corner, coreSize, grid: { ...grid, size, originMm: indexToPatient(grid, first) } }];
  });
  return { grid, tiles };
}

/** Visits each voxel of a tile's core, by its place in the tile and its place in the tiling's grid. */
export function forEachInCore(
  { grid }: Tiling,
  tile: Tile,
  visit: (inTile: number, inTiling: number) => void,
): void {
  const { corner, coreSize } = tile;
  const [nx, ny] = tile.grid.size;
  for (let k = 0; k < coreSize[2]; k++) {
    for (let j = 0; j < coreSize[1]; j++) {
      const from = MARGIN_VOXELS + nx * (j + MARGIN_VOXELS + ny * (k + MARGIN_VOXELS));
      const to = corner[0] + grid.size[0] * (corner[1] + j + grid.size[1] * (corner[2] + k));
      for (let i = 0; i < coreSize[0]; i++) visit(from + i, to + i);
    }
  }
}
