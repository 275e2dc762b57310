import { describe, expect, it } from 'vitest';
import { measureCoverage, SCENARIOS } from '@/lib/testing/agreement-coverage';

describe('95% intervals at 100 patients', () => {
  it.each([
    ['spread', 10],
    ['clustered', 6],
    ['rareFlag', 6],
    ['measuredClustered', 14],
    ['events', 1],
  ] as const)('cover the truth 92 to 98 times in 100: %s', (name, statistics) => {
    const coverages = Object.entries(measureCoverage(SCENARIOS[name], 100, 1000, 1));
    expect(coverages).toHaveLength(statistics);
    // An exact interval is built to cover at least as often as it says, so it has no upper limit.
    const isOff = ([statistic, share]: [string, number]) =>
      share < 0.92 || (share > 0.98 && statistic !== 'proportion');
    expect(coverages.filter(isOff)).toEqual([]);
  });

  it('err on the wide side near the ceiling', () => {
    const coverages = Object.values(measureCoverage(SCENARIOS.ceiling, 100, 1000, 1));
    expect(coverages).toHaveLength(10);
    expect(Math.min(...coverages)).toBeGreaterThanOrEqual(0.92);
  });
});
