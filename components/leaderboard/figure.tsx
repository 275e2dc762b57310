import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { MetricInfo } from '@/lib/contracts/run-format';
import type { Statistic } from '@/lib/domain/agreement/statistic';

/** Three decimals, or two on a scale to 100, with a true minus sign. */
export const figureText = (value: number, { range }: Pick<MetricInfo, 'range'>): string =>
  value
    .toFixed(range && range[1] > 1 ? 2 : 3)
    .replace(/^-(?=[0.]*$)/, '')
    .replace('-', '−');

export const metricTitle = ({ label, lowerIsBetter }: MetricInfo): string =>
  lowerIsBetter ? `${label}\u00a0↓` : label;

/** An estimate over its interval. */
export function Figure(props: {
  statistic: Statistic | undefined;
  metric: Pick<MetricInfo, 'range'>;
  isBest?: boolean;
}): ReactNode {
  const { statistic, metric, isBest } = props;
  if (!statistic) return <span className="text-quiet">—</span>;
  if (statistic.estimate === null)
    return (
      <span title={statistic.reason} className="text-quiet">
        undefined
      </span>
    );
  return (
    <span
      title={`n = ${statistic.n}. ${statistic.note ?? ''}`.trim()}
      className="whitespace-nowrap tabular-nums"
    >
      <span className={clsx(isBest && 'text-good font-semibold')}>
        {figureText(statistic.estimate, metric)}
      </span>
      <span className="text-quiet block text-xs font-normal">
        {statistic.ci?.map((bound) => figureText(bound, metric)).join(' to ')}
      </span>
    </span>
  );
}
