import fc from 'fast-check';
import { expect, it } from 'vitest';
import { bestAssignment } from './assignment';

type Weights = (number | null)[][];

/** The count and total weight of the best of all assignments. */
function bruteForce([row, ...rest]: Weights, taken: number[] = []): [number, number] {
  if (!row) return [0, 0];
  const options = row.flatMap((weight, column): [number, number][] => {
    if (weight === null || taken.includes(column)) return [];
    const [count, total] = bruteForce(rest, [...taken, column]);
    return [[count + 1, total + weight]];
  });
  return [bruteForce(rest, taken), ...options].sort((a, b) => b[0] - a[0] || b[1] - a[1])[0];
}

it('equals brute force on 2,000 random cases of up to 6 by 6', () => {
  const weight = fc.option(
    fc.integer({ min: 0, max: 60 }).map((sixtieths) => sixtieths / 60),
    { freq: 2 },
  );
  const matrix = fc
    .nat(6)
    .chain((width) => fc.array(fc.array(weight, { minLength: width, maxLength: width }), { maxLength: 6 }));
  fc.assert(
    fc.property(matrix, (weights) => {
      const pairs = bestAssignment(weights);
      const [count, total] = bruteForce(weights);
      expect([0, 1].map((side) => new Set(pairs.map((pair) => pair[side])).size)).toEqual([count, count]);
      expect(pairs).toHaveLength(count);
      expect(pairs.reduce((sum, [row, column]) => sum + weights[row][column]!, 0)).toBeCloseTo(total, 9);
    }),
    { numRuns: 2000, seed: 1 },
  );
});

it('takes three weak pairs over two perfect ones', () => {
  const weights = [
    [0.5, 1, null],
    [null, 0.5, 1],
    [null, null, 0.5],
  ];
  expect(bestAssignment(weights)).toEqual([
    [0, 0],
    [1, 1],
    [2, 2],
  ]);
});
