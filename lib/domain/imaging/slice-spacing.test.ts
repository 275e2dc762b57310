import { describe, expect, it } from 'vitest';
import { planSpacing } from './slice-spacing';

/** Runs of [count, step]. */
function depths(...runs: [number, number][]): number[] {
  let depth = 0;
  return [0, ...runs.flatMap(([count, step]) => Array.from({ length: count }, () => (depth += step)))];
}

describe('planSpacing', () => {
  it('accepts thin slices whose positions are rounded to 0.1 mm', () => {
    const rounded = depths([400, 0.625]).map((mm) => Math.round(mm * 10) / 10);
    expect(planSpacing(rounded)).toMatchObject({ spacingMm: 0.625, count: 401, uneven: false, holes: [] });
  });

  it('counts a long gap exactly among rounded positions', () => {
    const rounded = depths([100, 0.625], [1, 0.625 * 41], [100, 0.625]).map((mm) => Math.round(mm * 10) / 10);
    expect(planSpacing(rounded)).toMatchObject({ count: 242, uneven: false, holes: [100] });
  });

  it('finds a hole among three slices, and next to either end', () => {
    expect(planSpacing([0, 2, 6])).toMatchObject({ spacingMm: 2, holes: [1], places: [0, 1, 3] });
    expect(planSpacing(depths([1, 4], [5, 2], [1, 6]))).toMatchObject({
      count: 11,
      holes: [0, 6],
      uneven: false,
    });
  });

  it('takes a steady wider step for a change of spacing, with the step between the two', () => {
    const spacing = planSpacing(depths([8, 2.5], [1, 3.75], [8, 5]));
    expect(spacing).toMatchObject({ uneven: true, holes: [] });
    expect(spacing.spacingMm).toBeCloseTo(2.5, 0);
  });

  it('takes the same steps for lost slices when the instance numbers skip with them', () => {
    const positions = depths([4, 1], [4, 2]);
    expect(
      planSpacing(
        positions,
        positions.map((mm) => 50 - mm),
      ),
    ).toMatchObject({ uneven: false, holes: [4, 5, 6, 7] });
    expect(planSpacing(positions, [...positions.keys()])).toMatchObject({ uneven: true, holes: [] });
  });

  it('finds a hole in the coarser part of an uneven series', () => {
    expect(planSpacing(depths([6, 1], [4, 3], [1, 6], [4, 3]))).toMatchObject({ uneven: true, holes: [10] });
  });

  it('does not take a slow drift for an even series', () => {
    expect(planSpacing(depths([50, 1], [50, 1.05])).uneven).toBe(true);
  });

  it('is not misled by instance numbers that repeat or run out of order', () => {
    for (const numbers of [
      [1, 1, 1, 1],
      [4, 1, 3, 2],
    ]) {
      expect(planSpacing([0, 2, 4, 8], numbers)).toMatchObject({ places: [0, 1, 2, 4], holes: [2] });
    }
  });
});
