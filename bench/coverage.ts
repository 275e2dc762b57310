import { parseArgs } from 'node:util';
import { formatTable, printResult } from '@/lib/cli/output';
import { measureCoverage, SCENARIOS } from '@/lib/testing/agreement-coverage';

const { values: options } = parseArgs({
  options: {
    json: { type: 'boolean' },
    patients: { type: 'string', default: '100' },
    studies: { type: 'string', default: '2000' },
  },
});
const [patients, studies] = [Number(options.patients), Number(options.studies)];

const coverage = Object.fromEntries(
  Object.entries(SCENARIOS).map(([name, scenario]) => [
    name,
    measureCoverage(scenario, patients, studies, 2),
  ]),
);
printResult(options, { patients, studies, coverage }, () => {
  const columns = Object.values(coverage);
  const rows = [...new Set(columns.flatMap(Object.keys))].map((statistic) => [
    statistic,
    ...columns.map((shares) => (statistic in shares ? (100 * shares[statistic]).toFixed(1) : '')),
  ]);
  return formatTable(['% covered', ...Object.keys(coverage)], rows);
});
