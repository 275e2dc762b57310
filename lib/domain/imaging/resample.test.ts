import { describe, expect, it } from 'vitest';
import { LPS_AXES } from './grid';
import { cornersMm, gridAround, resample, sampleHu } from './resample';
import type { Volume } from './volume';

/** 10 HU a step in i, 100 in j and 1000 in k. */
const ramp: Volume = {
  grid: { size: [2, 2, 2], spacingMm: [1, 2, 4], originMm: [10, 20, 30], axes: LPS_AXES },
  hu: Int16Array.of(0, 10, 100, 110, 1000, 1010, 1100, 1110),
};

describe('sampling', () => {
  it('is trilinear inside, repeats the edge for half a voxel, and is NaN beyond', () => {
    expect(sampleHu(ramp, [10.5, 20.5, 33])).toBe(5 + 25 + 750);
    expect(sampleHu(ramp, [9.6, 22.9, 30])).toBe(100);
    expect(sampleHu(ramp, [9.4, 20, 30])).toBeNaN();
  });

  it('resamples through a map, and fills the outside with air', () => {
    const { hu } = resample(ramp, ramp.grid, { mapMm: ([x, y, z]) => [x, y, z + 4] });
    expect([...hu]).toEqual([1000, 1010, 1100, 1110, -1000, -1000, -1000, -1000]);
  });

  it('encloses a grid in a finer one', () => {
    expect(gridAround(cornersMm(ramp.grid), [1, 1, 1.5])).toMatchObject({
      size: [2, 3, 4],
      originMm: [10, 20, 30],
    });
  });
});
