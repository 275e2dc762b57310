import { expect, test } from 'vitest';
import { LPS_AXES, type Grid } from '../imaging/grid';
import { translationRegistration } from '../registration/registration';
import { orientationLetter } from './orientation';
import { initialView, reset, toCamera, toggleLink, toSlice, toSpot, type Pair, type View } from './view';
import { windowFor } from './windows';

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
const slices = ({ panes }: View) => [panes.baseline.slice, panes.followup.slice];

test('the panes open on the same anatomy, and follow each other by millimetres and not by slices', () => {
  const view = initialView(pair);
  expect(slices(view)).toEqual([20, 25]);
  expect(view.panes.baseline.centreMm).toEqual([40, 54, 100]);
  expect(slices(toSlice(view, pair, 'baseline', 22))).toEqual([22, 30]);
  expect(slices(toSlice(view, pair, 'followup', 0))).toEqual([10, 0]);
});

test('past the end of the other scan it says so, and scrolling back leaves no drift', () => {
  const start = toSlice(initialView(pair), pair, 'baseline', 21);
  let view = start;
  for (let k = 21; k <= 60; k++) view = toSlice(view, pair, 'baseline', k);
  expect([slices(view), view.panes.followup.beyond]).toEqual([[40, 50], true]);
  for (let k = 40; k >= 21; k--) view = toSlice(view, pair, 'baseline', k);
  expect(view).toEqual(start);
});

test('linking again keeps the slices as the reader left them, and a reset forgets that', () => {
  const nudged = toggleLink(toSlice(toggleLink(initialView(pair), pair), pair, 'followup', 30), pair);
  expect([slices(nudged), nudged.nudgeMm]).toEqual([[20, 30], 10]);
  expect(slices(toSlice(nudged, pair, 'baseline', 22))).toEqual([22, 35]);
  expect(slices(toSlice(nudged, pair, 'followup', 25))).toEqual([18, 25]);
  expect(slices(reset(nudged, pair))).toEqual([22, 30]);
});

test('unlinking and linking without scrolling adds no nudge', () => {
  const view = toSlice(initialView(pair), pair, 'followup', 26);
  expect(toggleLink(toggleLink(view, pair), pair).nudgeMm).toBe(0);
});

test('a pan takes the other pane to the same place, on its own slice', () => {
  const view = toCamera(initialView(pair), pair, 'baseline', { centreMm: [20, 30, 100], zoom: 2 });
  expect([view.panes.followup.centreMm, slices(view), view.zoom]).toEqual([[30, 26, 1050], [20, 25], 2]);
});

test('a spot sets both slices, and moves the picture only if it is magnified', () => {
  const spot = {
    baseline: [5, 5, 60] as [number, number, number],
    followup: [15, 1, 1012] as [number, number, number],
  };
  const whole = toSpot(initialView(pair), pair, spot);
  expect([slices(whole), whole.panes.followup.centreMm]).toEqual([
    [12, 6],
    [50, 50, 1050],
  ]);
  expect(toSpot({ ...whole, zoom: 3 }, pair, spot).panes.followup.centreMm).toEqual(spot.followup);
});

test('a poor registration is not followed', () => {
  const poor = {
    ...pair,
    registration: translationRegistration([0, 0, 1000], { score: 0, grade: 'poor', reason: '' }),
  };
  expect(slices(initialView(poor))).toEqual([20, 25]);
});

test('letters name the side that an LPS direction points to', () => {
  expect(
    (
      [
        [-1, 0.2, 0],
        [1, 0, 0],
        [0, -1, 0],
        [0, 1, 0],
        [0, 0, -1],
        [0.1, 0, 1],
      ] as [number, number, number][]
    )
      .map(orientationLetter)
      .join(''),
  ).toBe('RLAPIS');
});

test('a chest opens in the lung window and an abdomen in soft tissue', () => {
  const slice = (lung: number) => [
    ...Array(500).fill(-1000),
    ...Array(lung).fill(-800),
    ...Array(500 - lung).fill(40),
  ];
  expect([windowFor(slice(200)).levelHu, windowFor(slice(30)).levelHu]).toEqual([-600, 40]);
});
