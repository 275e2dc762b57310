import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeChanges, diffWords } from './word-diff';

const spelt = (before: string, after: string) =>
  ['added', 'removed'].map((without) =>
    diffWords(before, after)
      .filter(({ change }) => change !== without)
      .map(({ text }) => text)
      .join(''),
  );

test('a diff spells both of its texts', () => {
  const text = fc
    .array(fc.constantFrom('left', 'right', '1.5', 'é', '😀', ' ', ' ', '\n', '.'))
    .map((all) => all.join(''));
  fc.assert(
    fc.property(text, text, (before, after) => void expect(spelt(before, after)).toEqual([before, after])),
  );
  const [before, after] = ['a ', 'b,'].map((word) => word.repeat(2000));
  expect(spelt(before, after)).toEqual([before, after]);
});

test('changes are whole words, phrases and numbers, each in its context', () => {
  expect(
    describeChanges(
      'The nodule in the left upper lobe measures 1.5 cm. No effusion. Normal heart.',
      'The nodule in the right lower lobe measures 1.8 cm. No  effusion.',
    ),
  ).toEqual([
    'nodule in the [left upper → right lower] lobe measures',
    'lobe measures [1.5 → 1.8] cm. No',
    'effusion.[removed: Normal heart.]',
  ]);
});
