import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import type { BenchmarkInfo, RunRow } from '@/lib/contracts/leaderboard';
import type { MetricInfo } from '@/lib/contracts/run-format';
import { Table } from '../ui/layout';
import { Figure, metricTitle } from './figure';
import { isPartial, RunBadges, RunState } from './run-state';

interface Props {
  studyId: string;
  benchmark: BenchmarkInfo;
  runs: RunRow[];
  compared: string[];
  onCompare(runIds: string[]): void;
}

/** Higher is better, whichever way the metric runs. */
function merit(run: RunRow, metric: MetricInfo | undefined): number {
  const value = metric && run.result?.statistics[metric.key]?.estimate;
  return typeof value === 'number' ? (metric?.lowerIsBetter ? -value : value) : -Number.MAX_VALUE;
}

export function RunsTable({ studyId, benchmark, runs, compared, onCompare }: Props): ReactNode {
  const all = runs.flatMap(({ result }) => result?.metrics ?? []).filter(({ isMinor }) => !isMinor);
  const metrics = [...new Map(all.map((metric) => [metric.key, metric])).values()];
  const [sortKey, setSortKey] = useState<string>();
  const sortBy = metrics.find(({ key }) => key === sortKey) ?? metrics.at(0);
  const sorted = runs.toSorted(
    (a, b) => +isPartial(a) - +isPartial(b) || merit(b, sortBy) - merit(a, sortBy),
  );
  const ranked = runs.filter((run) => run.result && !isPartial(run));
  const isBest = (run: RunRow, metric: MetricInfo): boolean =>
    ranked.length > 1 &&
    ranked.includes(run) &&
    ranked.every((other) => merit(other, metric) <= merit(run, metric));
  const heads = metrics.map((metric) => (
    <button
      key={metric.key}
      type="button"
      aria-pressed={metric.key === sortBy?.key}
      title={`Sort by ${metric.label}`}
      className="hover:text-ink aria-pressed:text-accent text-left"
      onClick={() => setSortKey(metric.key)}
    >
      {metricTitle(metric)}
    </button>
  ));
  return (
    <Table head={['Compare', 'Model', ...heads]}>
      {sorted.map((run) => (
        <tr key={run.id} className="align-top">
          <td className="w-px">
            <input
              type="checkbox"
              aria-label={`Compare ${run.model}`}
              className="accent-accent mt-0.5 size-4"
              disabled={run.state !== 'scored'}
              checked={compared.includes(run.id)}
              onChange={({ target }) =>
                onCompare(
                  target.checked ? [...compared.slice(0, 1), run.id] : compared.filter((id) => id !== run.id),
                )
              }
            />
          </td>
          <th scope="row" className="min-w-48 font-normal">
            <div className="grid justify-items-start gap-1">
              <Link
                href={`/studies/${studyId}/leaderboard/${run.id}`}
                className="written text-accent font-medium hover:underline"
              >
                {run.model}
              </Link>
              <RunBadges run={run} benchmark={benchmark} />
            </div>
            <RunState run={run} />
          </th>
          {metrics.map((metric) => (
            <td key={metric.key}>
              <Figure
                statistic={run.result?.statistics[metric.key]}
                metric={metric}
                isBest={isBest(run, metric)}
              />
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}
