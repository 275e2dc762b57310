import { centreMm, indexToPatient } from '@/lib/domain/imaging/grid';
import { dot, subtract, type Vec3 } from '@/lib/domain/imaging/vector';
import { applyLinear, columnOf, compose, translation, type Affine } from './affine';
import { matchBlocks, trustIn, type BlockMatches } from './block-match';
import { warpImage } from './warp-image';
import type { WorkingImage } from './working-image';

/** The cost of strain for each matched block. */
export const STIFFNESS = { rigid: 100, affine: 3 };
/** Shortens steps, mostly in directions that the images say little about. */
const DAMPING_PER_MM2 = 2e-5;
const BODY_RADIUS_MM = 100;
/** Where entry (a, b) of a symmetric 3×3 matrix is kept. */
const PACKED = [0, 1, 2, 1, 3, 4, 2, 4, 5];

/** Gauss-Jordan on rows that end in their right-hand side. The matrix is positive definite: no pivoting. */
function solve(system: Float64Array[]): number[] {
  system.forEach((pivotRow, pivot) => {
    for (const row of system) {
      if (row === pivotRow) continue;
      const factor = row[pivot] / pivotRow[pivot];
      for (let column = pivot; column < row.length; column++) row[column] -= factor * pivotRow[column];
    }
  });
  return system.map((row, index) => row[system.length] / row[index]);
}

/** One Gauss-Newton step. Unknown 4a + b is how much axis a moves with coordinate b; b = 3 is the shift. */
function step(affine: Affine, matches: BlockMatches, stiffness: number): Affine {
  const { grid, weight, correlation, gradient, hessian } = matches;
  const system = Array.from({ length: 12 }, () => new Float64Array(13));
  const pivotMm = centreMm(grid);
  const firstMm = subtract(indexToPatient(grid, [0, 0, 0]), pivotMm);
  const [nx, ny] = grid.size;
  const position = Float64Array.of(0, 0, 0, 1);
  let total = 1;
  for (let block = 0; block < weight.length; block++) {
    if (weight[block] === 0) continue;
    const trust = trustIn(correlation[block]);
    total += trust * weight[block];
    position[0] = firstMm[0] + (block % nx) * grid.spacingMm[0];
    position[1] = firstMm[1] + (Math.floor(block / nx) % ny) * grid.spacingMm[1];
    position[2] = firstMm[2] + Math.floor(block / (nx * ny)) * grid.spacingMm[2];
    for (let r = 0; r < 12; r++) {
      const lever = trust * position[r & 3];
      const row = system[r];
      row[12] -= lever * gradient[3 * block + (r >> 2)];
      for (let c = 0; c < 12; c++) {
        row[c] += lever * position[c & 3] * hessian[6 * block + PACKED[3 * (r >> 2) + (c >> 2)]];
      }
    }
  }
  for (let a = 0; a < 3; a++) {
    system[4 * a + 3][4 * a + 3] += total * DAMPING_PER_MM2;
    for (let b = 0; b < 3; b++) {
      const row = system[4 * a + b];
      const strain = (dot(columnOf(affine, a), columnOf(affine, b)) - (a === b ? 1 : 0)) / 2;
      row[4 * a + b] += total * (stiffness / 2 + DAMPING_PER_MM2 * BODY_RADIUS_MM ** 2);
      row[4 * b + a] += (total * stiffness) / 2;
      row[12] -= total * stiffness * strain;
    }
  }
  const change = solve(system);
  const rows = [0, 1, 2].map((a) => [0, 1, 2].map((b) => change[4 * a + b] + (a === b ? 1 : 0)));
  const aboutPivot: Affine = { rows: rows as Affine['rows'], offsetMm: [0, 0, 0] };
  const shiftMm: Vec3 = [change[3], change[7], change[11]];
  const driftMm = subtract(applyLinear(aboutPivot, pivotMm), pivotMm);
  return compose(affine, compose(translation(subtract(shiftMm, driftMm)), aboutPivot));
}

export function fitAffine(
  fixed: WorkingImage,
  moving: WorkingImage,
  start: Affine,
  stiffness: number,
  stepCount: number,
): Affine {
  const warped = new Float32Array(fixed.hu.length);
  let affine = start;
  for (let done = 0; done < stepCount; done++) {
    affine = step(affine, matchBlocks(fixed, warpImage(moving, fixed.grid, affine, null, warped)), stiffness);
  }
  return affine;
}
