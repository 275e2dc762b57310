import { correlations } from '@/lib/domain/agreement/correlations';
import { STATISTIC_LABELS } from '@/lib/domain/agreement/statistic';
import { groupBy } from '@/lib/domain/agreement/units';
import { countCell, decimal, statisticCell, type LinkedTable, type Mention } from '../cells';
import { hasMean, numberOf, type RatedField } from '../rated-field';
import type { Metric, Rating } from '../study-data';
import type { View } from '../view';
import { thinned } from './reader-pairs';

const NAMES = ['pearson', 'spearman', 'kendall'] as const;

interface Point {
  key: string;
  x: number;
  y: number;
  cluster: string;
  ratings: Rating[];
}

const outputKey = (caseId: string, model: string | null): string => `${caseId} ${model ?? ''}`;

/** The metric against the readers' mean, for each case or each model's output on it. */
function pointsOf({ scores }: Metric, field: RatedField): Point[] {
  const values = new Map(scores.map(({ caseId, model, value }) => [outputKey(caseId, model), value]));
  const outputs = groupBy(hasMean(field) ? field.ratings : [], ({ read, subject }) =>
    outputKey(read.case.id, subject.model),
  );
  const perCase = groupBy(outputs.values(), ([{ read }]) => read.case.id);
  return [...outputs].flatMap(([key, ratings]) => {
    const { id, patient } = ratings[0].read.case;
    // A score that names no model can only mean the case's one output.
    const x =
      values.get(key) ?? (perCase.get(id)?.length === 1 ? values.get(outputKey(id, null)) : undefined);
    const y = ratings.reduce((total, { value }) => total + numberOf(value), 0) / ratings.length;
    return x === undefined ? [] : [{ key, x, y, cluster: patient, ratings }];
  });
}

const mention = (view: View, { name }: Metric, points: Point[]): Mention[] =>
  points.flatMap(({ x, ratings }) =>
    view.mention(ratings, () => false).map((line) => ({ ...line, text: `${line.text}; ${name}: ${x}` })),
  );

export function correlationsTable(view: View, field: RatedField): LinkedTable {
  return {
    id: 'correlations',
    title: `${field.label}: correlation with automatic metrics`,
    notes: ["Each metric against the readers' mean for the case, with yes as 1."],
    warnings: [],
    rowHeading: 'Metric',
    columns: [...NAMES.map((key) => ({ key, label: STATISTIC_LABELS[key] })), { key: 'n', label: 'n' }],
    rows: (hasMean(field) ? view.study.metrics : []).map((metric) => {
      const points = pointsOf(metric, field);
      const [found, cases] = [correlations(points), (): Mention[] => mention(view, metric, points)];
      const cells = NAMES.map((name) => statisticCell(found[name], decimal, cases));
      return { key: metric.name, label: metric.name, cells: [...cells, countCell(points.length, cases)] };
    }),
  };
}

export function metricTable(view: View, field: RatedField, metric: Metric): LinkedTable {
  const { shown, notes } = thinned(pointsOf(metric, field));
  return {
    id: 'metric',
    title: `${field.label} against ${metric.name}`,
    notes,
    warnings: [],
    rowHeading: 'Case',
    columns: [
      { key: 'metric', label: metric.name },
      { key: 'mean', label: "Readers' mean" },
    ],
    rows: shown.map((point) => {
      const [{ read, subject }] = point.ratings;
      const cases = (): Mention[] => mention(view, metric, [point]);
      return {
        key: point.key,
        label: `Case ${read.case.number}${subject.model ? `, ${subject.model}` : ''}`,
        cells: [
          { text: String(Number(point.x.toPrecision(4))), value: point.x, cases },
          { text: decimal(point.y), value: point.y, cases },
        ],
      };
    }),
    chart: { kind: 'scatter', guides: [] },
  };
}
