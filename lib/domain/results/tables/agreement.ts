import { CEILING_WARNING, nearCeiling } from '@/lib/domain/agreement/ceiling';
import { STATISTIC_LABELS, type StatisticName } from '@/lib/domain/agreement/statistic';
import {
  BLANK,
  countCell,
  fractionCell,
  statisticCell,
  type LinkedCell,
  type LinkedTable,
  type Mention,
} from '../cells';
import { agreementOn, formatOf, pairStatistic, type RatedField } from '../rated-field';
import { comparedUnits, raterOf, type View } from '../view';
import { isHigh } from './validation';

const METHOD =
  'As first read, before any adjudication. A missing read is left out. The 95% intervals keep each patient’s units together, and hold for these readers.';
const MIXED_OPTIONS =
  'Its questions differ in their options, which flatters kappa. The category filter narrows them.';
const MAX_FIELDS = 60;

const isAtCeiling = (field: RatedField): boolean => field.categories.length > 0 && nearCeiling(field.ratings);

const comparedIn = (view: View, field: RatedField) => (): Mention[] =>
  view.mention(comparedUnits(field.ratings).flat());

function summaryRow(view: View, field: RatedField): LinkedTable['rows'][number] {
  const kappas: StatisticName[] = field.scale === 'text' ? [] : [pairStatistic(field), 'fleissKappa'];
  const gwet = field.scale === 'ordinal' ? 'gwetAc2' : 'gwetAc1';
  const found = agreementOn(field, field.ratings, [
    'percentAgreement',
    'withinOneAgreement',
    ...kappas,
    'krippendorffAlpha',
    gwet,
  ]);
  const cases = comparedIn(view, field);
  const cell = (name: StatisticName): LinkedCell => statisticCell(found[name], formatOf(name), cases);
  const named = (name: StatisticName | undefined): LinkedCell =>
    name && found[name] ? { ...cell(name), statistic: name } : BLANK;
  const exact = cell('percentAgreement');
  const marks = `${isAtCeiling(field) ? ' †' : ''}${field.mixesOptions ? ' ‡' : ''}`;
  return {
    key: field.key,
    label: field.label + (exact.n ? marks : ''),
    cells: [
      countCell(exact.n ?? 0, cases),
      exact,
      cell('withinOneAgreement'),
      named(kappas.find((name) => found[name])),
      cell('krippendorffAlpha'),
      named(gwet),
    ],
  };
}

export function agreementTable(view: View): LinkedTable {
  const largest = new Set(
    view.fields.toSorted((a, b) => b.ratings.length - a.ratings.length).slice(0, MAX_FIELDS),
  );
  const rows = view.fields.filter((field) => largest.has(field)).map((field) => summaryRow(view, field));
  const isMarked = (mark: string): boolean => rows.some(({ label }) => label.includes(mark));
  return {
    id: 'agreement',
    title: 'Agreement between readers',
    notes: [
      METHOD,
      ...(isMarked('‡') ? [`‡ ${MIXED_OPTIONS}`] : []),
      ...(view.fields.length > MAX_FIELDS
        ? [`Only the ${MAX_FIELDS} fields with the most ratings are listed.`]
        : []),
    ],
    warnings: isMarked('†') ? [`† ${CEILING_WARNING}`] : [],
    rowHeading: 'Field',
    columns: [
      { key: 'n', label: 'Units' },
      { key: 'percentAgreement', label: 'Exact' },
      { key: 'withinOneAgreement', label: 'Within one' },
      { key: 'kappa', label: 'Kappa or ICC' },
      { key: 'krippendorffAlpha', label: STATISTIC_LABELS.krippendorffAlpha },
      { key: 'gwet', label: "Gwet's AC" },
    ],
    rows: rows.filter(({ cells }) => cells[0].value),
  };
}

/** The summary's chance-corrected figures, to be drawn side by side. */
export function coefficientsTable(view: View): LinkedTable {
  const summary = agreementTable(view);
  const shown = ['kappa', 'krippendorffAlpha', 'gwet'];
  const isShown = (_: unknown, at: number): boolean => shown.includes(summary.columns[at].key);
  return {
    ...summary,
    id: 'coefficients',
    title: 'Chance-corrected agreement',
    columns: summary.columns.filter(isShown),
    rows: summary.rows
      .map((row) => ({ ...row, cells: row.cells.filter(isShown) }))
      .filter(({ cells }) => cells.some(({ value }) => value !== undefined)),
    chart: { kind: 'intervals', columns: shown, x: 'Coefficient, with its 95% interval' },
  };
}

export function statisticsTable(view: View, field: RatedField): LinkedTable {
  const cases = comparedIn(view, field);
  const row = (key: string, label: string, cell: LinkedCell): LinkedTable['rows'][number] => ({
    key,
    label,
    cells: [cell, cell.n ? countCell(cell.n, cell.cases ?? cases) : BLANK],
  });
  // The order of two readers decides the sign of their difference.
  const isSigned = field.scale === 'interval';
  const ratings = isSigned
    ? view.byReader(field.ratings, raterOf).flatMap(({ items }) => items)
    : field.ratings;
  const found = agreementOn(field, ratings);
  const rows = Object.entries(found).map(([key, statistic]) => {
    const name = key as StatisticName;
    return row(name, STATISTIC_LABELS[name], statisticCell(statistic, formatOf(name), cases));
  });
  if (field.scale === 'ordinal') {
    const outcomes = field.ratings.map((rating) => ({
      value: Number(isHigh(rating)),
      cluster: rating.cluster,
    }));
    const low = (): Mention[] => view.mention(field.ratings, (rating) => !isHigh(rating));
    rows.push(row('high', 'Ratings of 4 or 5', fractionCell(outcomes, low)));
  }
  return {
    id: 'statistics',
    title: `${field.label}: statistics`,
    notes: [
      METHOD,
      ...(field.mixesOptions ? [MIXED_OPTIONS] : []),
      ...(found.bias ? [`Differences are ${view.nameOf(ratings[0].rater)}'s value less the other's.`] : []),
    ],
    warnings: isAtCeiling(field) ? [CEILING_WARNING] : [],
    rowHeading: 'Statistic',
    columns: [
      { key: 'estimate', label: 'Estimate' },
      { key: 'n', label: 'n' },
    ],
    rows,
  };
}
