import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LPS_AXES, type Grid } from '../imaging/grid';
import { distance, type Vec3 } from '../imaging/vector';
import { TIMEPOINTS } from '../imaging/volume';
import { fieldOf } from '../registration/displacement-field';
import { translationRegistration } from '../registration/registration';
import { changeDisplay, openingDisplay, panesOf } from './display';
import type { Pair } from './link';
import { openingSlices } from './opening';
import { orientationLetter } from './orientation';
import { PLANES, sliceAt, type Plane } from './plane';
import {
  initialView,
  nudge,
  pan,
  reset,
  scroll,
  toggleLink,
  toSlice,
  toSpot,
  toSpots,
  toWindow,
  toZoom,
  zoomAtCursor,
  type View,
} from './view';
import { WINDOW_PRESETS, windowFor } from './windows';

// The baseline has 5 mm slices from z = 0 to 200. The follow-up has 2 mm slices from 1000 to 1100,
// and shows the baseline's z = 50 to 150.
const grid = (slices: number, spacing: number, z: number): Grid => ({
  size: [101, 101, slices],
  spacingMm: [1, 1, spacing],
  originMm: [0, 0, z],
  axes: LPS_AXES,
});
const pair: Pair = {
  grids: { baseline: grid(41, 5, 0), followup: grid(51, 2, 1000) },
  registration: translationRegistration([10, -4, 950]),
};
const opened = initialView(pair, 'followup');
const slices = ({ sides }: View, plane: Plane = 'axial') =>
  TIMEPOINTS.map((side) => sliceAt(pair.grids[side], plane, sides[side].cursorMm).slice);
const axial = (view: View, side: 'baseline' | 'followup', k: number) => toSlice(view, pair, side, 'axial', k);

test('the panes open on the same anatomy, and follow each other by millimetres and not by slices', () => {
  expect(slices(opened)).toEqual([20, 25]);
  expect(opened.sides.baseline.centreMm).toEqual([40, 54, 100]);
  expect(slices(axial(opened, 'baseline', 22))).toEqual([22, 30]);
  expect(slices(axial(opened, 'followup', 0))).toEqual([10, 0]);
  expect(slices(scroll(opened, pair, 'baseline', 'coronal', 6), 'coronal')).toEqual([60, 56]);
  expect(slices(scroll(opened, pair, 'baseline', 'sagittal', 6), 'sagittal')).toEqual([46, 56]);
});

test('the slices that are fetched ahead are those that the case opens on', () => {
  const scans = { baseline: { grid: pair.grids.baseline }, followup: { grid: pair.grids.followup } };
  const registration = { grade: 'good', centreShiftMm: [-10, 4, -950] as Vec3 };
  expect(Object.values(openingSlices({ scans, registration }))).toEqual(slices(opened));
});

test('past the end of the other scan it says so, and scrolling back leaves no drift', () => {
  const start = axial(opened, 'baseline', 21);
  const end = scroll(start, pair, 'baseline', 'axial', -Infinity);
  expect(sliceAt(pair.grids.followup, 'axial', end.sides.followup.cursorMm)).toEqual({
    slice: 50,
    beyond: true,
  });
  expect(scroll(end, pair, 'baseline', 'axial', 19)).toEqual(start);
});

test('under a deformation, any run of scrolling that is undone ends where it began', () => {
  const nodes: Grid = { ...grid(21, 10, 0), size: [11, 11, 21], spacingMm: [10, 10, 10] };
  const bent = fieldOf(nodes, ([x, y, z]) => [
    x + 4 * Math.sin(z / 30),
    y,
    z + 950 + 6 * Math.sin(y / 25 + z / 40),
  ]);
  const breathing = { ...pair, registration: { ...pair.registration!, toFollowup: bent } };
  const steps = fc.array(fc.tuple(fc.constantFrom(...PLANES), fc.integer({ min: -2, max: 2 })), {
    maxLength: 8,
  });
  fc.assert(
    fc.property(steps, (run) => {
      const start = initialView(breathing, 'followup');
      const back = run.toReversed().map(([plane, n]): [Plane, number] => [plane, -n]);
      const end = [...run, ...back].reduce(
        (view, [plane, n]) => scroll(view, breathing, 'followup', plane, n),
        start,
      );
      expect(distance(end.sides.baseline.cursorMm, start.sides.baseline.cursorMm)).toBeLessThan(1e-6);
    }),
  );
});

test('linking again keeps the slices as the reader left them, and a reset forgets that', () => {
  const nudged = toggleLink(axial(toggleLink(opened, pair), 'followup', 30), pair);
  expect([slices(nudged), nudged.nudgeMm]).toEqual([
    [20, 30],
    [0, 0, 10],
  ]);
  expect(slices(axial(nudged, 'baseline', 22))).toEqual([22, 35]);
  expect(slices(axial(nudged, 'followup', 25))).toEqual([18, 25]);
  expect(slices(reset(nudged, pair, 'axial'))).toEqual([22, 30]);
  expect(nudge(opened, pair, 'followup', 'axial', -5)).toEqual(nudged);
});

test('unlinking and linking without scrolling adds no nudge', () => {
  const view = axial(opened, 'followup', 26);
  expect(toggleLink(toggleLink(view, pair), pair).nudgeMm).toEqual([0, 0, 0]);
});

test('clicking one landmark in each unlinked scan corrects the link in all three directions', () => {
  const apart = toSpot(
    toSpot(toggleLink(opened, pair), pair, 'baseline', [20, 20, 100]),
    pair,
    'followup',
    [33, 11, 1054],
  );
  const clicked = toSpot(toggleLink(apart, pair), pair, 'baseline', [30, 30, 110]);
  expect(clicked.sides.followup.cursorMm).toEqual([43, 21, 1064]);
});

test('pan, zoom and window move together while linked, and apart while not', () => {
  const moved = toWindow(
    toZoom(pan(opened, pair, 'baseline', [-20, -24, 0], 'axial'), 'baseline', 2),
    'baseline',
    WINDOW_PRESETS[1],
  );
  expect(moved.sides.followup).toMatchObject({
    centreMm: [30, 26, 1050],
    zoom: 2,
    window: { levelHu: -600 },
  });
  expect(slices(moved)).toEqual([20, 25]);
  const apart = toZoom(pan(toggleLink(moved, pair), pair, 'baseline', [5, 0, 0], 'axial'), 'baseline', 4);
  expect(apart.sides.followup).toEqual(moved.sides.followup);
  expect(toggleLink(apart, pair)).toMatchObject({ nudgeMm: [-5, 0, 0], sides: { followup: { zoom: 4 } } });
});

test('a spot sets both slices, and moves the picture only if it is magnified', () => {
  const spot = { baseline: [5, 5, 60] as Vec3, followup: [15, 1, 1012] as Vec3 };
  const whole = toSpots(opened, spot);
  expect([slices(whole), whole.sides.followup.centreMm]).toEqual([
    [12, 6],
    [50, 50, 1050],
  ]);
  expect(toSpots(toZoom(whole, 'baseline', 3), spot).sides.followup.centreMm).toEqual(spot.followup);
  expect(zoomAtCursor(whole, 'baseline', 5).sides.followup.centreMm[0]).toBe(15 + 35 / 5);
});

test('a poor registration is not followed', () => {
  const registration = translationRegistration([0, 0, 1000], { score: 0, grade: 'poor', reason: '' });
  expect(slices(initialView({ ...pair, registration }, 'followup'))).toEqual([20, 25]);
});

test('measuring and derived images exclude each other', () => {
  const slab = changeDisplay(openingDisplay('pair', 'followup'), { projection: 'mip', comparison: 'fusion' });
  const measuring = changeDisplay(slab, { tool: 'length' });
  expect(measuring).toMatchObject({ projection: null, comparison: null });
  expect(changeDisplay(measuring, { projection: 'mean' }).tool).toBe('window');
});

test('layouts hang the baseline where the reader wants it', () => {
  const names = (...given: Parameters<typeof panesOf>) =>
    panesOf(...given)
      .map(({ side, plane }) => side[0] + plane[0])
      .join();
  expect(names(openingDisplay('pair', 'followup'), [...TIMEPOINTS], 'right')).toBe('fa,ba');
  expect(names(openingDisplay('planes', 'followup'), [...TIMEPOINTS], 'left')).toBe('ba,bc,bs,fa,fc,fs');
  expect(names(openingDisplay('pair', 'baseline'), ['baseline'], 'left')).toBe('ba');
});

test('letters name the side that an LPS direction points to', () => {
  const directions: Vec3[] = [
    [-1, 0.2, 0],
    [1, 0, 0],
    [0, -1, 0],
    [0, 1, 0],
    [0, 0, -1],
    [0.1, 0, 1],
  ];
  expect(directions.map(orientationLetter).join('')).toBe('RLAPIS');
});

test('a chest opens in the lung window and an abdomen in soft tissue', () => {
  const slice = (lung: number) => [
    ...Array(500).fill(-1000),
    ...Array(lung).fill(-800),
    ...Array(500 - lung).fill(40),
  ];
  expect([windowFor(slice(200)).levelHu, windowFor(slice(30)).levelHu]).toEqual([-600, 40]);
});
