import { expect, it } from 'vitest';
import { rougeL } from './rouge-l';
import fixture from './rouge-l.fixture.json';

it('agrees with the rouge-score package', () => {
  expect(fixture.pairs.length).toBeGreaterThan(50);
  for (const { reference, prediction, expected } of fixture.pairs) {
    const found = rougeL(reference, prediction);
    for (const key of ['precision', 'recall', 'f1'] as const)
      expect(found[key]).toBeCloseTo(expected[key], 12);
  }
});
