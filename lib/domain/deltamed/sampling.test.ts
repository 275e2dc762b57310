import { describe, expect, it } from 'vitest';
import { LPS_AXES, voxelCount, type Grid } from '../imaging/grid';
import { add, dot, type Vec3 } from '../imaging/vector';
import { pointOf } from './regions';
import { binned, centredGrid, sampleOnto } from './sampling';

const [cos, sin] = [Math.cos(0.3), Math.sin(0.3)];
const oblique: Grid = {
  size: [81, 80, 20],
  spacingMm: [0.7, 0.7, 3],
  originMm: [-20, -35, -30],
  axes: [
    [cos, sin, 0],
    [-sin, cos, 0],
    [0, 0, 1],
  ],
};
const ramp = (pointMm: Vec3) => dot(pointMm, [10, -7, 4]);
const hu = new Int16Array(voxelCount(oblique)).map((_, voxel) => Math.round(ramp(pointOf(oblique, voxel))));

describe('sampling', () => {
  it('keeps a ramp in place through binning, oblique axes and a map', () => {
    const target = centredGrid([0, 0, 0], [11, 8, 8], 1.5, LPS_AXES);
    const map = (pointMm: Vec3) => add(pointMm, [2, -3, 5]);
    const small = binned({ grid: oblique, hu }, 1.5);
    expect(small.grid.size).toEqual([40, 40, 20]);
    const errors = sampleOnto(small, target, map).map((value, at) =>
      Math.abs(value - ramp(map(pointOf(target, at)))),
    );
    expect(Math.max(...errors)).toBeLessThan(1);
  });

  it('turns padding into air', () => {
    const padding = { grid: oblique, hu: hu.map(() => -3024) };
    expect(new Set(binned(padding, 1.5).hu)).toEqual(new Set([-1024]));
    expect(new Set(sampleOnto(padding, oblique))).toEqual(new Set([-1024]));
  });
});
