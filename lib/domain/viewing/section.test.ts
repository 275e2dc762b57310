import { describe, expect, test } from 'vitest';
import { makePhantom, PHANTOM, phantomPointMm } from '@/lib/testing/phantom';
import { crossings, inSphere, scanOf, slicesOf } from '@/lib/testing/spheres';
import { centreMm, indexToPatient, LPS_AXES, type Grid } from '../imaging/grid';
import { sampleHu } from '../imaging/resample';
import { add, distance, type Vec3 } from '../imaging/vector';
import { toPatient, toScreen } from './camera';
import { paintComparison } from './comparison';
import { labelSection, outlinesOf } from './label-map';
import { patientToPixel, pixelToPatient, PLANES, sheetOf, sliceAt } from './plane';
import { absentRows, NO_DATA, sectionOf, slabLayers, slabOf, sourceOfProjected } from './section';
import { warpSection } from './warp-section';

const phantom = makePhantom();
const [cos, sin] = [Math.cos(0.3), Math.sin(0.3)];
const TILTED: Grid['axes'] = [
  [1, 0, 0],
  [0, cos, sin],
  [0, -sin, cos],
];

describe.each([
  ['straight', LPS_AXES],
  ['tilted', TILTED],
])('a 20 mm sphere in a %s scan', (_, axes) => {
  const grid: Grid = { size: [50, 44, 16], spacingMm: [0.7, 0.8, 2.5], originMm: [-17, 30, -400], axes };
  const middle = add(centreMm(grid), [0.3, -0.2, 0.9]);
  const slices = slicesOf(scanOf(grid, (point) => (inSphere(point, middle, 20) ? 100 : -900)));

  test.each(PLANES)('is within half a voxel of its size and place, across and down the %s plane', (plane) => {
    const { sheet, hu } = sectionOf(slices, plane, sliceAt(grid, plane, middle).slice);
    const [x, y] = patientToPixel(sheet, middle).map(Math.round);
    const [width, height] = sheet.size;
    const across = crossings(hu.subarray(y * width, (y + 1) * width), -400).map((at) =>
      pixelToPatient(sheet, [at, y]),
    );
    const column = Array.from({ length: height }, (_, row) => hu[row * width + x]);
    const down = crossings(column, -400).map((at) => pixelToPatient(sheet, [x, at]));
    [across, down].forEach((ends, axis) => {
      expect(Math.abs(distance(ends[0], ends[1]) - 20)).toBeLessThan(sheet.spacingMm[axis] / 2);
      for (const end of ends)
        expect(Math.abs(distance(end, middle) - 10)).toBeLessThan(sheet.spacingMm[axis] / 2);
    });
  });
});

test('planes hang as radiologists expect: the right and the front at the left, the front and the head on top', () => {
  // The marker is on the patient's right, at the front and toward the head.
  const marker = phantomPointMm(phantom.grid, 'marker');
  for (const plane of PLANES) {
    const { sheet, hu } = sectionOf(slicesOf(phantom), plane, sliceAt(phantom.grid, plane, marker).slice);
    const at = hu.indexOf(PHANTOM.marker.hu);
    expect([at % sheet.size[0] < sheet.size[0] / 2, at / sheet.size[0] < sheet.size[1] / 3], plane).toEqual([
      true,
      true,
    ]);
    const camera = {
      sheet,
      centreMm: centreMm(phantom.grid),
      mmPerPx: 0.2,
      sizePx: [400, 300] as [number, number],
    };
    expect(toScreen(camera, marker).map((px, a) => px < camera.sizePx[a] / 2)).toEqual([true, true]);
    expect(toScreen(camera, toPatient(camera, [31, 207]))).toEqual([expect.closeTo(31), expect.closeTo(207)]);
  }
});

test.each(PLANES)('a %s slab is the maximum, minimum or mean of the voxels behind each pixel', (plane) => {
  const noisy = { ...phantom, hu: phantom.hu.map((hu, n) => hu + ((n * 7919) % 101)) };
  const layers = slabLayers(noisy.grid, plane, 12, 8);
  expect(layers).toHaveLength({ axial: 4, coronal: 6, sagittal: 5 }[plane]);
  const behind = layers.map((layer) =>
    sampleHu(noisy, pixelToPatient(sheetOf(noisy.grid, plane, layer), [17, 9])),
  );
  const at = (projection: 'mip' | 'minip' | 'mean') => {
    const { sheet, hu } = slabOf(slicesOf(noisy), plane, 12, layers, projection);
    return hu[9 * sheet.size[0] + 17];
  };
  const mean = behind.reduce((sum, hu) => sum + hu) / behind.length;
  expect([at('mip'), at('minip'), at('mean')]).toEqual([
    Math.max(...behind),
    Math.min(...behind),
    Math.round(mean),
  ]);
  expect(slabLayers(noisy.grid, plane, 0, 8)[0]).toBe(0);
});

test('a click on a MIP finds the slice that the bright spot is on', () => {
  const marker = phantomPointMm(phantom.grid, 'marker');
  const layers = slabLayers(phantom.grid, 'axial', 12, 40);
  const found = sourceOfProjected(slicesOf(phantom), 'axial', add(marker, [0, 0, -12]), layers, 'mip');
  expect(distance(found, marker)).toBeLessThanOrEqual(1);
});

test('an absent slice is marked in other planes, and is not filled from its neighbours', () => {
  const slices = slicesOf(phantom, [20, 21, 3]);
  const { sheet, hu } = sectionOf(slices, 'sagittal', 24);
  const rows = [...Array(sheet.size[1]).keys()].filter((row) => hu[row * sheet.size[0] + 26] === NO_DATA);
  expect([rows, absentRows(slices, 'sagittal')]).toEqual([
    [2, 3, 20],
    [
      [2, 2],
      [20, 1],
    ],
  ]);
  const between = (point: Vec3) => add(point, [0, 0, 1]);
  expect(new Set(warpSection(slices, sheetOf(phantom.grid, 'axial', 19), between))).toEqual(
    new Set([NO_DATA]),
  );
});

test.each(PLANES)('a warped %s section is the scan sampled at each mapped pixel', (plane) => {
  const map = ([x, y, z]: Vec3): Vec3 => [x + 0.1 * y + 3.3, 0.95 * y - 2, z + 0.05 * x + 7];
  const sheet = sheetOf(phantom.grid, plane, 11);
  const warped = warpSection(slicesOf(phantom), sheet, map);
  const wrong = [...warped.keys()].filter((at) => {
    const expected = sampleHu(
      phantom,
      map(pixelToPatient(sheet, [at % sheet.size[0], Math.floor(at / sheet.size[0])])),
    );
    return Math.abs(warped[at] - (Number.isNaN(expected) ? NO_DATA : expected)) > 1;
  });
  expect(wrong).toEqual([]);
});

test('fusion is grey where the dates agree, green for a new density and magenta for one that has gone', () => {
  const sections = {
    baseline: Int16Array.of(0, -500, 500, NO_DATA),
    followup: Int16Array.of(0, 500, -500, 0),
  };
  const paint = (mode: 'fusion' | 'subtraction') => [
    ...paintComparison(mode, sections, 4, { widthHu: 1000, levelHu: 0 }),
  ];
  expect(paint('fusion').slice(0, 12)).toEqual([128, 128, 128, 255, 0, 255, 0, 255, 255, 0, 255, 255]);
  const [same, denser, gone, red, blue] = [0, 4, 8, 12, 14].map((at) => paint('subtraction')[at]);
  expect([same, denser, gone, blue > 2 * red]).toEqual([128, 255, 0, true]);
});

test('a label map is cut where it lies in the patient, and each label gets its own outline', () => {
  const grid: Grid = {
    size: [4, 4, 4],
    spacingMm: [2, 2, 2],
    originMm: indexToPatient(phantom.grid, [10, 8, 5]),
    axes: LPS_AXES,
  };
  const values = new Uint8Array(64);
  values.set([3, 3, 7], 16 + 1);
  const section = labelSection({ grid, values }, sheetOf(phantom.grid, 'coronal', 8))!;
  const at = section.values.indexOf(7);
  expect(pixelToPatient(section.sheet, [at % 4, Math.floor(at / 4)])).toEqual(
    indexToPatient(grid, [3, 0, 1]),
  );
  expect([...outlinesOf(section)].map(([label, edges]) => [label, edges.length / 4])).toEqual([
    [3, 6],
    [7, 4],
  ]);
  expect(labelSection({ grid, values }, sheetOf(phantom.grid, 'axial', 20))).toBeNull();
});
