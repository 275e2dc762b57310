import { indexToPatient, voxelCount, type Grid } from '@/lib/domain/imaging/grid';
import { scale, type Vec3 } from '@/lib/domain/imaging/vector';
import type { WorkingImage } from './working-image';

/** Voxels along a block's side. */
export const BLOCK = 4;
/** Variation below about this is noise, and should pull on nothing. */
const NOISE_HU = 12;
const FEWEST_VOXELS = 12;

/** How well each block of two images agrees, and which way to move it to agree better. */
export interface BlockMatches {
  /** The blocks' centres. */
  grid: Grid;
  /** The share of the block that both images know; zero where both are flat. */
  weight: Float32Array;
  /** Normalised cross-correlation, which a change of contrast phase or lung density leaves alone. */
  correlation: Float32Array;
  /** The standard deviation in the more varied image. */
  contrastHu: Float32Array;
  /** The gradient of (1 − correlation) for a shift of the block: x, y, z, per mm. */
  gradient: Float32Array;
  /** Its Gauss-Newton Hessian: xx, xy, xz, yy, yz, zz, per mm². */
  hessian: Float32Array;
}

/** A block whose content changed correlates badly, and gives way. Some trust remains, or a bad start would stick. */
export const trustIn = (correlation: number): number => Math.max(0.2, correlation);

export function blockGrid(grid: Grid): Grid {
  const centre = (BLOCK - 1) / 2;
  return {
    size: grid.size.map((count) => Math.ceil(count / BLOCK)) as Vec3,
    spacingMm: scale(grid.spacingMm, BLOCK),
    originMm: indexToPatient(grid, [centre, centre, centre]),
    axes: grid.axes,
  };
}

/** `warped` lies on the fixed image's grid. */
export function matchBlocks(fixed: WorkingImage, warped: Float32Array): BlockMatches {
  const grid = blockGrid(fixed.grid);
  const count = voxelCount(grid);
  const matches: BlockMatches = {
    grid,
    weight: new Float32Array(count),
    correlation: new Float32Array(count),
    contrastHu: new Float32Array(count),
    gradient: new Float32Array(3 * count),
    hessian: new Float32Array(6 * count),
  };
  let block = 0;
  for (let k = 0; k < grid.size[2]; k++) {
    for (let j = 0; j < grid.size[1]; j++) {
      for (let i = 0; i < grid.size[0]; i++) {
        matchBlock(fixed, warped, i * BLOCK, j * BLOCK, k * BLOCK, matches, block++);
      }
    }
  }
  return matches;
}

function matchBlock(
  { grid, hu: fixed }: WorkingImage,
  warped: Float32Array,
  i0: number,
  j0: number,
  k0: number,
  matches: BlockMatches,
  block: number,
): void {
  // `| 0` keeps the index arithmetic in integers, even where the size is stored as doubles.
  const nx = grid.size[0] | 0;
  const ny = grid.size[1] | 0;
  const nz = grid.size[2] | 0;
  const i1 = Math.min(i0 + BLOCK, nx);
  const j1 = Math.min(j0 + BLOCK, ny);
  const k1 = Math.min(k0 + BLOCK, nz);

  // prettier-ignore
  let n = 0, sumF = 0, sumM = 0, sumFF = 0, sumMM = 0, sumFM = 0;
  for (let k = k0; k < k1; k++) {
    for (let j = j0; j < j1; j++) {
      for (let at = i0 + nx * (j + ny * k), end = at + i1 - i0; at < end; at++) {
        const f = fixed[at];
        const m = warped[at];
        if (Number.isNaN(f + m)) continue;
        n++;
        sumF += f;
        sumM += m;
        sumFF += f * f;
        sumMM += m * m;
        sumFM += f * m;
      }
    }
  }
  if (n < FEWEST_VOXELS) return;
  const meanF = sumF / n;
  const meanM = sumM / n;
  const varianceF = sumFF / n - meanF * meanF;
  const varianceM = sumMM / n - meanM * meanM;
  if (varianceF + varianceM < 0.25 * NOISE_HU ** 2) return;
  const scaleF = 1 / Math.sqrt(varianceF + NOISE_HU ** 2);
  const scaleM = 1 / Math.sqrt(varianceM + NOISE_HU ** 2);
  const correlation = (sumFM / n - meanF * meanM) * scaleF * scaleM;

  // Both images' slopes take part, which treats them alike and converges faster than either alone.
  // prettier-ignore
  let bx = 0, by = 0, bz = 0, gx = 0, gy = 0, gz = 0, px = 0, py = 0, pz = 0,
    xx = 0, xy = 0, xz = 0, yy = 0, yz = 0, zz = 0;
  const perMmX = 0.25 / grid.spacingMm[0];
  const perMmY = 0.25 / grid.spacingMm[1];
  const perMmZ = 0.25 / grid.spacingMm[2];
  for (let k = k0; k < k1; k++) {
    const dk = k > 0 && k < nz - 1 ? nx * ny : 0;
    for (let j = j0; j < j1; j++) {
      const dj = j > 0 && j < ny - 1 ? nx : 0;
      for (let i = i0, at = i0 + nx * (j + ny * k); i < i1; i++, at++) {
        const f = (fixed[at] - meanF) * scaleF;
        const m = (warped[at] - meanM) * scaleM;
        if (Number.isNaN(f + m)) continue;
        const di = i > 0 && i < nx - 1 ? 1 : 0;
        let fx = (fixed[at + di] - fixed[at - di]) * scaleF;
        let fy = (fixed[at + dj] - fixed[at - dj]) * scaleF;
        let fz = (fixed[at + dk] - fixed[at - dk]) * scaleF;
        let mx = (warped[at + di] - warped[at - di]) * scaleM;
        let my = (warped[at + dj] - warped[at - dj]) * scaleM;
        let mz = (warped[at + dk] - warped[at - dk]) * scaleM;
        if (Number.isNaN(fx + mx)) fx = mx = 0;
        if (Number.isNaN(fy + my)) fy = my = 0;
        if (Number.isNaN(fz + mz)) fz = mz = 0;
        const residualF = m - correlation * f;
        const residualM = correlation * m - f;
        bx += fx * residualF + mx * residualM;
        by += fy * residualF + my * residualM;
        bz += fz * residualF + mz * residualM;
        const x = fx + mx;
        const y = fy + my;
        const z = fz + mz;
        const shared = 0.5 * (f + m);
        gx += x;
        gy += y;
        gz += z;
        px += x * shared;
        py += y * shared;
        pz += z * shared;
        xx += x * x;
        xy += x * y;
        xz += x * z;
        yy += y * y;
        yz += y * z;
        zz += z * z;
      }
    }
  }

  const { gradient, hessian } = matches;
  const share = 1 / BLOCK ** 3;
  matches.weight[block] = n * share;
  matches.correlation[block] = correlation;
  matches.contrastHu[block] = Math.sqrt(Math.max(varianceF, varianceM));
  gradient[3 * block] = bx * perMmX * share;
  gradient[3 * block + 1] = by * perMmY * share;
  gradient[3 * block + 2] = bz * perMmZ * share;
  // A shift that only changes the block's mean or contrast is invisible to the correlation.
  hessian[6 * block] = (xx - (gx * gx + px * px) / n) * perMmX * perMmX * share;
  hessian[6 * block + 1] = (xy - (gx * gy + px * py) / n) * perMmX * perMmY * share;
  hessian[6 * block + 2] = (xz - (gx * gz + px * pz) / n) * perMmX * perMmZ * share;
  hessian[6 * block + 3] = (yy - (gy * gy + py * py) / n) * perMmY * perMmY * share;
  hessian[6 * block + 4] = (yz - (gy * gz + py * pz) / n) * perMmY * perMmZ * share;
  hessian[6 * block + 5] = (zz - (gz * gz + pz * pz) / n) * perMmZ * perMmZ * share;
}
