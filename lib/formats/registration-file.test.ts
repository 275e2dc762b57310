import { describe, expect, it } from 'vitest';
import { LPS_AXES, type Grid } from '@/lib/domain/imaging/grid';
import { fieldOf } from '@/lib/domain/registration/displacement-field';
import { translationRegistration, type Registration } from '@/lib/domain/registration/registration';
import { decodeRegistration, encodeRegistration } from './registration-file';

const grid: Grid = { size: [20, 17, 12], spacingMm: [8, 8, 8], originMm: [-80, -60, 900], axes: LPS_AXES };
const smooth: Registration = {
  toFollowup: fieldOf(grid, ([x, y, z]) => [x + 9 * Math.sin(y / 30), y + (x * z) / 9000, z - 1400]),
  toBaseline: fieldOf(grid, ([x, y, z]) => [x - 9 * Math.sin(y / 30), y, z + 1400]),
  quality: { score: 0.4, grade: 'fair', reason: 'Un peu flou, à vérifier.' },
};

describe('the registration file', () => {
  it('keeps the grids and the quality, and displacements within 1/64 mm, in under half a byte each', () => {
    const bytes = encodeRegistration(smooth);
    const decoded = decodeRegistration(bytes);
    expect(decoded.quality).toEqual(smooth.quality);
    for (const way of ['toFollowup', 'toBaseline'] as const) {
      expect(decoded[way].grid).toEqual(grid);
      const errorsMm = decoded[way].vectorsMm.map((mm, at) => Math.abs(mm - smooth[way].vectorsMm[at]));
      expect(Math.max(...errorsMm)).toBeLessThanOrEqual(1 / 64);
    }
    expect(bytes.length).toBeLessThan(smooth.toFollowup.vectorsMm.length);
    expect(encodeRegistration(decoded)).toEqual(bytes);
  });

  it('reads from the middle of a larger buffer', () => {
    const registration = translationRegistration([1.5, -2000, 3]);
    const padded = Uint8Array.of(7, 7, 7, ...encodeRegistration(registration));
    expect(decodeRegistration(padded.subarray(3))).toEqual(registration);
  });

  it('names a foreign, newer, cut or altered file', () => {
    const bytes = encodeRegistration(smooth);
    expect(() => decodeRegistration(new Uint8Array(0))).toThrow(/not a DeltaRead registration/);
    expect(() => decodeRegistration(bytes.with(4, 2))).toThrow(/version 2.*Update/);
    expect(() => decodeRegistration(bytes.subarray(0, 9))).toThrow(/damaged/);
    expect(() => decodeRegistration(bytes.subarray(0, -1))).toThrow(/damaged/);
    expect(() => decodeRegistration(bytes.with(900, bytes[900] ^ 1))).toThrow(/damaged/);
  });
});
