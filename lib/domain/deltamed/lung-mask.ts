import type { Grid } from '../imaging/grid';
import type { Vec3 } from '../imaging/vector';
import type { Volume } from '../imaging/volume';
import { median, regionsAbove, volumeMm3, voxelAt, type Region } from './regions';
import { binned, sampleOnto, respaced } from './sampling';

/** Aerated lung and the airways that join it, on a coarse grid in the scan's own space. */
export interface LungMask {
  grid: Grid;
  inside: Uint8Array;
  voxels: Region;
  /** The air around the patient, as far as the scan shows it. */
  surroundingAir: Region;
}

const SPACING_MM = 3;
const AIR_BELOW_HU = -450;
const TISSUE_ABOVE_HU = -250;
/** Thicker than a table's shell, thinner than any chest wall. */
const WALL_VOXELS = 3;
const SMALLEST_LUNG_MM3 = 100_000;
/** Lung holds some tissue even in emphysema; bowel gas and room air hold none. */
const PURE_GAS_BELOW_HU = -965;

/** Air that reaches a corner of its slice. A cropped lung may touch a side, but never a corner. */
function takeSurroundingAir(air: Uint8Array, [nx, ny, nz]: Vec3): Region {
  const corners = [0, nx - 1, nx * (ny - 1), nx * ny - 1];
  const taken: Region = [];
  for (let k = 0; k < nz; k++) {
    const slice = air.subarray(k * nx * ny, (k + 1) * nx * ny);
    for (const region of regionsAbove(slice, [nx, ny, 1], 0)) {
      if (!corners.some((corner) => region.includes(corner))) continue;
      for (const voxel of region) {
        slice[voxel] = 0;
        taken.push(k * nx * ny + voxel);
      }
    }
  }
  return taken;
}

/** In how many of the four directions within its slice each voxel has a wall of tissue. */
function countWalls(hu: Float32Array, [nx, ny, nz]: Vec3): Uint8Array {
  const walls = new Uint8Array(hu.length);
  const sweep = (first: number, stride: number, count: number) => {
    for (let n = 0, at = first, tissue = 0; n < count; n++, at += stride) {
      if (tissue >= WALL_VOXELS) walls[at]++;
      else if (hu[at] > TISSUE_ABOVE_HU) tissue++;
    }
  };
  for (let k = 0; k < nz; k++) {
    const slice = k * nx * ny;
    for (let j = 0; j < ny; j++) {
      sweep(slice + j * nx, 1, nx);
      sweep(slice + j * nx + nx - 1, -1, nx);
    }
    for (let i = 0; i < nx; i++) {
      sweep(slice + i, nx, ny);
      sweep(slice + i + nx * (ny - 1), -nx, ny);
    }
  }
  return walls;
}

export function findLungs(volume: Volume): LungMask {
  const grid = respaced(volume.grid, SPACING_MM);
  const hu = sampleOnto(binned(volume, SPACING_MM), grid);
  const air = new Uint8Array(hu.length).map((_, voxel) => Number(hu[voxel] < AIR_BELOW_HU));
  const surroundingAir = takeSurroundingAir(air, grid.size);
  const walls = countWalls(hu, grid.size);
  const enclosed = air.map((isAir, voxel) => (walls[voxel] >= 3 ? isAir : 0));

  const strides = [1, grid.size[0], grid.size[0] * grid.size[1]];
  const isLung = (region: Region) => {
    if (volumeMm3(grid, region) < SMALLEST_LUNG_MM3) return false;
    // Voxels on the rim are mixed with the wall, and make gas look like lung.
    const core = region.filter((voxel) => strides.every((step) => air[voxel - step] && air[voxel + step]));
    return core.length > region.length / 4 && median(core.map((voxel) => hu[voxel])) > PURE_GAS_BELOW_HU;
  };
  const voxels = regionsAbove(enclosed, grid.size, 0).filter(isLung).flat();
  const inside = new Uint8Array(hu.length);
  for (const voxel of voxels) inside[voxel] = 1;
  return { grid, inside, voxels, surroundingAir };
}

export function inLung({ grid, inside }: LungMask, pointMm: Vec3): boolean {
  const voxel = voxelAt(grid, pointMm);
  return voxel !== null && inside[voxel] === 1;
}
