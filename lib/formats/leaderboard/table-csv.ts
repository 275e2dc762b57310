import type { RunDetails } from '@/lib/contracts/leaderboard';
import { writeCsv, type Cell } from '../tables/write-csv';

const FORMAT_VERSION = 1;
const COLUMNS = [
  ...[
    'format_version',
    'benchmark',
    'release',
    'synthetic_cases',
    'model',
    'source',
    'options',
    'scored_with',
  ],
  ...['predictions', 'patients', 'missing', 'failed', 'unknown', 'judged_by_people'],
  ...['dimension', 'group', 'metric', 'estimate', 'ci_low', 'ci_high', 'n', 'note'],
];

/** A row for each run, group and metric. The whole run has an empty dimension and group. */
export function leaderboardCsv(
  runs: RunDetails[],
  release: { number: number; hasSyntheticCases: boolean },
): string {
  const rows = runs.flatMap(({ benchmark, model, provenance, result }): Cell[][] => {
    if (!result) return [];
    const { predictions, patients, missing, failed, judged } = result.counts;
    const options = new URLSearchParams(provenance.options).toString();
    const run = [
      ...[FORMAT_VERSION, benchmark, release.number, release.hasSyntheticCases, model, provenance.source],
      ...[
        options,
        result.scoredWith.join('; '),
        predictions,
        patients,
        missing,
        failed,
        provenance.unknown,
        judged,
      ],
    ];
    return [{ dimension: '', name: '', statistics: result.statistics }, ...result.groups].flatMap(
      ({ dimension, name, statistics }) =>
        result.metrics.flatMap(({ key }) => {
          const found = statistics[key];
          if (!found) return [];
          const figures =
            found.estimate === null
              ? [null, null, null, null, found.reason]
              : [found.estimate, found.ci?.[0], found.ci?.[1], found.n, found.note];
          return [[...run, dimension, name, key, ...figures]];
        }),
    );
  });
  return writeCsv(COLUMNS, rows);
}
