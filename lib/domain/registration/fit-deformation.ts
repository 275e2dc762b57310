import type { Grid } from '@/lib/domain/imaging/grid';
import type { Affine } from './affine';
import { matchBlocks, trustIn, type BlockMatches } from './block-match';
import type { DisplacementField } from './displacement-field';
import { unfold } from './unfold';
import { warpImage } from './warp-image';
import type { WorkingImage } from './working-image';

/** Keeps a block from leaping further than its match can foresee, per squared node spacing. */
const DAMPING = 0.15;
const SWEEPS = 12;
const OVER_RELAXATION = 1.6;
/** The weight of the field's squared gradient against the blocks' disagreement. */
const SMOOTHNESS = 0.5;

/**
 * One Gauss-Newton step on Σ (1 − correlation) + smoothness · |∇u|² / 2, by successive over-relaxation.
 * Where no block matched, the smoothness term alone carries the neighbours' motion in.
 */
function relax(grid: Grid, u: Float32Array, matches: BlockMatches, ignored?: Uint8Array): void {
  const [nx, ny, nz] = grid.size;
  const [wx, wy, wz] = grid.spacingMm.map((mm) => SMOOTHNESS / mm ** 2);
  const damping = DAMPING / Math.min(...grid.spacingMm) ** 2;
  const { weight, correlation, gradient, hessian } = matches;
  // For each node: the inverse of its 3×3 diagonal block (six values), then the data's right-hand side.
  const equations = new Float32Array(9 * weight.length);
  for (let k = 0, node = 0; k < nz; k++) {
    for (let j = 0; j < ny; j++) {
      for (let i = 0; i < nx; i++, node++) {
        const trust = ignored?.[node] ? 0 : trustIn(correlation[node]);
        const hold = damping * (trust > 0 ? Math.max(weight[node], 0.01) : 0.01);
        let xx = trust * hessian[6 * node] + hold;
        const xy = trust * hessian[6 * node + 1];
        const xz = trust * hessian[6 * node + 2];
        let yy = trust * hessian[6 * node + 3] + hold;
        const yz = trust * hessian[6 * node + 4];
        let zz = trust * hessian[6 * node + 5] + hold;
        const at = 3 * node;
        const e = 9 * node;
        equations[e + 6] = xx * u[at] + xy * u[at + 1] + xz * u[at + 2] - trust * gradient[at];
        equations[e + 7] = xy * u[at] + yy * u[at + 1] + yz * u[at + 2] - trust * gradient[at + 1];
        equations[e + 8] = xz * u[at] + yz * u[at + 1] + zz * u[at + 2] - trust * gradient[at + 2];
        const neighbours = 2 * (wx + wy + wz);
        xx += neighbours;
        yy += neighbours;
        zz += neighbours;
        const determinant = xx * (yy * zz - yz * yz) + xy * (xz * yz - xy * zz) + xz * (xy * yz - xz * yy);
        equations[e] = (yy * zz - yz * yz) / determinant;
        equations[e + 1] = (xz * yz - xy * zz) / determinant;
        equations[e + 2] = (xy * yz - xz * yy) / determinant;
        equations[e + 3] = (xx * zz - xz * xz) / determinant;
        equations[e + 4] = (xy * xz - xx * yz) / determinant;
        equations[e + 5] = (xx * yy - xy * xy) / determinant;
      }
    }
  }
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (let k = 0, at = 0; k < nz; k++) {
      // At an edge the node stands in for its missing neighbour.
      const below = k > 0 ? -3 * nx * ny : 0;
      const above = k < nz - 1 ? 3 * nx * ny : 0;
      for (let j = 0; j < ny; j++) {
        const front = j > 0 ? -3 * nx : 0;
        const back = j < ny - 1 ? 3 * nx : 0;
        for (let i = 0; i < nx; i++, at += 3) {
          const right = i > 0 ? -3 : 0;
          const left = i < nx - 1 ? 3 : 0;
          const e = 3 * at;
          let x = equations[e + 6] + wx * (u[at + right] + u[at + left]);
          let y = equations[e + 7] + wx * (u[at + 1 + right] + u[at + 1 + left]);
          let z = equations[e + 8] + wx * (u[at + 2 + right] + u[at + 2 + left]);
          x += wy * (u[at + front] + u[at + back]) + wz * (u[at + below] + u[at + above]);
          y += wy * (u[at + 1 + front] + u[at + 1 + back]) + wz * (u[at + 1 + below] + u[at + 1 + above]);
          z += wy * (u[at + 2 + front] + u[at + 2 + back]) + wz * (u[at + 2 + below] + u[at + 2 + above]);
          const bestX = equations[e] * x + equations[e + 1] * y + equations[e + 2] * z;
          const bestY = equations[e + 1] * x + equations[e + 3] * y + equations[e + 4] * z;
          const bestZ = equations[e + 2] * x + equations[e + 4] * y + equations[e + 5] * z;
          u[at] += OVER_RELAXATION * (bestX - u[at]);
          u[at + 1] += OVER_RELAXATION * (bestY - u[at + 1]);
          u[at + 2] += OVER_RELAXATION * (bestZ - u[at + 2]);
        }
      }
    }
  }
}

export interface DeformationSchedule {
  stepCount: number;
  /** Blocks that only follow their neighbours. */
  ignored?: Uint8Array;
  onStep(): void;
}

/** Improves u in place, so that `moving` at affine(x + u(x)) looks like `fixed` at x. It lies on the blocks' centres. */
export function fitDeformation(
  fixed: WorkingImage,
  moving: WorkingImage,
  affine: Affine,
  u: DisplacementField,
  { stepCount, ignored, onStep }: DeformationSchedule,
): void {
  const warped = new Float32Array(fixed.hu.length);
  for (let done = 0; done < stepCount; done++) {
    const matches = matchBlocks(fixed, warpImage(moving, fixed.grid, affine, u.vectorsMm, warped));
    relax(u.grid, u.vectorsMm, matches, ignored);
    unfold(u);
    onStep();
  }
}
