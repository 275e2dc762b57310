import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { hasRealData, realData } from '@/lib/testing/optional';
import { agreement } from './agreement';
import type { AgreementOptions } from './statistic';

const readCsv = (name: string) =>
  Papa.parse<string[]>(readFileSync(realData('agreement', name), 'utf8'), { skipEmptyLines: true }).data;

function agreementOf(table: string[][], scale: AgreementOptions['scale']) {
  const rows = table
    .flatMap((values, unit) => values.map((value, rater) => ({ unit: `${unit}`, rater: `${rater}`, value })))
    .filter(({ value }) => value !== '');
  return agreement(rows, { scale, categories: [...new Set(rows.map(({ value }) => value))].sort() });
}

describe.skipIf(!hasRealData())('published values, from R irr and irrCAC', () => {
  it("Fleiss' diagnoses of 1971", () => {
    const table = readCsv('fleiss1971_diagnoses.csv').slice(1);
    expect(agreementOf(table, 'nominal').fleissKappa.estimate).toBeCloseTo(0.4302445, 7);
    const firstTwo = table.map((values) => values.slice(0, 2));
    expect(agreementOf(firstTwo, 'nominal').cohenKappa?.estimate).toBeCloseTo(0.6511628, 7);
  });

  it("Krippendorff's table with gaps", () => {
    const table = readCsv('krippendorff_c.csv').slice(1);
    const nominal = agreementOf(table, 'nominal');
    expect(nominal.krippendorffAlpha).toMatchObject({ estimate: expect.closeTo(0.7434211, 7), n: 11 });
    expect(nominal.gwetAc1.estimate).toBeCloseTo(0.77544, 5);
    expect(agreementOf(table, 'ordinal').krippendorffAlpha.estimate).toBeCloseTo(0.8153875, 7);
  });

  it("Stuart's grades of vision", () => {
    const statistics = agreementOf(readCsv('stuart1953_vision.csv').slice(1), 'ordinal');
    expect(statistics.cohenKappa?.estimate).toBeCloseTo(0.5953888, 7);
    expect(statistics.linearKappa?.estimate).toBeCloseTo(0.6523804, 7);
    expect(statistics.quadraticKappa?.estimate).toBeCloseTo(0.7023343, 7);
  });

  it('two abstractors, with intervals as wide as the published standard errors imply', () => {
    const [[, ...types], ...counts] = readCsv('cont3x3abstractors.csv');
    const table = counts.flatMap(([first, ...row]) =>
      row.flatMap((count, at) => Array<string[]>(Number(count)).fill([first, types[at]])),
    );
    const { cohenKappa, gwetAc1 } = agreementOf(table, 'nominal');
    for (const [statistic, estimate, standardError] of [
      [cohenKappa!, 0.7964094, 0.05891072],
      [gwetAc1, 0.8493305, 0.04321747],
    ] as const) {
      expect(statistic.estimate).toBeCloseTo(estimate, 7);
      const [low, high] = statistic.estimate === null ? [] : statistic.ci!;
      expect((high! - low!) / (2 * 1.96 * standardError)).toBeCloseTo(1, 1);
    }
  });
});
