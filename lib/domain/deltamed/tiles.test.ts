import { describe, expect, it } from 'vitest';
import { LPS_AXES, voxelCount } from '../imaging/grid';
import { distance, type Vec3 } from '../imaging/vector';
import { pointOf, voxelAt } from './regions';
import { forEachInCore, tileLung } from './tiles';

describe('tileLung', () => {
  it('keeps to the lung, and pastes each core where it belongs', () => {
    const pointsMm: Vec3[] = [
      [10, 5, -700],
      [-240, 20, -690],
      [0, 10, -480],
    ];
    const tiling = tileLung(pointsMm, 1.5, LPS_AXES);
    expect(tiling.tiles).toHaveLength(3);
    for (const { grid } of tiling.tiles) expect(grid.size).toEqual([32, 32, 32]);

    const whole = new Float32Array(voxelCount(tiling.grid));
    const valueAt = (pointMm: Vec3) => distance(pointMm, [500, 400, 0]);
    for (const tile of tiling.tiles) {
      const { grid } = tile;
      const values = new Float32Array(voxelCount(grid)).map((_, voxel) => valueAt(pointOf(grid, voxel)));
      forEachInCore(tiling, tile, (from, to) => (whole[to] = values[from]));
    }
    for (const pointMm of pointsMm) {
      const voxel = voxelAt(tiling.grid, pointMm)!;
      expect(whole[voxel]).toBeCloseTo(valueAt(pointOf(tiling.grid, voxel)), 3);
    }
  });
});
