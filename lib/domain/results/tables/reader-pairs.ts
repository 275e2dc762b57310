import { blandAltman } from '@/lib/domain/agreement/measurements';
import { STATISTIC_LABELS } from '@/lib/domain/agreement/statistic';
import { byPatient, groupBy } from '@/lib/domain/agreement/units';
import { BLANK, decimal, statisticCell, whole, type LinkedCell, type LinkedTable } from '../cells';
import { agreementOn, formatOf, pairStatistic, type RatedField } from '../rated-field';
import type { Rating } from '../study-data';
import { limitNote, raterOf, type View } from '../view';
import { pairsOf } from './distributions';

const MAX_READERS = 20;
const MAX_POINTS = 1000;

const readersOf = ([first, second]: [Rating, Rating]): string => `${first.rater} ${second.rater}`;

export function readerPairsTable(view: View, field: RatedField): LinkedTable {
  const readers = view.byReader(field.ratings, raterOf, MAX_READERS);
  const name = pairStatistic(field);
  const cells = new Map<string, LinkedCell>();
  for (const [key, pairs] of groupBy(
    pairsOf(
      view,
      readers.flatMap(({ items }) => items),
    ),
    readersOf,
  )) {
    const ratings = pairs.flat();
    cells.set(
      key,
      statisticCell(agreementOn(field, ratings, [name])[name], formatOf(name), () => view.mention(ratings)),
    );
  }
  const columns = readers.map(({ key, label }) => ({ key, label }));
  return {
    id: 'readerPairs',
    title: `${field.label}: reader by reader`,
    notes: [
      `${STATISTIC_LABELS[name]} of each two readers, on the units that both rated.`,
      ...limitNote(readers.length, field.ratings),
    ],
    warnings: [],
    rowHeading: 'Reader',
    columns,
    rows: (cells.size === 0 ? [] : columns).map((row) => ({
      ...row,
      cells: columns.map(
        ({ key }) => cells.get(`${row.key} ${key}`) ?? cells.get(`${key} ${row.key}`) ?? BLANK,
      ),
    })),
    chart: { kind: 'heatMap', range: [0, 1], down: '', across: '' },
  };
}

/** Evenly spaced points of a scatter plot, and a note if that is not all of them. */
export function thinned<Point>(points: Point[]): { shown: Point[]; notes: string[] } {
  const step = Math.ceil(points.length / MAX_POINTS);
  const shown = points.filter((_, at) => at % step === 0);
  return {
    shown,
    notes:
      step > 1
        ? [`One in ${step} of the ${whole(points.length)} points is shown. The statistics use all.`]
        : [],
  };
}

/** For the two readers who share the most measurements. */
export function blandAltmanTable(view: View, field: RatedField): LinkedTable {
  const groups =
    field.scale === 'interval' ? [...groupBy(pairsOf(view, field.ratings), readersOf).values()] : [];
  const points = (groups.sort((a, b) => b.length - a.length)[0] ?? []).map((pair) => {
    const [first, second] = pair.map(({ value }) => Number(value));
    return { pair, cluster: pair[0].cluster, values: [(first + second) / 2, first - second] };
  });
  const limits = blandAltman(byPatient(points).map((own) => own.map(({ values }) => values[1])));
  const found = (['upperLimit', 'bias', 'lowerLimit'] as const).flatMap((name) => {
    const { value, text, detail } = statisticCell(limits[name], decimal);
    return value === undefined ? [] : [{ label: STATISTIC_LABELS[name], y: value, text, detail }];
  });
  const { shown, notes } = thinned(points);
  const names = points[0]?.pair.map(({ rater }) => view.nameOf(rater)) ?? [];
  return {
    id: 'blandAltman',
    title: `${field.label}: Bland-Altman`,
    notes: [
      ...found.map(({ label, text, detail }) => `${label}: ${text}${detail ? ` (${detail})` : ''}.`),
      ...(groups.length > 1
        ? ['These two readers share the most measurements. The filter chooses others.']
        : []),
      ...notes,
    ],
    warnings: [],
    rowHeading: 'Case',
    columns: [
      { key: 'mean', label: 'Mean of the two' },
      { key: 'difference', label: names.join(' less ') },
    ],
    rows: shown.map(({ pair, values }) => ({
      key: pair[0].unit,
      label: `Case ${pair[0].read.case.number}`,
      cells: values.map((value) => ({ text: decimal(value), value, cases: () => view.mention(pair) })),
    })),
    chart: { kind: 'scatter', guides: found.map(({ label, y }) => ({ label, y })) },
  };
}
