import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Command } from 'commander';
import { afterAll, describe, expect, it, vi } from 'vitest';
import type { Estimate, StatisticName } from '@/lib/domain/agreement/statistic';
import { hasRealData, realData } from '@/lib/testing/optional';
import { addAgreementCommand } from './agreement';

const folder = mkdtempSync(path.join(tmpdir(), 'deltaread-agreement-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function print(file: string, flags: string): Promise<string> {
  const stdout = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const program = new Command().exitOverride();
  addAgreementCommand(program);
  try {
    await program.parseAsync(['agreement', file, '--scale', ...flags.split(' ')], { from: 'user' });
    return stdout.mock.calls.map(([text]) => text).join('');
  } finally {
    vi.restoreAllMocks();
  }
}

const run = async (file: string, flags: string): Promise<Record<StatisticName, Estimate>> =>
  JSON.parse(await print(file, `${flags} --json`)).statistics;

function saved(text: string): string {
  writeFileSync(path.join(folder, 'ratings.csv'), text);
  return path.join(folder, 'ratings.csv');
}

describe.skipIf(!hasRealData())('published values, to their printed digits', () => {
  it.each([
    ['fleiss1971_diagnoses', 'nominal', { fleissKappa: '0.4302445', congerKappa: '0.4418085' }],
    ['fleiss1971_diagnoses', 'nominal --raters rater1,rater2', { cohenKappa: '0.6511628' }],
    [
      'shrout_fleiss1979',
      'interval',
      {
        icc11: '0.1657418',
        icc21: '0.2897638',
        icc31: '0.7148407',
        icc2k: '0.6200505',
        'icc21 low': '0.01879',
        'icc21 high': '0.76108',
      },
    ],
    [
      'krippendorff_c',
      'nominal',
      { krippendorffAlpha: '0.7434211', gwetAc1: '0.77544', 'gwetAc1 se': '0.14295' },
    ],
    ['krippendorff_c', 'ordinal', { krippendorffAlpha: '0.8153875' }],
    ['krippendorff_c', 'interval', { krippendorffAlpha: '0.8491071' }],
    [
      'stuart1953_vision',
      'ordinal',
      { cohenKappa: '0.5953888', linearKappa: '0.6523804', quadraticKappa: '0.7023343' },
    ],
    [
      'cont3x3abstractors',
      'nominal',
      {
        cohenKappa: '0.7964094',
        'cohenKappa se': '0.05891072',
        gwetAc1: '0.8493305',
        'gwetAc1 se': '0.04321747',
      },
    ],
  ])('%s, %s', async (name, flags, expected) => {
    const statistics = await run(realData('agreement', `${name}.csv`), flags);
    for (const [key, printed] of Object.entries(expected)) {
      const [statistic, part = 'estimate'] = key.split(' ');
      const { estimate, se, ci } = statistics[statistic as StatisticName];
      expect({ estimate, se, low: ci![0], high: ci![1] }[part]?.toFixed(printed.length - 2), key).toBe(
        printed,
      );
    }
  });
});

describe('tables', () => {
  const PAIRS = [
    [5, 5],
    [4, 5],
    [1, 1],
    [4, 4],
    [1, 4],
    [5, 5],
    [5, 4],
  ];
  const lines = (header: string, line: (pair: number[], at: number) => string) =>
    [header, ...PAIRS.map(line)].join('\n');

  it.each([
    ['a named id', lines('Case ID,a,b', ([a, b], at) => `${at + 3},${a},${b}`)],
    ['row numbers under another name', lines('Fall,a,b', ([a, b], at) => `${at + 1},${a},${b}`)],
    ['names under another name', lines('Fall,a,b', ([a, b], at) => `k${at},${a},${b}`)],
    ['decimal commas, a title and remarks', lines('Our study\n\na;b;Notes', ([a, b]) => `${a},0;${b};fine`)],
    [
      'a row a rating',
      lines('item,rater,value', ([a, b], at) => `${at},a,${a}\n${at},B,${b}`).replace(',B,', ',b,'),
    ],
    [
      'ratings under another name',
      lines('case,reader,severity', ([a, b], at) => `${at},1,${a}\n${at},2,${b}`),
    ],
    ['raters named by their trade', lines('case,radiologist,model', ([a, b], at) => `${at},${a},${b}`)],
    ['a rater who rated nothing', lines('a,b,c', ([a, b]) => `${a},${b},NA`)],
    ['counts', 'Grade,1,2,3,4,5\n1,1,0,0,1,0\n2,0,0,0,0,0\n3,0,0,0,0,0\n4,0,0,0,1,1\n5,0,0,0,1,2'],
  ])('with %s give the same figures as the plain table on the whole scale', async (_, text) => {
    const plain = await run(saved(lines('a,b', (pair) => pair.join())), 'ordinal --categories 1,2,3,4,5');
    const found = await run(saved(text), 'ordinal');
    expect(Object.keys(found)).toEqual(Object.keys(plain));
    for (const name of ['quadraticKappa', 'gwetAc2'] as const) {
      expect([found[name].estimate, ...found[name].ci!]).toEqual(
        [plain[name].estimate, ...plain[name].ci!].map((value) => expect.closeTo(value, 10)),
      );
    }
  });

  it("keep a patient's rows together", async () => {
    const rows = Array.from({ length: 60 }, (_, at) => `${at % 12},1,${at % 12 < 9 ? 1 : 2}`).join('\n');
    const width = async (header: string, flags = '') => {
      const [low, high] = (await run(saved(`${header}\n${rows}`), `nominal${flags}`)).percentAgreement.ci!;
      return high - low;
    };
    expect(await width('patient,a,b')).toBeGreaterThan(2 * (await width('x,a,b', ' --raters a,b')));
  });

  it('take labels in any case, and "-" beside "+" for a rating', async () => {
    expect(
      (await run(saved('a,b\nYes,yes\nNO,no.\nyes,No'), 'nominal')).percentAgreement.estimate,
    ).toBeCloseTo(2 / 3);
    expect((await run(saved('a,b\n+,+\n-,-\n+,-'), 'nominal')).percentAgreement.n).toBe(3);
  });

  it('of one rating have no kappa, and say why', async () => {
    const file = saved('a,b\n5,5\n5,5\n5,5');
    expect((await run(file, 'nominal')).cohenKappa).toEqual({ estimate: null, reason: expect.any(String) });
    expect(await print(file, 'ordinal --categories 1,2,3,4,5')).toMatch(
      /Cohen's κ +undefined[^]*AC2 +1\.0000[^]*by chance/,
    );
  });

  it.each([
    ['a,b\n1,2\n3,7', 'ordinal --categories 1,2,3', /ratings\.csv, row 3, column b: "7" is not one of/],
    ['a,b\n1,2\n3,4 mm', 'interval', /row 3, column b: "4 mm" is not a number/],
    ['a,b\nmild,none\nsevere,mild', 'ordinal', /row 2, column a: "mild" has no known place/],
    ['item,rater,value\n1,a,2\n1,b,2\n1,a,3', 'nominal', /rows 2 and 4: a rated 1 twice/],
    ['item,a,b\n1,2,2\n1,3,3', 'nominal', /rows 2 and 3: both are 1/],
    ['site,a,b\nx,1,1\nx,2,2', 'nominal', /the column site shares no value/],
    ['3,1\n1,1\n3,3', 'nominal', /first row \(3, 1\) looks like ratings/],
    ['a,b\n1,about 2\n3,3', 'ordinal', /"about 2" has no known place/],
    ['a,b\n1,#DIV/0!\n3,3', 'nominal', /row 2, column b: .* is a spreadsheet's error/],
    ['id,a\n1,2\n2,2', 'nominal', /by a alone/],
    ['item,field,rater,value\n1,f,a,2\n1,g,a,2', 'nominal', /--field: f, g/],
    ['a,b\n1,2', 'nominal --raters a,c', /no column "c", only a, b/],
  ])('that cannot be meant are refused, with the place: %j', async (text, flags, message) => {
    await expect(run(saved(text), flags)).rejects.toThrow(message);
  });
});
