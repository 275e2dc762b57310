import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addDays } from '../dates';
import { PAIRINGS } from './cohort';
import { findLeaks } from './leakage';
import { NameIndex } from './name-index';
import { planPatient } from './plan-patient';
import { newExam, newPatient } from './roster';
import { examFromPath, sharedDepth } from './scan-names';
import { dealSplits, splitPatients } from './splits';

const patientOn = (dates: (string | null)[]) => ({
  ...newPatient('p'),
  exams: dates.map((date, n) => ({ ...newExam(date ?? `exam ${n}`, `exam ${n}`), date })),
});

test('pairs run forward in time, whatever order the exams were found in', () => {
  const days = fc.uniqueArray(fc.nat(4000), { minLength: 2, maxLength: 8 });
  const property = fc.property(days, fc.constantFrom(...PAIRINGS), (offsets, pairing) => {
    const dates = offsets.map((offset) => addDays('2015-01-01', offset));
    const { cases, needsOrder } = planPatient(patientOn(dates), { pairing, singles: false }, {});
    const sorted = dates.toSorted();
    const earlier = {
      consecutive: (n: number) => sorted[n - 1],
      firstAgainstEach: () => sorted[0],
      none: () => null,
    }[pairing];
    const expected = sorted.map((followup, n) => ({ baseline: earlier(n), followup }));
    expect({ cases, needsOrder }).toEqual({
      cases: expected.slice(pairing === 'none' ? 0 : 1),
      needsOrder: false,
    });
  });
  fc.assert(property, { seed: 1 });
});

test('one exam without a date makes the order a question', () => {
  const patient = patientOn(['2024-01-01', null]);
  expect(planPatient(patient, { singles: false }, {}).needsOrder).toBe(true);
  expect(planPatient(patient, { singles: false }, { order: ['exam 1', '2024-01-01'] })).toMatchObject({
    needsOrder: false,
    cases: [{ baseline: 'exam 1', followup: '2024-01-01' }],
  });
});

test('two exams of one day are in order by their times, which the PI must confirm', () => {
  const exams = ['16:00:00', '09:00:00'].map((time) => ({
    ...newExam(time, 'CT'),
    date: '2000-01-01',
    time,
  }));
  expect(planPatient({ ...newPatient('p'), exams }, { singles: false }, {})).toMatchObject({
    needsOrder: true,
    cases: [{ baseline: '09:00:00' }],
  });
});

test.each([
  [
    ['d/p1/baseline.nii.gz', 'd/p1/follow-up.nii.gz', 'd/p2/baseline.nii.gz'],
    ['p1', 'p1', 'p2'],
  ],
  [
    ['d/baseline/7.nii', 'd/followup/7.nii', 'd/followup/8.nii'],
    ['7', '7', '8'],
  ],
  [
    ['p1_2020-01-31.mha', 'p1_20210228.mha', 'p10_20210228.mha'],
    ['p1', 'p1', 'p10'],
  ],
  [
    ['valid_1_a_1.nii.gz', 'valid_1_b_2.nii.gz', 'train_1_a_1.nii.gz'],
    ['valid_1', 'valid_1', 'train_1'],
  ],
  [
    ['d/scan_1.nii', 'd/scan_2.nii'],
    ['scan_1', 'scan_2'],
  ],
])('the files %j are of the patients %j', (paths, patients) => {
  expect(paths.map((path) => examFromPath(path, sharedDepth(paths), 'unnamed').patient)).toEqual(patients);
});

test("a table's path finds a scan under more or fewer folders, and never another patient's", () => {
  const index = new NameIndex<number>();
  ['set/a/ct.nii.gz', 'set/b/ct.nii.gz'].forEach((path, n) => index.add(path, n));
  const found = ['a/ct', 'D:\\Data\\Set\\b\\ct.nii.gz', 'c/ct.nii.gz', 'ct.nii.gz'].map((path) =>
    index.find(path),
  );
  expect(found).toEqual([[0], [1], [], [0, 1]]);
});

test('splits meet their shares to within one patient, and depend on the seed but not on the order', () => {
  const property = fc.property(
    fc.nat(200),
    fc.integer({ min: 1, max: 99 }),
    fc.nat(),
    (count, test, seed) => {
      const patients = Array.from({ length: count }, (_, n) => `P${n}`);
      const shares = { test, train: 100 - test };
      const splits = splitPatients(patients, shares, seed);
      expect(splitPatients(patients.toReversed(), shares, seed)).toEqual(splits);
      const tested = [...splits.values()].filter((split) => split === 'test').length;
      expect(Math.abs(tested - (count * test) / 100)).toBeLessThan(1);
    },
  );
  fc.assert(property, { seed: 2 });
  expect(() => splitPatients(['a'], { test: 0 }, 1)).toThrow(/one must be above zero/);
});

test('ids that share pixels, also by way of a third, stay in one split', () => {
  const open = new Map<string, string | null>([...'abcdef'].map((id) => [id, null]));
  for (let seed = 0; seed < 20; seed++) {
    const dealt = dealSplits(
      open,
      [
        ['a', 'b'],
        ['c', 'b'],
      ],
      { x: 1, y: 1 },
      seed,
    );
    expect(new Set([...'abc'].map((id) => dealt.get(id))).size).toBe(1);
  }
  expect(
    dealSplits(
      new Map([
        ['a', 'old'],
        ['b', null],
      ]),
      [['a', 'b']],
      { x: 1 },
      1,
    ),
  ).toEqual(new Map([['b', 'old']]));
});

test('leakage is a patient in two splits, or pixels under two patients', () => {
  const scans = [
    ['a', 'train', '1'],
    ['a', 'test', null],
    ['b', 'train', '2'],
    ['c', 'test', '2'],
    ['d', 'test', null],
  ] as const;
  expect(
    findLeaks(scans.map(([patient, split, pixelsHash]) => ({ patient, split, pixelsHash }))),
  ).toMatchObject([
    { kind: 'patientInSplits', patients: ['a'] },
    { kind: 'samePixels', patients: ['b', 'c'], splits: ['test', 'train'] },
  ]);
});
