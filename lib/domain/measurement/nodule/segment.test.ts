import { expect, test } from 'vitest';
import { inSphere, scanOf, slicesOf, sphereVolumeMm3 } from '@/lib/testing/spheres';
import { centreMm, LPS_AXES, type Grid } from '../../imaging/grid';
import { add, distance, subtract, type Vec3 } from '../../imaging/vector';
import type { Volume } from '../../imaging/volume';
import { cropAround } from './crop';
import { segmentNodule } from './segment';

const grid: Grid = {
  size: [64, 64, 36],
  spacingMm: [0.7, 0.7, 1.25],
  originMm: [20, -70, 300],
  axes: LPS_AXES,
};
const middle = add(centreMm(grid), [0.2, -0.1, 0.3]);
const LUNG = -850;

function noisy({ hu }: Volume, amplitudeHu: number): Volume {
  let state = 1;
  return {
    grid,
    hu: hu.map(
      (value) => value + amplitudeHu * (((state = (state * 48271) % 2147483647) / 2147483647) * 2 - 1),
    ),
  };
}
const sphere = (diameterMm: number, hu: number, around: number) =>
  scanOf(grid, (point) => (inSphere(point, middle, diameterMm) ? hu : around));
const errorOf = (volume: Volume, seedMm: Vec3, diameterMm: number) =>
  Math.abs(segmentNodule(volume, seedMm).figure.volumeMm3 / sphereVolumeMm3(diameterMm) - 1);

test.each([
  ['small solid', 6, 30, LUNG, 60],
  ['large solid', 24, 30, LUNG, 60],
  ['ground-glass', 12, -550, LUNG, 60],
  ['dark liver', 18, 30, 110, 20],
])(
  'a %s sphere measures within half a voxel, wherever in it the click falls',
  (_, diameterMm, hu, around, noiseHu) => {
    const volume = noisy(sphere(diameterMm, hu, around), noiseHu);
    for (const offset of [
      [0, 0, 0],
      [0.25 * diameterMm, 0.1 * diameterMm, 0],
    ] as Vec3[]) {
      const { figure } = segmentNodule(volume, add(middle, offset));
      const equivalentMm = Math.cbrt((6 * figure.volumeMm3) / Math.PI);
      for (const mm of [equivalentMm, figure.longMm, figure.shortMm])
        expect(Math.abs(mm - diameterMm)).toBeLessThan(0.35);
      expect(distance(figure.centreMm, middle)).toBeLessThan(0.35);
    }
  },
);

test('an oval nodule gives its long and short axis', () => {
  const volume = scanOf(grid, (point) => {
    const [x, y, z] = subtract(point, middle);
    return Math.hypot((0.8 * x + 0.6 * y) / 8, (0.8 * y - 0.6 * x) / 5, z / 6) <= 1 ? 30 : LUNG;
  });
  const { longMm, shortMm } = segmentNodule(volume, middle).figure;
  expect([Math.abs(longMm - 16) < 0.5, Math.abs(shortMm - 10) < 0.5]).toEqual([true, true]);
});

test('neither a vessel nor the chest wall is counted', () => {
  const joined = (isOther: (offset: Vec3) => boolean) =>
    scanOf(grid, (point) => (inSphere(point, middle, 12) || isOther(subtract(point, middle)) ? 30 : LUNG));
  expect(
    errorOf(
      joined(([, y, z]) => Math.hypot(y, z) < 1.2),
      middle,
      12,
    ),
  ).toBeLessThan(0.08);
  expect(
    errorOf(
      joined(([x]) => x > 5),
      middle,
      12,
    ),
  ).toBeLessThan(0.15);
  // Sunk into the wall up to 2 mm from its middle, 74% of it stands free.
  const { volumeMm3 } = segmentNodule(
    joined(([x]) => x > 2),
    middle,
  ).figure;
  expect(Math.abs(volumeMm3 / sphereVolumeMm3(12) - 0.74)).toBeLessThan(0.1);
});

test('a click on lung, on even tissue or on a nodule that a missing slice cuts is refused', async () => {
  const volume = noisy(sphere(12, 30, LUNG), 60);
  expect(() => segmentNodule(volume, add(middle, [14, 0, 0]))).toThrow('No nodule');
  expect(() => segmentNodule(noisy(sphere(0, 40, 40), 20), middle)).toThrow('No nodule');
  const crop = (missing: number[]) =>
    cropAround(grid, middle, missing, async (k) => slicesOf(volume, missing).peek(k)!);
  expect(errorOf(await crop([2, 30]), middle, 12)).toBeLessThan(0.05);
  await expect(async () => segmentNodule(await crop([20]), middle)).rejects.toThrow('missing slice');
});
