import { patientToIndex, voxelCount, type Grid } from '@/lib/domain/imaging/grid';
import { interpolate } from '@/lib/domain/imaging/resample';
import { scale, type Vec3 } from '@/lib/domain/imaging/vector';
import { applyAffine, type Affine } from './affine';
import { BLOCK, blockGrid } from './block-match';
import type { WorkingImage } from './working-image';

const CENTRE = (BLOCK - 1) / 2;

/** Where a voxel lies between the block centres along one axis. */
const nodePosition = (index: number, nodeCount: number) =>
  Math.min(Math.max((index - CENTRE) / BLOCK, 0), nodeCount - 1);

/** Interpolates u to a row of voxels (j, k), leaving one vector for each block along the row. */
function blendRow(vectorsMm: Float32Array, blocks: number[], j: number, k: number, row: Float64Array): void {
  const rowLength = 3 * blocks[0];
  const nodeJ = nodePosition(j, blocks[1]);
  const nodeK = nodePosition(k, blocks[2]);
  const fj = nodeJ % 1;
  const fk = nodeK % 1;
  const dj = fj > 0 ? rowLength : 0;
  const dk = fk > 0 ? rowLength * blocks[1] : 0;
  for (let n = 0, at = rowLength * ((nodeJ | 0) + blocks[1] * (nodeK | 0)); n < rowLength; n++, at++) {
    row[n] =
      (1 - fk) * ((1 - fj) * vectorsMm[at] + fj * vectorsMm[at + dj]) +
      fk * ((1 - fj) * vectorsMm[at + dk] + fj * vectorsMm[at + dk + dj]);
  }
}

/** Turns a row's vectors in place into the moving image's indices, where the row's block centres land. */
function landRow(toIndex: Affine, spacingMm: Vec3, j: number, k: number, row: Float64Array): void {
  for (let n = 0; n < row.length; n += 3) {
    const x = row[n] + ((n / 3) * BLOCK + CENTRE) * spacingMm[0];
    const y = row[n + 1] + j * spacingMm[1];
    const z = row[n + 2] + k * spacingMm[2];
    for (let a = 0; a < 3; a++) {
      const weights = toIndex.rows[a];
      row[n + a] = weights[0] * x + weights[1] * y + weights[2] * z + toIndex.offsetMm[a];
    }
  }
}

/** The hottest loop of the method, so the common case of `interpolate` is written out in it. */
function sampleRow(
  { grid, hu }: WorkingImage,
  row: Float64Array,
  out: Float32Array,
  start: number,
  count: number,
) {
  const nx = grid.size[0] | 0;
  const ny = grid.size[1] | 0;
  const nz = grid.size[2] | 0;
  const lastPair = row.length / 3 - 2;
  for (let voxel = 0; voxel < count; voxel++) {
    const node = Math.min(((voxel - CENTRE) / BLOCK) | 0, lastPair) | 0;
    const along = (voxel - CENTRE) / BLOCK - node;
    const n = 3 * node;
    const x = row[n] + along * (row[n + 3] - row[n]);
    const y = row[n + 1] + along * (row[n + 4] - row[n + 1]);
    const z = row[n + 2] + along * (row[n + 5] - row[n + 2]);
    if (x >= 0 && y >= 0 && z >= 0 && x < nx - 1 && y < ny - 1 && z < nz - 1) {
      const i = x | 0;
      const j = y | 0;
      const k = z | 0;
      const near = (i + nx * (j + ny * k)) | 0;
      const far = (near + nx * ny) | 0;
      const a = hu[near] + (x - i) * (hu[near + 1] - hu[near]);
      const b = hu[near + nx] + (x - i) * (hu[near + nx + 1] - hu[near + nx]);
      const c = hu[far] + (x - i) * (hu[far + 1] - hu[far]);
      const d = hu[far + nx] + (x - i) * (hu[far + nx + 1] - hu[far + nx]);
      const nearHu = a + (y - j) * (b - a);
      out[start + voxel] = nearHu + (z - k) * (c + (y - j) * (d - c) - nearHu);
    } else if (x > -1 && y > -1 && z > -1 && x < nx && y < ny && z < nz) {
      out[start + voxel] = interpolate(hu, grid.size, x, y, z);
    } else {
      out[start + voxel] = NaN;
    }
  }
}

/**
 * Writes into `warped` what `moving` shows at affine(x + u(x)), for each voxel x of the grid.
 * `vectorsMm` holds u at the centres of the grid's blocks; null stands for zero.
 */
export function warpImage(
  moving: WorkingImage,
  grid: Grid,
  affine: Affine,
  vectorsMm: Float32Array | null,
  warped: Float32Array = new Float32Array(voxelCount(grid)),
): Float32Array {
  const [nx, ny, nz] = grid.size;
  const blocks = blockGrid(grid).size;
  const toIndex: Affine = {
    rows: affine.rows.map((row, a) => scale(row, 1 / moving.grid.spacingMm[a])) as Affine['rows'],
    offsetMm: patientToIndex(moving.grid, applyAffine(affine, grid.originMm)),
  };
  // A spare node repeats the last, so that even one block has a pair to interpolate between.
  const row = new Float64Array(3 * (blocks[0] + 1));
  for (let k = 0; k < nz; k++) {
    for (let j = 0; j < ny; j++) {
      if (vectorsMm) blendRow(vectorsMm, blocks, j, k, row);
      else row.fill(0);
      row.copyWithin(-3, -6, -3);
      landRow(toIndex, grid.spacingMm, j, k, row);
      sampleRow(moving, row, warped, nx * (j + ny * k), nx);
    }
  }
  return warped;
}
