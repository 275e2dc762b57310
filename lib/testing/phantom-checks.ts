import { expect } from 'vitest';
import type { Grid } from '@/lib/domain/imaging/grid';
import type { Volume } from '@/lib/domain/imaging/volume';

export function expectSameGrid(actual: Grid, expected: Grid, toleranceMm = 1e-3): void {
  const numbers = ({ spacingMm, originMm, axes }: Grid) => [...spacingMm, ...originMm, ...axes.flat()];
  const wanted = numbers(expected);
  expect(actual.size).toEqual(expected.size);
  // Values within the tolerance are shown as equal, so that a failure points at the others.
  expect(
    numbers(actual).map((value, n) => (Math.abs(value - wanted[n]) <= toleranceMm ? wanted[n] : value)),
  ).toEqual(wanted);
}

export function expectSameVolume(actual: Volume, expected: Volume, toleranceMm?: number): void {
  expectSameGrid(actual.grid, expected.grid, toleranceMm);
  const differing = actual.hu.findIndex((value, n) => value !== expected.hu[n]);
  expect(differing, `${actual.hu[differing]} HU for ${expected.hu[differing]} HU`).toBe(-1);
}
