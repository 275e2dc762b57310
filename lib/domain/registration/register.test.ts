import { describe, expect, it } from 'vitest';
import { indexToPatient, LPS_AXES, type Grid } from '@/lib/domain/imaging/grid';
import { resample } from '@/lib/domain/imaging/resample';
import { add, distance, type Vec3 } from '@/lib/domain/imaging/vector';
import type { Volume } from '@/lib/domain/imaging/volume';
import { alignedDiameterMm, landmarkErrors, warpedCopy, withNodule } from '@/lib/testing/warp';
import { PHANTOM_LUNG_MM, trunkPhantom } from '@/lib/testing/warp-phantom';
import { register } from './register';
import { mapToBaseline, mapToFollowup } from './registration';

const baseline = trunkPhantom(1);
const sliceLength = baseline.grid.size[0] * baseline.grid.size[1];
const OFFSET_MM: Vec3 = [120, -35, -900];

/** Some of the baseline's slices, in another frame of reference. */
function slab(first: number, count: number): Volume {
  const { grid, hu } = baseline;
  return {
    grid: {
      ...grid,
      size: [grid.size[0], grid.size[1], count],
      originMm: add(indexToPatient(grid, [0, 0, first]), OFFSET_MM),
    },
    hu: hu.subarray(first * sliceLength, (first + count) * sliceLength),
  };
}

describe('a warped copy in another frame of reference, with a quarter cut off', () => {
  const { followup, landmarks } = warpedCopy(baseline, { breathMm: 12 });
  const fractions: number[] = [];
  const registration = register(baseline, followup, { onProgress: (fraction) => fractions.push(fraction) });

  it('is recovered and rated good', () => {
    const { medianMm, worstMm } = landmarkErrors(registration, landmarks);
    expect(medianMm).toBeLessThan(0.6);
    expect(worstMm).toBeLessThan(4);
    expect(registration.quality).toMatchObject({ grade: 'good', reason: null });
  });

  it('maps there and back to the same point, far outside the scans too', () => {
    const farMm: Vec3[] = [
      [0, 0, -70],
      [400, -300, 0],
      [10, 20, 900],
    ];
    for (const pointMm of [...landmarks.map(({ baselineMm }) => baselineMm), ...farMm]) {
      const backMm = mapToBaseline(registration, mapToFollowup(registration, pointMm));
      expect(distance(backMm, pointMm)).toBeLessThan(0.1);
    }
  });

  it('reports progress that rises from 0 to 1', () => {
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect([fractions[0], fractions.at(-1)]).toEqual([0, 1]);
  });

  it('gives the same plain data every time', () => {
    expect(structuredClone(register(baseline, followup))).toEqual(registration);
  });
});

describe('register', () => {
  it('copes with thick slices, a turn, other contrast and missing slices at once', () => {
    const { followup, landmarks } = warpedCopy(baseline, { sliceMm: 5, turnDegrees: -14, cut: 'head' });
    followup.hu = followup.hu.map((hu) => (hu > -300 ? 1.6 * hu + 70 : hu));
    followup.hu.fill(-2048, 9 * sliceLength, 11 * sliceLength);
    const registration = register(baseline, followup);
    const { medianMm, worstMm } = landmarkErrors(registration, landmarks);
    expect(medianMm).toBeLessThan(1);
    expect(worstMm).toBeLessThan(5);
    expect(registration.quality.grade).toBe('good');
  });

  it('finds no motion between a scan and its copy on an oblique grid', () => {
    const [cos, sin] = [Math.cos(0.3), Math.sin(0.3)];
    const axes: Grid['axes'] = [LPS_AXES[0], [0, cos, sin], [0, -sin, cos]];
    const oblique = resample(
      baseline,
      { ...baseline.grid, originMm: [-91, -45, -85], axes },
      { outsideHu: -2048 },
    );
    for (const registration of [register(baseline, oblique), register(oblique, baseline)]) {
      expect(distance(mapToFollowup(registration, PHANTOM_LUNG_MM), PHANTOM_LUNG_MM)).toBeLessThan(0.5);
    }
  });

  it.each([
    [8, 13],
    [18, 26],
    [20, 14],
  ])('keeps the change of a nodule from %d to %d mm', (beforeMm, afterMm) => {
    const registration = register(
      withNodule(baseline, PHANTOM_LUNG_MM, beforeMm),
      withNodule(baseline, PHANTOM_LUNG_MM, afterMm),
    );
    expect(Math.abs(alignedDiameterMm(registration, PHANTOM_LUNG_MM, afterMm) - afterMm)).toBeLessThan(1);
  });

  it.each([1, 3, 20])('finds where %d slices lie in a whole scan, whichever is the baseline', (count) => {
    const pointMm = indexToPatient(baseline.grid, [60, 30, 48]);
    const thin = slab(48, count);
    const movedMm = add(pointMm, OFFSET_MM);
    expect(distance(mapToFollowup(register(baseline, thin), pointMm), movedMm)).toBeLessThan(1.5);
    expect(distance(mapToFollowup(register(thin, baseline), movedMm), pointMm)).toBeLessThan(1.5);
  });

  it('aligns scans that share only their ends, and says so', () => {
    const registration = register(slab(0, 41), slab(31, 41));
    expect(distance(mapToFollowup(registration, OFFSET_MM), OFFSET_MM)).toBeLessThan(1);
    expect(registration.quality).toMatchObject({
      grade: 'fair',
      reason: expect.stringContaining('small region'),
    });
  });

  it('rates another body with the same outline poor', () => {
    expect(register(baseline, trunkPhantom(2)).quality).toMatchObject({
      grade: 'poor',
      reason: expect.stringContaining('different patients'),
    });
  });

  it.each([
    ['one voxel', [1, 1, 1], 40],
    ['only air', [16, 16, 3], -1000],
    ['only padding', [16, 16, 16], -2048],
  ] as [string, Vec3, number][])('rates a scan of %s poor, and still maps points', (_, size, hu) => {
    const blank = {
      grid: { ...baseline.grid, size },
      hu: new Int16Array(size[0] * size[1] * size[2]).fill(hu),
    };
    for (const registration of [
      register(blank, blank),
      register(blank, slab(0, 8)),
      register(slab(0, 8), blank),
    ]) {
      expect(registration.quality.grade).toBe('poor');
      const backMm = mapToBaseline(registration, mapToFollowup(registration, [1, 2, 3]));
      expect(distance(backMm, [1, 2, 3])).toBeLessThan(0.1);
    }
  });
});
