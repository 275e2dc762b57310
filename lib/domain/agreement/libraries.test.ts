import { describe, expect, it } from 'vitest';
import { agreement } from './agreement';
import { coefficientsFor } from './coefficients';
import { coefficientErrors } from './jackknife';
import fixture from './libraries.fixture.json';
import { proportion } from './means';
import { fQuantile, studentQuantile } from './quantiles';
import type { CategoryScale, Estimate, StatisticName } from './statistic';
import { tallyOf } from './tally';
import { groupRatings } from './units';

const clusterOf = (unit: number) => `${Math.floor(unit / fixture.unitsPerPatient)}`;
const close = (values: number[], digits: number) => values.map((value) => expect.closeTo(value, digits));

describe.each(fixture.tables)(
  'random table %#, $scale',
  ({ scale, categoryCount, raters, results, errors }) => {
    const options = { scale, categories: [...Array(categoryCount).keys()] } as CategoryScale;
    const rows = raters.flatMap((reads, rater) =>
      [...reads].flatMap((value, unit) =>
        value === '.' ? [] : [{ unit: `${unit}`, rater: `${rater}`, value, cluster: clusterOf(unit) }],
      ),
    );

    it('gives the same statistics as the libraries', () => {
      const statistics = agreement(rows, options);
      expect(new Set(Object.keys(statistics))).toEqual(new Set(results.map(({ name }) => name)));
      for (const { library, name, estimate } of results) {
        expect(statistics[name as StatisticName]?.estimate, `${name} of ${library}`).toBeCloseTo(
          estimate,
          10,
        );
      }
    });

    it('gives the same standard errors as refitting them without each patient', () => {
      const { patients } = groupRatings(rows, options);
      const coefficients = coefficientsFor(options, raters.length);
      const found = coefficientErrors(coefficients, tallyOf(patients, options, raters.length), patients);
      for (const { library, name, jackknife } of results) {
        const error = found[coefficients.findIndex((coefficient) => coefficient.name === name)];
        expect(error, `${name} of ${library}`).toBeCloseTo(jackknife, 10);
      }
    });

    it("gives the libraries' large-sample errors where each unit is a patient", () => {
      const statistics = agreement(
        rows.map((row) => ({ ...row, cluster: undefined })),
        options,
      );
      for (const { name, se } of errors) {
        expect((statistics[name as StatisticName] as Estimate).se, name).toBeCloseTo(se, 10);
      }
    });
  },
);

describe.each(fixture.measurements)('random measurements %#', ({ raters, results }) => {
  const rows = raters.flatMap((reads: (number | null)[], rater) =>
    reads.flatMap((value, unit) => (value === null ? [] : [{ unit: `${unit}`, rater: `${rater}`, value }])),
  );

  it('give the same statistics, and the same F intervals, as the libraries', () => {
    const statistics = agreement(rows, { scale: 'interval' });
    expect(Object.keys(statistics).filter((name) => !results.some((result) => result.name === name))).toEqual(
      ['percentAgreement'],
    );
    for (const { library, name, estimate, ci } of results) {
      const found = statistics[name as StatisticName] as Estimate;
      expect(found.estimate, `${name} of ${library}`).toBeCloseTo(estimate, 10);
      if (ci) expect(found.ci, `${name} of ${library}`).toEqual(close(ci, 9));
    }
  });
});

it.each(fixture.proportions)(
  "gives statsmodels' exact interval for $count of $total",
  ({ count, total, ci }) => {
    const observations = Array.from({ length: total }, (_, at) => ({ value: Number(at < count) }));
    expect(proportion(observations)).toMatchObject({ ci: close(ci, 10), n: total });
  },
);

it.each(fixture.quantiles)("gives SciPy's t and F at $degrees degrees of freedom", ({ degrees, t, f }) => {
  expect([studentQuantile(degrees) / t, fQuantile(0.975, 7.5, degrees) / f]).toEqual(close([1, 1], 8));
});
