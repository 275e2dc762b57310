import { indexToPatient, patientToIndex, voxelCount, type Grid } from '@/lib/domain/imaging/grid';
import { add, subtract, type Vec3 } from '@/lib/domain/imaging/vector';

/** How far each point moves, known at a grid's nodes and trilinear between them. */
export interface DisplacementField {
  grid: Grid;
  /** LPS x, y and z for each node, i fastest. */
  vectorsMm: Float32Array;
}

/** Outside the grid a point moves as the nearest point on the grid's edge does. */
export function displacementAt({ grid, vectorsMm }: DisplacementField, pointMm: Vec3): Vec3 {
  const [nx, ny, nz] = grid.size;
  const index = patientToIndex(grid, pointMm);
  const x = Math.min(Math.max(index[0], 0), nx - 1);
  const y = Math.min(Math.max(index[1], 0), ny - 1);
  const z = Math.min(Math.max(index[2], 0), nz - 1);
  const i = Math.floor(x);
  const j = Math.floor(y);
  const k = Math.floor(z);
  const di = i < nx - 1 ? 3 : 0;
  const dj = j < ny - 1 ? 3 * nx : 0;
  const dk = k < nz - 1 ? 3 * nx * ny : 0;
  const alongI = (at: number) => vectorsMm[at] + (x - i) * (vectorsMm[at + di] - vectorsMm[at]);
  const alongJ = (at: number) => (1 - (y - j)) * alongI(at) + (y - j) * alongI(at + dj);
  const alongK = (at: number) => (1 - (z - k)) * alongJ(at) + (z - k) * alongJ(at + dk);
  const first = 3 * (i + nx * (j + ny * k));
  return [alongK(first), alongK(first + 1), alongK(first + 2)];
}

export function displace(field: DisplacementField, pointMm: Vec3): Vec3 {
  return add(pointMm, displacementAt(field, pointMm));
}

/** The field that moves each node of the grid as `map` does. */
export function fieldOf(grid: Grid, map: (pointMm: Vec3) => Vec3): DisplacementField {
  const vectorsMm = new Float32Array(3 * voxelCount(grid));
  let at = 0;
  for (let k = 0; k < grid.size[2]; k++) {
    for (let j = 0; j < grid.size[1]; j++) {
      for (let i = 0; i < grid.size[0]; i++, at += 3) {
        const pointMm = indexToPatient(grid, [i, j, k]);
        vectorsMm.set(subtract(map(pointMm), pointMm), at);
      }
    }
  }
  return { grid, vectorsMm };
}
