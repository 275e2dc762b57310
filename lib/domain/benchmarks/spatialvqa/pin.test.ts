import { expect, it } from 'vitest';
import { LPS_AXES, type Grid } from '@/lib/domain/imaging/grid';
import { builtInLexicon } from '@/lib/domain/lexicon/lexicon';
import { midlineMm, sideAnswered, sideOfPin } from './pin';

it('finds the midline of a body that lies off centre, whatever is inside it', () => {
  const grid: Grid = { size: [100, 60, 1], spacingMm: [4, 4, 4], originMm: [-200, 0, 0], axes: LPS_AXES };
  const hu = Int16Array.from({ length: 6000 }, (_, at) => {
    const [i, j] = [at % 100, Math.floor(at / 100)];
    const isBody = Math.hypot((i - 62) / 30, (j - 25) / 20) < 1 && Math.hypot(i - 48, j - 25) > 10;
    const isTable = j > 55;
    return isBody || isTable ? 40 : -1000;
  });
  expect(midlineMm(hu, grid, 0)).toBe(48);
  expect([10, 40, 90].map((xMm) => sideOfPin(xMm, 48))).toEqual(['right', null, 'left']);
  expect(midlineMm(hu.fill(-1000), grid, 0)).toBeNull();
});

it.each([
  ['Where is the nodule?', 'RUL', 'right'],
  ['Where is the nodule?', 'In the lingula, not on the right', 'left'],
  ['Is the nodule on the left?', 'Yes', 'left'],
  ['Is the nodule on the left?', 'No', null],
  ['Where are the nodules?', 'Both lungs', null],
  ['Where is the lesion?', 'Left lobe of the liver', null],
  ['Where is the lead?', 'Right ventricle', null],
])('reads the side of "%s %s"', (question, answer, side) =>
  expect(sideAnswered(question, answer, builtInLexicon())).toBe(side),
);
