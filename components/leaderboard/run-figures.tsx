import { useState, type ReactNode } from 'react';
import type { RunResult } from '@/lib/contracts/run-format';
import { groupBy } from '@/lib/domain/group-by';
import { groupKey } from '@/lib/domain/leaderboard/summary';
import { Button } from '../ui/button';
import { Section, Table } from '../ui/layout';
import { Figure, metricTitle } from './figure';

export const FIGURES_CLASS = 'grid grid-cols-[repeat(auto-fill,minmax(9.25rem,1fr))] gap-2';

export function FigureCard({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="border-line bg-panel rounded-lg border px-3 py-2">
      <dt className="text-quiet written text-xs">{title}</dt>
      <dd className="text-lg font-semibold">{children}</dd>
    </div>
  );
}

export function RunFigures({ result }: { result: RunResult }): ReactNode {
  return (
    <dl aria-label="Scores" className={FIGURES_CLASS}>
      {result.metrics.map((metric) => {
        const statistic = result.statistics[metric.key];
        return (
          <FigureCard key={metric.key} title={metricTitle(metric)}>
            {statistic.estimate === null ? (
              <span className="text-quiet block pt-1 text-xs font-normal">{statistic.reason}</span>
            ) : (
              <Figure statistic={statistic} metric={metric} />
            )}
          </FigureCard>
        );
      })}
    </dl>
  );
}

/** The figures by category, subtype or the like. Choosing a group lists its units. */
export function GroupTable({
  result,
  onGroup,
}: {
  result: RunResult;
  onGroup(group: string): void;
}): ReactNode {
  const dimensions = groupBy(result.groups, ({ dimension }) => dimension);
  const [chosen, setChosen] = useState('');
  const dimension = dimensions.has(chosen) ? chosen : result.groups.at(0)?.dimension;
  if (dimension === undefined) return null;
  const groups = dimensions.get(dimension) ?? [];
  const metrics = result.metrics.filter(
    ({ key, isMinor }) =>
      !isMinor && groups.some(({ statistics }) => typeof statistics[key]?.estimate === 'number'),
  );
  const tabs = [...dimensions.keys()].map((name) => (
    <Button key={name} small tone="quiet" aria-pressed={name === dimension} onClick={() => setChosen(name)}>
      {name}
    </Button>
  ));
  return (
    <Section
      title={`By ${dimension.toLowerCase()}`}
      action={dimensions.size > 1 && <div className="flex gap-1">{tabs}</div>}
    >
      <div className="max-h-[32rem] overflow-y-auto">
        <Table head={[dimension, 'n', ...metrics.map(metricTitle)]}>
          {groups.map(({ name, n, statistics }) => (
            <tr key={name} className="align-top">
              <th scope="row" className="font-normal">
                <button
                  type="button"
                  className="written text-accent text-left hover:underline"
                  onClick={() => onGroup(groupKey(dimension, name))}
                >
                  {name}
                </button>
              </th>
              <td className="tabular-nums">{n.toLocaleString('en')}</td>
              {metrics.map((metric) => (
                <td key={metric.key}>
                  <Figure statistic={statistics[metric.key]} metric={metric} />
                </td>
              ))}
            </tr>
          ))}
        </Table>
      </div>
    </Section>
  );
}
