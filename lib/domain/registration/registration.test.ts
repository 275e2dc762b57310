import { describe, expect, it } from 'vitest';
import { LPS_AXES, type Grid } from '@/lib/domain/imaging/grid';
import { distance, type Vec3 } from '@/lib/domain/imaging/vector';
import { displace, fieldOf } from './displacement-field';
import { invertField } from './invert-field';
import { mapToBaseline, mapToFollowup, translationRegistration } from './registration';
import { unfold } from './unfold';

const grid: Grid = { size: [4, 4, 5], spacingMm: [10, 10, 10], originMm: [0, 0, 0], axes: LPS_AXES };
const stretch = () => fieldOf(grid, ([x, y, z]) => [x + 5, y + 0.1 * x, 2.5 * z]);

describe('mapping points', () => {
  it('adds the offset of a translation anywhere, and takes it off again', () => {
    const registration = translationRegistration([1, -2, 300]);
    expect(mapToFollowup(registration, [500, 0, -9])).toEqual([501, -2, 291]);
    expect(mapToBaseline(registration, [501, -2, 291])).toEqual([500, 0, -9]);
  });

  it('is linear between nodes, and moves an outside point as the nearest edge moves', () => {
    expect(distance(displace(stretch(), [15, 7, 12]), [20, 8.5, 30])).toBeLessThan(1e-5);
    expect(distance(displace(stretch(), [10, 0, 140]), [15, 1, 200])).toBeLessThan(1e-5);
  });

  it('inverts a field that more than doubles lengths', () => {
    expect(distance(displace(invertField(stretch()), [20, 18.5, 30]), [15, 17, 12])).toBeLessThan(0.05);
  });

  it('keeps points in order once a folded field is unfolded', () => {
    const field = fieldOf(grid, ([x, y, z]): Vec3 => [x, y, z === 10 ? 35 : z]);
    unfold(field);
    const heightsMm = [0, 10, 20, 30, 40].map((z) => displace(field, [10, 10, z])[2]);
    heightsMm.slice(1).forEach((mm, below) => expect(mm - heightsMm[below]).toBeGreaterThan(3));
  });
});
