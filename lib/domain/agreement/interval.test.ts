import { describe, expect, it } from 'vitest';
import { studentQuantile } from './interval';
import { measureCoverage, SCENARIOS } from './simulation';

it.each([
  [9, 2.2622],
  [30, 2.0423],
  [99, 1.9842],
])("gives Student's tabulated point at %i degrees of freedom", (degrees, expected) => {
  expect(studentQuantile(degrees)).toBeCloseTo(expected, 3);
});

describe('95% intervals at 100 patients', () => {
  it.each(['spread', 'clustered', 'rareFlag'] as const)(
    'cover the truth 92 to 98 times in 100: %s',
    (name) => {
      const coverages = Object.values(measureCoverage(SCENARIOS[name], 100, 1000, 1));
      expect(coverages.length).toBeGreaterThanOrEqual(4);
      expect(Math.min(...coverages)).toBeGreaterThanOrEqual(0.92);
      expect(Math.max(...coverages)).toBeLessThanOrEqual(0.98);
    },
  );

  it('err on the wide side near the ceiling', () => {
    const coverages = Object.values(measureCoverage(SCENARIOS.ceiling, 100, 1000, 1));
    expect(coverages).toHaveLength(9);
    expect(Math.min(...coverages)).toBeGreaterThanOrEqual(0.92);
  });
});
