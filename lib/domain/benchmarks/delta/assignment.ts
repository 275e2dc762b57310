import { munkres } from 'munkres';

/**
 * The one-to-one pairs `[row, column]` with the most members, and of those the greatest total weight.
 * Weights run from 0 to 1; null forbids a pair.
 */
export function bestAssignment(weights: readonly (readonly (number | null)[])[]): [number, number][] {
  const size = Math.min(weights.length, weights[0]?.length ?? 0);
  if (size === 0) return [];
  // One more pair outweighs any gain in the weights of all the others.
  const costs = weights.map((row) => row.map((weight) => (weight === null ? 0 : -(size + 1 + weight))));
  return munkres(costs)
    .filter(([row, column]) => weights[row][column] !== null)
    .sort(([a], [b]) => a - b);
}
