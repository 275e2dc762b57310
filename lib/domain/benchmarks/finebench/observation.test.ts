import { expect, test } from 'vitest';
import { withoutRepeats, type Observation } from './observation';

const nodule = (
  section: 'findings' | 'impression',
  facts: Record<string, string>,
  changes = {},
): Observation => ({
  finding: 'lung nodule',
  isPresent: true,
  isHedged: false,
  isPlural: false,
  span: null,
  context: { section, start: 0, end: 1 },
  facts: Object.entries(facts).map(([attribute, value]) => ({ attribute, value, span: null })),
  ...changes,
});
const FIRST = nodule('findings', { location: 'right lung', size: '8 mm' });

test('an impression that repeats some of a finding is left out', () => {
  expect(withoutRepeats([FIRST, nodule('impression', { size: '8 mm' })])).toEqual([FIRST]);
});

test.each([
  ['the other side', nodule('impression', { location: 'left lung' })],
  ['a new fact', nodule('impression', { margin: 'spiculated' })],
  ['a doubt', nodule('impression', {}, { isHedged: true })],
  ['a denial', nodule('impression', {}, { isPresent: false })],
  ['another finding', nodule('impression', {}, { finding: 'emphysema' })],
  ['a second mention in the findings', nodule('findings', { size: '8 mm' })],
])('%s stays', (_, later) => {
  expect(withoutRepeats([FIRST, later])).toEqual([FIRST, later]);
});
