import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '@/lib/domain/input-error';
import { seededRandom } from '@/lib/domain/random';
import { POPULATIONS, rowsOfStudy } from '@/lib/testing/agreement-coverage';
import { agreement } from './agreement';
import { nearCeiling } from './ceiling';
import { simulateStudy, type Population } from './simulation';
import type { CategoryScale, RatingRow, Statistic } from './statistic';

const LIKERT: CategoryScale = { scale: 'ordinal', categories: [1, 2, 3, 4, 5] };

const rowsOf = (table: (number | null)[][]): RatingRow[] =>
  table.flatMap((values, unit) =>
    values.flatMap((value, rater) => (value === null ? [] : [{ unit: `${unit}`, rater: `${rater}`, value }])),
  );
const simulated = (population: Population, patients: number, seed: number) =>
  rowsOfStudy(simulateStudy(population, patients, seededRandom(seed)));
const times = (count: number, ...values: (number | null)[]) => Array<(number | null)[]>(count).fill(values);
const ciOf = (statistic?: Statistic) => (statistic && statistic.estimate !== null ? statistic.ci : null)!;

describe('estimates', () => {
  const gapped = rowsOf([
    ...times(20, 5, 5),
    ...times(8, 4, 4),
    ...times(6, 5, 4),
    ...times(4, 4, 5),
    ...times(5, 1, 1),
    ...times(4, 1, 4),
    ...times(3, 5, 1),
  ]);

  it('weighs by the whole scale, used or not', () => {
    expect(agreement(gapped, LIKERT).quadraticKappa?.estimate).toBeCloseTo(0.5437, 4);
    expect(agreement(gapped, { ...LIKERT, categories: [1, 4, 5] }).quadraticKappa?.estimate).toBeCloseTo(
      0.5455,
      4,
    );
  });

  it('gives nominal alpha on a complete table that R irr gets wrong', () => {
    const raters = ['1233123111', '3123121122', '1321223112'];
    const table = [...raters[0]].map((_, unit) => raters.map((values) => Number(values[unit])));
    expect(
      agreement(rowsOf(table), { scale: 'nominal', categories: [1, 2, 3] }).krippendorffAlpha?.estimate,
    ).toBeCloseTo(0.1529, 4);
  });

  it('leaves kappa and alpha undefined where all ratings are the same', () => {
    const statistics = agreement(rowsOf(times(30, 5, 5)), LIKERT);
    for (const name of [
      'cohenKappa',
      'linearKappa',
      'quadraticKappa',
      'fleissKappa',
      'krippendorffAlpha',
    ] as const) {
      expect(statistics[name]).toEqual({ estimate: null, reason: expect.stringContaining('the same') });
    }
    expect(statistics.gwetAc2?.estimate).toBe(1);
  });

  it.each([[[]], [times(12, 4)], [[...times(6, 4, null), ...times(6, null, 5)]]])(
    'needs a unit with two reads (%#)',
    (table) => {
      expect(agreement(rowsOf(table), LIKERT).gwetAc1).toEqual({
        estimate: null,
        reason: expect.stringContaining('two readers'),
      });
    },
  );

  it('does not count a missing read as a disagreement', () => {
    const rows = rowsOf([...times(3, 5, 5), ...times(1, 4, 5), ...times(7, 1, null)]);
    expect(agreement(rows, LIKERT).percentAgreement).toMatchObject({ estimate: 0.75, n: 4 });
  });

  it.each([
    [[{ unit: 'u', rater: 'a', value: 6 }], /"6", which is not one of/],
    [[4, 5].map((value) => ({ unit: 'u', rater: 'a', value })), /more than once/],
    [['a', 'b'].map((rater) => ({ unit: 'u', rater, value: 5, cluster: rater })), /two patients/],
  ])('refuses rows that cannot be meant (%#)', (rows, message) => {
    expect(() => agreement(rows, LIKERT)).toThrow(message);
  });

  it('refuses a scale that has a category twice', () => {
    expect(() => agreement([], { scale: 'nominal', categories: [1, 2, '2'] })).toThrow(InputError);
  });
});

describe('intervals', () => {
  it('are called rough below ten patients, however many units each has', () => {
    const rows = rowsOf([...times(40, 5, 5), ...times(50, 3, 4)]).map((row) => ({
      ...row,
      cluster: `${Number(row.unit) % 9}`,
    }));
    expect(agreement(rows, LIKERT).cohenKappa).toMatchObject({
      n: 90,
      note: expect.stringContaining('rough'),
    });
  });

  it('stay wide on a few unanimous cases', () => {
    for (const statistic of Object.values(
      agreement(rowsOf([...times(6, 5, 5), ...times(6, 2, 2)]), LIKERT),
    )) {
      expect(statistic.estimate).toBe(1);
      expect(ciOf(statistic)[0]).toBeLessThan(0.75);
    }
  });

  it('do not narrow when each patient is only repeated', () => {
    const rows = simulated(POPULATIONS.spread, 100, 3);
    const repeated = [0, 1, 2, 3].flatMap((copy) =>
      rows.map((row) => ({ ...row, unit: `${row.unit}/${copy}` })),
    );
    const width = (sample: RatingRow[]) => {
      const [low, high] = ciOf(
        agreement(sample, { scale: 'nominal', categories: [0, 1, 2, 3, 4] }).cohenKappa,
      );
      return high - low;
    };
    expect(width(repeated)).toBeCloseTo(width(rows), 9);
    expect(width(repeated.map((row) => ({ ...row, cluster: undefined }))) / width(rows)).toBeCloseTo(0.5, 1);
  });

  it('hold their estimate, have width, and do not depend on the order of the rows', () => {
    const value = fc.constantFrom(null, 1, 4, 5, 5, 5, 5, 5);
    const tables = fc
      .integer({ min: 2, max: 4 })
      .chain((raters) =>
        fc.array(fc.array(value, { minLength: raters, maxLength: raters }), { minLength: 10, maxLength: 30 }),
      );
    const property = fc.property(tables, (table) => {
      const reversed = Object.values(agreement(rowsOf(table).reverse(), LIKERT));
      Object.values(agreement(rowsOf(table), LIKERT)).forEach((statistic, at) => {
        if (statistic.estimate === null || statistic.ci === null) return;
        const [low, high] = statistic.ci;
        expect(low).toBeLessThanOrEqual(statistic.estimate);
        expect(high).toBeGreaterThanOrEqual(statistic.estimate);
        expect(high - low).toBeGreaterThan(0.01);
        expect(ciOf(reversed[at])).toEqual([expect.closeTo(low, 8), expect.closeTo(high, 8)]);
      });
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('the ceiling', () => {
  it('is flagged where random readers get a kappa near 0 and an AC2 near 1', () => {
    const rows = simulated({ ...POPULATIONS.ceiling, agreement: 0 }, 2000, 5);
    const { quadraticKappa, gwetAc2 } = agreement(rows, { scale: 'ordinal', categories: [0, 1, 2, 3, 4] });
    expect(quadraticKappa?.estimate).toBeCloseTo(0, 1);
    expect(gwetAc2?.estimate).toBeGreaterThan(0.95);
    expect(nearCeiling(rows)).toBe(true);
  });

  it('is not flagged on spread ratings, or on none', () => {
    expect(nearCeiling(simulated(POPULATIONS.spread, 100, 5))).toBe(false);
    expect(nearCeiling([])).toBe(false);
  });
});

describe('measurements', () => {
  const INTERVAL = { scale: 'interval' } as const;
  const rows = simulated({ prevalence: null, agreement: 0.8, raterCount: 2 }, 60, 7);

  it('give the same figures far from zero', () => {
    const shifted = agreement(
      rows.map((row) => ({ ...row, value: Number(row.value) + 1e6 })),
      INTERVAL,
    );
    for (const [name, { estimate }] of Object.entries(agreement(rows, INTERVAL))) {
      expect(shifted[name as keyof typeof shifted]?.estimate, name).toBeCloseTo(estimate!, 8);
    }
  });

  it('get no narrower an ICC interval when each patient is only repeated', () => {
    const repeated = [0, 1, 2, 3].flatMap((copy) =>
      rows.map((row) => ({ ...row, unit: `${row.unit}/${copy}` })),
    );
    const [low, high] = ciOf(agreement(rows, INTERVAL).icc31);
    expect(ciOf(agreement(repeated, INTERVAL).icc31)).toEqual([
      expect.closeTo(low, 6),
      expect.closeTo(high, 6),
    ]);
  });

  it('have no ICC or alpha where all are the same', () => {
    const { icc21, krippendorffAlpha, pearson, bias } = agreement(rowsOf(times(12, 0.1, 0.1)), INTERVAL);
    expect([icc21, krippendorffAlpha, pearson, bias].map((found) => found?.estimate)).toEqual([
      null,
      null,
      null,
      0,
    ]);
  });
});

it('gives a finite estimate inside its interval, or a reason, on any small table', () => {
  const value = fc.constantFrom(null, 1, 2, 5, 5);
  const tables = fc
    .integer({ min: 2, max: 4 })
    .chain((raters) => fc.array(fc.array(value, { minLength: raters, maxLength: raters }), { maxLength: 6 }));
  const scales = fc.constantFrom(LIKERT, { scale: 'interval' } as const);
  const property = fc.property(tables, scales, fc.integer({ min: 1, max: 6 }), (table, scale, patients) => {
    const rows = rowsOf(table).map((row) => ({ ...row, cluster: `${Number(row.unit) % patients}` }));
    for (const [name, found] of Object.entries(agreement(rows, scale))) {
      if (found.estimate === null) continue;
      const inOrder = [found.ci?.[0] ?? found.estimate, found.estimate, found.ci?.[1] ?? found.estimate];
      expect([...inOrder, found.se ?? 0].every(Number.isFinite), name).toBe(true);
      expect(inOrder[0] - 1e-9 <= inOrder[1] && inOrder[1] <= inOrder[2] + 1e-9, name).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});
