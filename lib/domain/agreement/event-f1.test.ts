import { expect, it } from 'vitest';
import { countMatches, eventF1, sameFinding } from './event-f1';

it('finds the assignment that a greedy match would miss', () => {
  expect(countMatches(['ab', 'a'], ['a', 'b'], (first, second) => first.includes(second))).toBe(2);
});

it('pools events over cases, and passes over a case in which neither reader has any', () => {
  const units = [
    {
      lists: [
        [1, 2, 3],
        [1, 2],
      ],
    },
    { lists: [[1], [2, 3]] },
    { lists: [[], []] },
  ];
  expect(eventF1(units, (a, b) => a === b)).toMatchObject({ estimate: (2 * 2) / 8, n: 2 });
});

it.each([
  ['RUL nodules', 'nodule in the right upper lobe', true],
  ['RLL nodule', 'nodule in the right upper lobe', false],
  ['hepatic metastases', 'metastasis of the liver', true],
  ['nodule in the right upper lobe', 'Right upper lobe solid nodule', true],
  ['nodule in the right upper lobe', 'nodule in the left upper lobe', false],
  ['nodule in the right upper lobe', 'nodule in the right lower lobe', false],
  ['left pleural effusion', 'pleural effusion', true],
  ['left pleural effusion', 'left adrenal mass', false],
])('takes "%s" and "%s" for one finding: %s', (first, second, expected) => {
  expect(sameFinding({ text: first }, { text: second })).toBe(expected);
});
