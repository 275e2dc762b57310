import { beforeAll, describe, expect, it } from 'vitest';
import { centreMm, patientToIndex } from '@/lib/domain/imaging/grid';
import { add, distance, normalize, scale, type Vec3 } from '@/lib/domain/imaging/vector';
import { TIMEPOINTS, type Volume } from '@/lib/domain/imaging/volume';
import { gaussian, seededRandom } from '@/lib/domain/random';
import {
  DEMO_CASE_COUNT,
  demoCaseText,
  generateDemoCase,
  generateDemoScan,
  type DemoCase,
} from './demo-case';

function huAt({ grid, hu }: Volume, pointMm: Vec3): number {
  const [i, j, k] = patientToIndex(grid, pointMm).map(Math.round);
  return hu[(k * grid.size[1] + j) * grid.size[0] + i];
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

const random = seededRandom(1);
const DIRECTIONS = Array.from({ length: 101 }, () =>
  normalize([gaussian(random), gaussian(random), gaussian(random)]),
);

/** The median over a sphere, which passing vessels do not sway. */
const huAround = (volume: Volume, pointMm: Vec3, radiusMm: number) =>
  median(DIRECTIONS.map((direction) => huAt(volume, add(pointMm, scale(direction, radiusMm)))));

function reachMm(volume: Volume, fromMm: Vec3, direction: Vec3, isInside: (hu: number) => boolean): number {
  let lengthMm = 0;
  while (isInside(huAt(volume, add(fromMm, scale(direction, lengthMm))))) lengthMm += 0.1;
  return lengthMm;
}

/** The mean x of the voxels of a slice that lie in a range, measured from the middle of the field. */
function meanXMm({ grid, hu }: Volume, k: number, lowHu: number, highHu: number): number {
  const [width, height] = grid.size;
  const columns = [...hu.subarray(k * width * height, (k + 1) * width * height)].flatMap((value, at) =>
    value > lowHu && value < highHu ? [(at % width) - width / 2] : [],
  );
  return (grid.spacingMm[0] * columns.reduce((a, b) => a + b)) / columns.length;
}

describe.each([...Array(DEMO_CASE_COUNT).keys()])('demo case %i', (index) => {
  let demo: DemoCase;
  beforeAll(() => {
    demo = generateDemoCase(index);
  });

  it('has each lesion at its stated place, side and size', () => {
    for (const timepoint of TIMEPOINTS) {
      const { volume } = demo[timepoint];
      for (const { kind, side, [timepoint]: place } of demo.lesions) {
        if (!place) continue;
        const name = `${side} ${kind} of ${place.diameterMm} mm`;
        expect(place.centreMm[0] < centreMm(volume.grid)[0] ? 'right' : 'left', name).toBe(side);
        const edgeHu = kind === 'ground-glass' ? -770 : -420;
        const reach = (direction: Vec3, asideMm = 0) =>
          reachMm(volume, add(place.centreMm, [asideMm, 0, asideMm]), direction, (hu) => hu > edgeHu);
        const reachesMm =
          kind === 'effusion'
            ? [-6, -3, 0, 3, 6].map((asideMm) => reach([0, -1, 0], asideMm))
            : DIRECTIONS.map((direction) => reach(direction));
        const measuredMm = 2 * median(reachesMm);
        expect(Math.abs(measuredMm - place.diameterMm), name).toBeLessThan(kind === 'solid' ? 1 : 2);
        const expectedHu = { solid: 40, 'ground-glass': -620, effusion: 10 }[kind];
        expect(
          Math.abs(huAround(volume, place.centreMm, 0.15 * place.diameterMm) - expectedHu),
          name,
        ).toBeLessThan(70);
        if (kind === 'effusion') {
          const besideWallMm = add(place.centreMm, [0, place.diameterMm / 2 - 4, 0]);
          expect(huAround(volume, besideWallMm, 2), name).toBeCloseTo(10, -1.5);
        } else {
          expect(huAround(volume, place.centreMm, place.diameterMm / 2 + 5), name).toBeLessThan(-780);
        }
      }
    }
  });

  it('has clear lung where a lesion is yet to come or has gone', () => {
    const stable = demo.lesions.find(({ type }) => type === 'STABLE')!;
    const transient = demo.lesions.filter(({ baseline, followup }) => !baseline || !followup);
    expect(transient).not.toHaveLength(0);
    for (const lesion of transient) {
      const [present, absent] = lesion.baseline ? TIMEPOINTS : TIMEPOINTS.toReversed();
      // The stable nodule is the landmark that carries a point from one scan to the other.
      const shiftMm = add(stable[absent]!.centreMm, scale(stable[present]!.centreMm, -1));
      const siteMm = add(lesion[present]!.centreMm, shiftMm);
      // Lung with vessels in it stays below this; ground glass, the faintest lesion, does not.
      for (const radiusMm of [4, 7])
        expect(huAround(demo[absent].volume, siteMm, radiusMm)).toBeLessThan(-720);
    }
  });

  it('has lungs of an adult volume, which change with the breath, and origins centimetres apart', () => {
    const litres = TIMEPOINTS.map((timepoint) => {
      const { grid, hu } = demo[timepoint].volume;
      let count = 0;
      for (let at = 0; at < hu.length; at++) if (hu[at] > -920 && hu[at] < -600) count++;
      return grid.spacingMm.reduce((a, b) => a * b, count) / 1e6;
    });
    expect(Math.min(...litres)).toBeGreaterThan(3);
    expect(Math.max(...litres)).toBeLessThan(7);
    expect(Math.abs(litres[1] - litres[0])).toBeGreaterThan(0.1);
    expect(distance(demo.baseline.volume.grid.originMm, demo.followup.volume.grid.originMm)).toBeGreaterThan(
      30,
    );
  });

  it("has the liver on the patient's right", () => {
    const [lowHu, highHu] = demo.baseline.facts.contrast ? [85, 110] : [50, 75];
    expect(meanXMm(demo.baseline.volume, 14, lowHu, highHu)).toBeLessThan(-25);
  });

  if (index > 0) return;

  it('opens on its new nodule', () => {
    const { grid } = demo.followup.volume;
    const { centreMm: noduleMm } = demo.lesions.find(({ type }) => type === 'NEW')!.followup!;
    expect(Math.abs(patientToIndex(grid, noduleMm)[2] - (grid.size[2] - 1) / 2)).toBeLessThan(1);
  });

  it('is the same each time', () => {
    const again = generateDemoScan(index, 'baseline').volume.hu;
    expect(Buffer.from(again.buffer).equals(Buffer.from(demo.baseline.volume.hu.buffer))).toBe(true);
  });
});

it.each([-1, 0.5, DEMO_CASE_COUNT])('has no case %d', (index) => {
  expect(() => demoCaseText(index)).toThrow(RangeError);
});
