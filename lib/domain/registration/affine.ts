import { add, dot, type Vec3 } from '@/lib/domain/imaging/vector';

/** point ↦ rows · point + offsetMm. */
export interface Affine {
  rows: [Vec3, Vec3, Vec3];
  offsetMm: Vec3;
}

export const translation = (offsetMm: Vec3): Affine => ({
  rows: [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ],
  offsetMm,
});

export const applyLinear = ({ rows }: Affine, vector: Vec3): Vec3 => [
  dot(rows[0], vector),
  dot(rows[1], vector),
  dot(rows[2], vector),
];

export const applyAffine = (affine: Affine, pointMm: Vec3): Vec3 =>
  add(applyLinear(affine, pointMm), affine.offsetMm);

export const columnOf = ({ rows }: Affine, a: number): Vec3 => [rows[0][a], rows[1][a], rows[2][a]];

/** `inner` first, then `outer`. */
export function compose(outer: Affine, inner: Affine): Affine {
  const rows = outer.rows.map((row) => [0, 1, 2].map((a) => dot(row, columnOf(inner, a)))) as Affine['rows'];
  return { rows, offsetMm: applyAffine(outer, inner.offsetMm) };
}
