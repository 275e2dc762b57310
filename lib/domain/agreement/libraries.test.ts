import { describe, expect, it } from 'vitest';
import { agreement } from './agreement';
import { coefficientsFor } from './coefficients';
import { jackknifeErrors } from './jackknife';
import fixture from './libraries.fixture.json';
import type { AgreementOptions, StatisticName } from './statistic';
import { Tally } from './tally';
import { groupRatings } from './units';

describe.each(fixture.tables)('random table %#, $scale', ({ scale, categoryCount, raters, results }) => {
  const options = { scale, categories: [...Array(categoryCount).keys()] } as AgreementOptions;
  const rows = raters.flatMap((reads, rater) =>
    [...reads].flatMap((value, unit) => {
      const cluster = `${Math.floor(unit / fixture.unitsPerPatient)}`;
      return value === '.' ? [] : [{ unit: `${unit}`, rater: `${rater}`, value, cluster }];
    }),
  );

  it('gives the same statistics as the libraries', () => {
    const statistics = agreement(rows, options);
    expect(new Set(Object.keys(statistics))).toEqual(new Set(results.map(({ name }) => name)));
    for (const { library, name, estimate } of results) {
      expect(statistics[name as StatisticName]?.estimate, `${name} of ${library}`).toBeCloseTo(estimate, 10);
    }
  });

  it('gives the same standard errors as refitting them without each patient', () => {
    const { patients, raterCount } = groupRatings(rows, options.categories);
    const total = new Tally(categoryCount);
    for (const unit of patients.flat()) total.add(unit, 1);
    const coefficients = coefficientsFor(options, raterCount);
    const errors = jackknifeErrors(coefficients, total, patients);
    for (const { library, name, jackknife } of results) {
      const error = errors[coefficients.findIndex((coefficient) => coefficient.name === name)];
      expect(error, `${name} of ${library}`).toBeCloseTo(jackknife, 10);
    }
  });
});
