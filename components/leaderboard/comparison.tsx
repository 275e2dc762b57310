import type { ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { leaderboardApi, type RunComparison, type RunRow } from '@/lib/contracts/leaderboard';
import { Section, Table } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Notice } from '../ui/notice';
import { count } from '../ui/wording';
import { Figure, figureText, metricTitle } from './figure';

interface Props {
  studyId: string;
  unitName: string;
  runs: [RunRow, RunRow];
}

function Verdict({
  metric,
  runs,
}: {
  metric: RunComparison['metrics'][number];
  runs: Props['runs'];
}): ReactNode {
  const { difference, lowerIsBetter } = metric;
  if (difference.estimate === null) return <span className="text-quiet">{difference.reason}</span>;
  const { ci, estimate } = difference;
  if (!ci || (ci[0] <= 0 && ci[1] >= 0)) return <span className="text-quiet">Not told apart</span>;
  return (
    <span className="text-good written">{runs[estimate > 0 === lowerIsBetter ? 1 : 0].model} is better</span>
  );
}

const settingsOf = ({ provenance, result }: RunRow): string =>
  JSON.stringify([provenance.options, result?.scoredWith.slice(0, 2)]);

export function Comparison({ studyId, unitName, runs }: Props): ReactNode {
  const [first, second] = runs;
  const query = useApi(leaderboardApi.compare, { studyId, runId: first.id, otherId: second.id });
  return (
    <Section title="Paired comparison">
      {settingsOf(first) !== settingsOf(second) && (
        <Notice tone="warn">
          These runs were scored with different options or lexicons. Score one again to compare like with
          like.
        </Notice>
      )}
      <Loaded query={query}>
        {({ units, patients, metrics }) => (
          <>
            <Table head={['Metric', first.model, second.model, 'Difference', '']}>
              {metrics.map((metric) => (
                <tr key={metric.key} className="align-top">
                  <th scope="row" className="font-normal">
                    {metricTitle(metric)}
                  </th>
                  {[metric.first, metric.second].map((value, at) => (
                    <td key={at} className="tabular-nums">
                      {value === null ? '—' : figureText(value, metric)}
                    </td>
                  ))}
                  <td>
                    <Figure statistic={metric.difference} metric={metric} />
                  </td>
                  <td>
                    <Verdict metric={metric} runs={runs} />
                  </td>
                </tr>
              ))}
            </Table>
            <p className="text-quiet text-xs">
              On the {count(units, unitName)} that both runs cover, from {count(patients, 'patient')}. The 95%
              intervals are paired by patient, and not adjusted for the number of metrics.
              {patients < 10 && ' With fewer than 10 patients they are rough.'}
            </p>
          </>
        )}
      </Loaded>
    </Section>
  );
}
