import { indexToPatient } from '@/lib/domain/imaging/grid';
import { gridAround } from '@/lib/domain/imaging/resample';
import { add, cross, dot, norm, scale, subtract, type Vec3 } from '@/lib/domain/imaging/vector';
import { displace, fieldOf, type DisplacementField } from './displacement-field';

const TOLERANCE_MM = 0.02;
const MOST_STEPS = 30;

function* movedNodesMm(field: DisplacementField): Generator<Vec3> {
  const [nx, ny, nz] = field.grid.size;
  for (let k = 0; k < nz; k++) {
    for (let j = 0; j < ny; j++) {
      for (let i = 0; i < nx; i++) yield displace(field, indexToPatient(field.grid, [i, j, k]));
    }
  }
}

/** Newton's method, halving a step that does not help. Plain iteration fails where a lung doubles its length. */
export function preimage(field: DisplacementField, targetMm: Vec3, guessMm: Vec3): Vec3 {
  let pointMm = guessMm;
  let movedMm = displace(field, pointMm);
  for (let step = 0; step < MOST_STEPS; step++) {
    const missMm = subtract(targetMm, movedMm);
    if (norm(missMm) < TOLERANCE_MM) break;
    const slope = (along: Vec3) => subtract(displace(field, add(pointMm, along)), movedMm);
    const [x, y, z] = [slope([1, 0, 0]), slope([0, 1, 0]), slope([0, 0, 1])];
    const determinant = dot(x, cross(y, z));
    const cramer: Vec3 = [dot(missMm, cross(y, z)), dot(missMm, cross(z, x)), dot(missMm, cross(x, y))];
    let stepMm = determinant > 0.05 ? scale(cramer, 1 / determinant) : missMm;
    for (let halvings = 0; ; halvings++, stepMm = scale(stepMm, 0.5)) {
      movedMm = displace(field, add(pointMm, stepMm));
      if (halvings === 4 || norm(subtract(targetMm, movedMm)) < norm(missMm)) break;
    }
    pointMm = add(pointMm, stepMm);
  }
  return pointMm;
}

/** The inverse, on a grid of the same spacing around everywhere that the field leads. */
export function invertField(field: DisplacementField): DisplacementField {
  const grid = gridAround(movedNodesMm(field), field.grid.spacingMm);
  const cornerMm = field.grid.originMm;
  let lastMm = subtract(cornerMm, displace(field, cornerMm));
  return fieldOf(grid, (targetMm) => {
    const pointMm = preimage(field, targetMm, add(targetMm, lastMm));
    lastMm = subtract(pointMm, targetMm);
    return pointMm;
  });
}
