import { describe, expect, test } from 'vitest';
import { pooledShare } from '@/lib/domain/agreement/means';
import type { Estimate } from '@/lib/domain/agreement/statistic';
import { seededRandom } from '@/lib/domain/random';
import { joinRows } from './join';
import { compare, summarise, type TalliedUnit } from './summary';
import { overruled, ratio, type Metric } from './tally';

const ACCURACY: Metric = { key: 'accuracy', label: 'Accuracy', of: ratio('right', 'n'), reason: 'None.' };
const unit = (id: number, patient: number, right: number, groups: string[] = []): TalliedUnit => ({
  id: String(id),
  patient: String(patient),
  tallies: [{ sums: { right, n: 1 }, groups: { Kind: groups } }],
});
const difference = (a: TalliedUnit[], b: TalliedUnit[], metric = ACCURACY) =>
  compare(a, b, [metric]).metrics.accuracy.difference as Estimate;

test('a share, in all and in each group, has the interval that the dashboard would give it', () => {
  const units = Array.from({ length: 60 }, (_, at) =>
    unit(at, at % 17, +(at % 3 > 0), at % 2 ? ['odd', 'any'] : ['any']),
  );
  const expected = (of: TalliedUnit[]) =>
    pooledShare(
      of.map(({ patient, tallies }) => ({ cluster: patient, part: tallies[0].sums.right, whole: 1 })),
      '',
    );
  const { statistics, groups } = summarise(units, [ACCURACY]);
  expect(statistics.accuracy).toEqual(expected(units));
  expect(groups.map(({ name, n }) => [name, n])).toEqual([
    ['any', 60],
    ['odd', 30],
  ]);
  expect(groups[1].statistics.accuracy).toEqual(expected(units.filter((_, at) => at % 2)));
});

describe('a paired difference', () => {
  test("is Student's paired interval where each patient has one unit", () => {
    // Student's sleep data, for which R's t.test(paired = TRUE) gives 0.7001142 to 2.4598858.
    const [a, b] = [
      [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4],
      [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0],
    ].map((values) => values.map((value, at) => unit(at, at, value)));
    expect(difference(a, b, { ...ACCURACY, range: null })).toMatchObject({
      estimate: expect.closeTo(1.58, 9),
      ci: [expect.closeTo(0.7001142, 4), expect.closeTo(2.4598858, 4)],
    });
  });

  test('covers the truth about 95 times in 100 when a model does better on some patients only', () => {
    const random = seededRandom(2);
    const covered = Array.from({ length: 400 }, () => {
      const patients = Array.from({ length: 30 }, () => ({
        ease: 0.6 * random(),
        gain: random() < 0.25 ? 0.4 : 0,
      }));
      const [a, b] = [1, 0].map((gains) =>
        Array.from({ length: 150 }, (_, at) => {
          const { ease, gain } = patients[at % 30];
          return unit(at, at % 30, +(random() < ease + gains * gain));
        }),
      );
      const [low, high] = difference(a, b).ci!;
      return low <= 0.1 && 0.1 <= high;
    }).filter(Boolean).length;
    expect(covered / 400).toBeGreaterThan(0.92);
    expect(covered / 400).toBeLessThan(0.98);
  });

  test('does not tell two runs apart on two patients who happen to agree, and does on forty', () => {
    const lowEnd = (count: number) => {
      const [a, b] = [1, 0].map((right) => Array.from({ length: count }, (_, at) => unit(at, at, right)));
      return difference(a, b).ci![0];
    };
    expect(lowEnd(2)).toBeLessThan(0);
    expect(lowEnd(40)).toBeGreaterThan(0.7);
  });
});

describe('joining', () => {
  const units = ['a', 'b'].map((id) => ({ id, keys: [id, 'shared'] }));
  const rows = (...pairs: [string, number][]) =>
    pairs.map(([id, prediction], at) => ({ id, place: `row ${at + 1}`, keys: [id], prediction }));

  test('hands a repeated key out in order, where the benchmark allows it', () => {
    expect(joinRows(rows(['shared', 1], ['shared', 2], ['shared', 3]), units, true)).toEqual({
      predictions: new Map([
        ['a', 1],
        ['b', 2],
      ]),
      unknownIds: ['shared'],
    });
  });

  test('otherwise refuses to guess', () => {
    expect(() => joinRows(rows(['shared', 1]), units, false)).toThrow(/row 1: "shared" fits 2/);
    expect(() => joinRows(rows(['a', 1], ['a', 2]), units, false)).toThrow(/another prediction in row 1/);
    expect(joinRows(rows(['a', 1], ['a', 1]), units, false).unknownIds).toEqual([]);
  });
});

test("a person's last word overrules, and a judge's does not", () => {
  const said = (isPerson: boolean, value: number, part = '') => ({
    part,
    judge: '',
    isPerson,
    value,
    note: '',
  });
  expect(overruled([said(true, 1), said(true, 0), said(false, 1), said(true, 1, 'other')])).toBe(0);
  expect(overruled([said(false, 1)])).toBeNull();
  const blind = (...values: number[]) => values.map((value) => ({ ...said(true, value), isBlind: true }));
  expect([blind(1, 1, 0), blind(1, 0), [said(true, 0), ...blind(1, 1)]].map((all) => overruled(all))).toEqual(
    [1, null, 0],
  );
});
