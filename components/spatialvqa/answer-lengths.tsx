import type { ReactNode } from 'react';
import { LENGTH_LABELS, lengthSum } from '@/lib/domain/benchmarks/spatialvqa/scoring/metrics';
import type { Sums } from '@/lib/domain/leaderboard/tally';
import type { ResultTable } from '@/lib/domain/results/result-table';
import { ResultPanel } from '../dashboard/result-panel';

const ROWS = { reference: 'Reference', prediction: 'Prediction' };

export function AnswerLengths({ sums, answers }: { sums: Sums; answers: number }): ReactNode {
  const table: ResultTable = {
    id: 'answerLengths',
    title: 'Answer lengths',
    notes: ['Text metrics favour predictions that are about as long as the reference.'],
    warnings: [],
    rowHeading: 'Answers',
    columns: LENGTH_LABELS.map((label) => ({ key: label, label })),
    rows: (['reference', 'prediction'] as const).map((key) => ({
      key,
      label: ROWS[key],
      cells: LENGTH_LABELS.map((_, band) => {
        const n = sums[lengthSum(key, band)] ?? 0;
        return {
          text: `${((100 * n) / answers).toFixed(0)}%`,
          detail: n.toLocaleString('en'),
          value: n / answers,
          n,
        };
      }),
    })),
    chart: { kind: 'bars', ordered: true },
  };
  return <ResultPanel table={table} />;
}
