import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Bar, BarChart, LabelList, XAxis, YAxis } from 'recharts';
import type { Results, RubricResult } from '@/lib/contracts/results';
import { LIKERT_VALUES } from '@/lib/domain/benchmarks/delta/rubric';
import { ITEM_KIND_LABELS } from '@/lib/domain/study/item';
import { CARD_CLASS, Section } from '../ui/layout';

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function Distribution({
  result: { item, distributions },
  readers,
}: {
  result: RubricResult;
  readers: Results['readers'];
}): ReactNode {
  const labels = item.scale === 'likert' ? LIKERT_VALUES.map(String) : ['No', 'Yes'];
  const totals = labels.map((_, place) => sum(distributions.map(({ counts }) => counts[place])));
  const summary = (counts: number[]): string => {
    if (sum(counts) === 0) return 'no ratings';
    if (item.scale === 'yesNo') return `yes in ${counts[1]} of ${sum(counts)}`;
    return `mean ${(sum(counts.map((n, place) => n * LIKERT_VALUES[place])) / sum(counts)).toFixed(2)}, n = ${sum(counts)}`;
  };
  const title = `${ITEM_KIND_LABELS[item.about]}: ${item.label}`;
  return (
    <figure aria-label={title} className={clsx(CARD_CLASS, 'grid min-w-0 grid-cols-1 content-start gap-1')}>
      <figcaption>
        <span className="text-quiet block text-xs">{ITEM_KIND_LABELS[item.about]}</span>
        <span className="flex items-baseline justify-between gap-2">
          <span className="font-semibold">{item.label}</span>
          <span className="text-quiet text-xs whitespace-nowrap tabular-nums">{summary(totals)}</span>
        </span>
      </figcaption>
      <BarChart
        responsive
        className="h-28 w-full"
        data={labels.map((label, place) => ({ label, n: totals[place] }))}
        margin={{ top: 18 }}
        accessibilityLayer={false}
      >
        <XAxis
          dataKey="label"
          height={20}
          tickLine={false}
          stroke="var(--color-edge)"
          tick={{ fill: 'var(--color-quiet)', fontSize: '0.75rem' }}
        />
        <YAxis hide domain={[0, 'dataMax']} />
        <Bar
          dataKey="n"
          fill="var(--color-accent)"
          maxBarSize={36}
          radius={[3, 3, 0, 0]}
          isAnimationActive={false}
        >
          <LabelList dataKey="n" position="top" fill="var(--color-ink)" fontSize="0.75rem" />
        </Bar>
      </BarChart>
      <details className="text-xs">
        <summary className="text-quiet">By reader</summary>
        <table className="mt-1 w-full text-right tabular-nums [&_td]:pl-2">
          <thead className="text-quiet">
            <tr>
              {['Reader', ...labels].map((label) => (
                <th key={label} className="font-normal first:text-left">
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {distributions.map(({ readerId, counts }) => (
              <tr key={readerId}>
                <th scope="row" className="written text-left font-normal">
                  {readers.find(({ id }) => id === readerId)?.name}
                </th>
                {counts.map((n, place) => (
                  <td key={place}>{n}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </figure>
  );
}

export function Distributions({ results }: { results: Results }): ReactNode {
  return (
    <Section title="Ratings in submitted reads">
      <div className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
        {results.rubric.map((result) => (
          <Distribution key={result.item.key} result={result} readers={results.readers} />
        ))}
      </div>
    </Section>
  );
}
