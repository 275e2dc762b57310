import { expect, it } from 'vitest';
import { mean, meanDifference, meanRating, median, proportion } from './means';
import type { Estimate } from './statistic';

const observed = (values: number[], perPatient = 1) =>
  values.map((value, at) => ({ value, cluster: `${Math.floor(at / perPatient)}` }));

it('allows a true rate of 7.1% after no fault in 50 cases, however many read each', () => {
  for (const readers of [1, 2]) {
    const { ci, n } = proportion(observed(Array(50 * readers).fill(0), readers)) as Estimate;
    expect([ci, n]).toEqual([[0, expect.closeTo(0.0711, 4)], 50 * readers]);
  }
});

it('counts a patient once where their readers always say the same', () => {
  const flags = Array.from({ length: 40 }, (_, at) => Number(at < 6));
  const [low, high] = (proportion(observed(flags)) as Estimate).ci!;
  const { ci } = proportion(
    observed(
      flags.flatMap((flag) => [flag, flag, flag]),
      3,
    ),
  ) as Estimate;
  expect(ci).toEqual([expect.closeTo(low, 9), expect.closeTo(high, 9)]);
});

it("gives Student's paired interval for his own data on sleep", () => {
  const first = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];
  const second = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2];
  const expected = {
    estimate: expect.closeTo(1.58, 9),
    ci: [expect.closeTo(0.7001142, 6), expect.closeTo(2.4598858, 6)],
  };
  expect(meanDifference(observed(first), observed(second))).toMatchObject(expected);
  expect(mean(observed(first.map((value, at) => value - second[at])))).toMatchObject(expected);
});

it('keeps the interval of unanimous ratings on the scale, and wider than a point', () => {
  const { estimate, ci } = meanRating(observed(Array(50).fill(5)), 1, 5) as Estimate;
  expect([estimate, ci![1]]).toEqual([5, 5]);
  expect(ci![0]).toBeLessThan(4.8);
});

it('finds the median in numerical order', () => {
  expect([median([100, 9, 20]), median([4, 1, 30, 2]), median([])]).toEqual([20, 3, null]);
});
