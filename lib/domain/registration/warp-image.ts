import { voxelCount, type Grid } from '@/lib/domain/imaging/grid';
import { interpolate } from '@/lib/domain/imaging/resample';
import { applyAffine, type Affine } from './affine';
import { BLOCK } from './block-match';
import type { WorkingImage } from './working-image';

/** Where a voxel lies between the block centres along one axis. */
const nodePosition = (index: number, nodeCount: number) =>
  Math.min(Math.max((index - (BLOCK - 1) / 2) / BLOCK, 0), nodeCount - 1);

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
  const [bx, by, bz] = grid.size.map((count) => Math.ceil(count / BLOCK));
  const { size, spacingMm, originMm } = moving.grid;
  const [xx, xy, xz, yx, yy, yz, zx, zy, zz] = affine.rows.flatMap((row, a) =>
    row.map((v) => v / spacingMm[a]),
  );
  const [x0, y0, z0] = applyAffine(affine, grid.originMm).map((mm, a) => (mm - originMm[a]) / spacingMm[a]);
  const [sx, sy, sz] = grid.spacingMm;
  const positions = Float64Array.from({ length: nx }, (_, i) => nodePosition(i, bx));
  // One spare node, so that the last voxel of a row needs no special case.
  const row = new Float64Array(3 * (bx + 1));
  const values = moving.hu;
  let out = 0;
  for (let k = 0; k < nz; k++) {
    const nodeK = nodePosition(k, bz);
    const fk = nodeK - Math.floor(nodeK);
    for (let j = 0; j < ny; j++) {
      if (vectorsMm) {
        const nodeJ = nodePosition(j, by);
        const fj = nodeJ - Math.floor(nodeJ);
        const dj = fj > 0 ? 3 * bx : 0;
        const dk = fk > 0 ? 3 * bx * by : 0;
        let at = 3 * bx * (Math.floor(nodeJ) + by * Math.floor(nodeK));
        for (let n = 0; n < 3 * bx; n++, at++) {
          row[n] =
            (1 - fk) * ((1 - fj) * vectorsMm[at] + fj * vectorsMm[at + dj]) +
            fk * ((1 - fj) * vectorsMm[at + dk] + fj * vectorsMm[at + dk + dj]);
        }
      }
      for (let i = 0; i < nx; i++) {
        const node = positions[i] | 0;
        const fi = positions[i] - node;
        const n = 3 * node;
        const x = i * sx + row[n] + fi * (row[n + 3] - row[n]);
        const y = j * sy + row[n + 1] + fi * (row[n + 4] - row[n + 1]);
        const z = k * sz + row[n + 2] + fi * (row[n + 5] - row[n + 2]);
        warped[out++] = interpolate(
          values,
          size,
          x0 + xx * x + xy * y + xz * z,
          y0 + yx * x + yy * y + yz * z,
          z0 + zx * x + zy * y + zz * z,
        );
      }
    }
  }
  return warped;
}
