import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Design } from './design';
import { drawSample, type Candidate } from './sample';
import { setupFrom } from './templates';

const designWith = (change: Partial<Design>): Design => ({
  ...setupFrom('deltaValidation', 7, 0).design,
  ...change,
});
const candidate = (number: number, change: Partial<Candidate> = {}): Candidate => ({
  number,
  patientId: `patient-${number}`,
  split: null,
  hasItems: true,
  hasScans: true,
  intervalDays: null,
  changeTypes: [],
  hasLabel: null,
  settled: null,
  ...change,
});
const cohort = Array.from({ length: 100 }, (_, i) =>
  candidate(i + 1, { intervalDays: i < 70 ? 89 : i < 95 ? 365 : 366 }),
);
const numbersOf = (design: Partial<Design>, candidates = cohort) =>
  drawSample(designWith(design), candidates).cases.map(({ number }) => number);

test('strata get shares by their size, or equal shares as far as they reach', () => {
  const shares = (strataShares: Design['strataShares']) =>
    drawSample(designWith({ sampleSize: 20, stratifyBy: 'interval', strataShares }), cohort).flow.strata;
  expect(shares('proportional')).toEqual([
    { name: '90 to 365 days', eligible: 25, sampled: 5 },
    { name: 'Over 365 days', eligible: 5, sampled: 1 },
    { name: 'Under 90 days', eligible: 70, sampled: 14 },
  ]);
  expect(
    shares('equal')
      .map(({ sampled }) => sampled)
      .sort(),
  ).toEqual([5, 7, 8]);
});

test('a seed reproduces its sample, and a larger sample holds the smaller', () => {
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 90 }), (seed, sampleSize) => {
      const design = { seed, sampleSize, stratifyBy: 'interval' as const };
      expect(numbersOf(design)).toHaveLength(sampleSize);
      expect(numbersOf(design, cohort.toReversed())).toEqual(numbersOf(design));
      expect(numbersOf({ ...design, sampleSize: sampleSize + 5 })).toEqual(
        expect.arrayContaining(numbersOf(design)),
      );
    }),
  );
});

test('every case is as likely to be drawn', () => {
  const drawn = Array.from(
    { length: 1000 },
    (_, seed) => numbersOf({ seed, sampleSize: 1 }, cohort.slice(0, 10))[0],
  );
  const counts = cohort.slice(0, 10).map(({ number }) => drawn.filter((one) => one === number).length);
  // 27.88 is the 99.9th percentile of χ² with 9 degrees of freedom.
  expect(counts.reduce((sum, n) => sum + (n - 100) ** 2 / 100, 0)).toBeLessThan(27.88);
});

test('each case is counted once, and an opened case stays in the sample', () => {
  const test = { split: 'test' };
  const { flow, cases } = drawSample(designWith({ ...test, sampleSize: 1, needsScans: true }), [
    candidate(1, { ...test, hasItems: false }),
    candidate(2, { ...test, hasScans: false }),
    candidate(3, { split: 'train' }),
    candidate(4, { ...test, patientId: 'patient-5' }),
    candidate(5, { split: 'train', settled: 'gold' }),
    candidate(6, test),
    candidate(7, { ...test, settled: 'main' }),
  ]);
  expect(flow).toMatchObject({ cases: 7, main: 1, gold: 1 });
  expect(flow.excluded).toEqual({ noItems: 1, noScans: 1, otherSplit: 1, samePatient: 1, notSampled: 1 });
  expect(cases.map(({ number, purpose }) => `${number} ${purpose}`)).toEqual(['5 gold', '7 main']);
});
