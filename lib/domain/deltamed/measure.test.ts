import { describe, expect, it } from 'vitest';
import { chestPhantom } from '@/lib/testing/deltamed-phantom';
import { LPS_AXES, voxelCount } from '../imaging/grid';
import { distance } from '../imaging/vector';
import { translationRegistration } from '../registration/registration';
import { scannedPart, type Sighting } from './measure';
import { pointOf } from './regions';
import { centredGrid } from './sampling';

describe('scannedPart', () => {
  // Its last voxels end at x = 61.
  const scan = chestPhantom({ toMm: [60, 80, 100] });
  const scans = { baseline: scan, followup: scan, registration: translationRegistration([0, 0, 0]) };
  const grid = centredGrid([61, 0, 0], [64, 32, 32], 1, LPS_AXES);

  /** A rod of 12 mm across, from `fromMm` to far beyond the edge. */
  function streak(fromMm: number) {
    const core = [...Array(voxelCount(grid)).keys()].filter((voxel) => {
      const [x, y, z] = pointOf(grid, voxel);
      return x > fromMm && Math.hypot(y, z) < 6;
    });
    const lesion = { point: [75, 0, 0], diameterMm: 20 };
    return {
      baseline: lesion,
      followup: lesion,
      patch: { grids: { baseline: grid, followup: grid }, core },
    } as unknown as Sighting;
  }

  it('gives the size and place of what lies within the scan', () => {
    // 8 mm of this rod has the volume of a 12 mm ball.
    const { largestMm, locationMm } = scannedPart(scans, streak(53))!;
    expect(largestMm).toBeCloseTo(12, 0);
    expect(distance(locationMm.followup, [57, 0, 0])).toBeLessThan(0.1);
  });

  it('finds nothing in a streak that lies wholly beyond the edge', () => {
    expect(scannedPart(scans, streak(61))).toBeNull();
  });
});
