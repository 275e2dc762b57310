import { readFile } from 'node:fs/promises';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { agreement } from '@/lib/domain/agreement/agreement';
import { CEILING_WARNING, nearCeiling } from '@/lib/domain/agreement/ceiling';
import { STATISTIC_LABELS, type Agreement, type StatisticName } from '@/lib/domain/agreement/statistic';
import { InputError } from '@/lib/domain/input-error';
import { labelKey } from '@/lib/formats/ratings/columns';
import { readRatings, type RatingsOptions } from '@/lib/formats/ratings/read-ratings';
import { formatTable, printProgress, printResult, type OutputOptions } from './output';

function parseList(text: string): string[] {
  const names = text.split(',').map((name) => name.trim());
  if (names.length < 2 || names.includes('') || new Set(names.map(labelKey)).size < names.length) {
    throw new InvalidArgumentError('Give two or more different names, with commas between them.');
  }
  return names;
}

function describe(statistics: Agreement): string {
  const rows = Object.entries(statistics).map(([name, statistic]) => {
    const label = STATISTIC_LABELS[name as StatisticName];
    if (statistic.estimate === null) return [label, 'undefined', statistic.reason, ''];
    const interval = statistic.ci?.map((bound) => bound.toFixed(4)).join(' to ') ?? '';
    return [label, statistic.estimate.toFixed(4), interval, statistic.n];
  });
  return formatTable(['Statistic', 'Estimate', '95% interval', 'n'], rows);
}

async function run(file: string, options: RatingsOptions & OutputOptions): Promise<void> {
  const bytes = await readFile(file).catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError(
      `${file}: ${code === 'ENOENT' ? 'there is no such file' : `it cannot be read (${code})`}.`,
    );
  });
  const { layout, rows, raters, scale, notes } = await readRatings(bytes, file, options);
  notes.forEach(printProgress);
  const statistics = agreement(rows, scale);
  const warnings = [
    ...new Set(Object.values(statistics).flatMap((found) => (found.estimate !== null && found.note) || [])),
    ...(scale.scale !== 'interval' && nearCeiling(rows) ? [CEILING_WARNING] : []),
  ];
  printResult(options, { statistics, ...scale, raters, layout, warnings }, () =>
    [
      `Raters: ${raters.join(', ')}`,
      `Scale: ${scale.scale}${'categories' in scale ? ` (${scale.categories.join(', ')})` : ''}`,
      ...(statistics.bias ? [`Differences are ${raters[0]} less ${raters[1]}.`] : []),
      '',
      describe(statistics),
      ...warnings.map((warning) => `\n${warning}`),
    ].join('\n'),
  );
}

export function addAgreementCommand(program: Command): void {
  program
    .command('agreement')
    .description('compute agreement between raters from a table')
    .argument('<table>', "a column for each rater, the columns item, rater and value, or two raters' counts")
    .addOption(
      new Option('--scale <scale>', 'what the ratings are')
        .choices(['nominal', 'ordinal', 'interval'])
        .makeOptionMandatory(),
    )
    .option('--categories <list>', 'the whole scale in order, such as 1,2,3,4,5', parseList)
    .option('--raters <list>', 'the raters to compare; all by default', parseList)
    .option('--field <name>', 'the rows to use, in a table that has a field column')
    .option('--counts', "the table holds two raters' counts, without labels for its rows")
    .option('--json', 'print JSON')
    .action(run);
}
