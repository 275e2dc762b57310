import type { RatingRow, StatisticName } from '@/lib/domain/agreement/statistic';
import { BLANK, countCell, statisticCell, type LinkedCell, type LinkedTable, type Mention } from '../cells';
import { agreementOn, formatOf, pairStatistic, type RatedField } from '../rated-field';
import type { Rating } from '../study-data';
import { raterOf, type View } from '../view';

const COLUMNS = [
  { key: 'n', label: 'Units' },
  { key: 'percentAgreement', label: 'Exact' },
  { key: 'kappa', label: 'Kappa or ICC' },
];
const NOTE = "Each reader's hidden repeat against their own first read of the case.";

/** The repeats' ratings by field, and a way to find the first read's rating for each. */
function repeatsIn(view: View): { fields: RatedField[]; firstOf: (repeat: Rating) => Rating | undefined } {
  const repeats = view.submitted.filter(({ purpose }) => purpose === 'repeat');
  const wanted = new Set(repeats.map(({ repeatOfId }) => repeatOfId));
  const firsts = new Map(
    view.assigned.filter(({ id }) => wanted.has(id)).map((read) => [read.id, read.findings.ratings]),
  );
  const firstOf = ({ read, unit, field }: Rating): Rating | undefined =>
    firsts.get(read.repeatOfId ?? '')?.find((first) => first.unit === unit && first.field.key === field.key);
  return { fields: view.fieldsOf(repeats.map(({ findings }) => findings.ratings.filter(firstOf))), firstOf };
}

function cellsOf(
  view: View,
  field: RatedField,
  repeats: Rating[],
  firstOf: (repeat: Rating) => Rating | undefined,
): LinkedCell[] {
  const pairs = repeats.map((repeat) => [firstOf(repeat) ?? repeat, repeat]);
  // The two occasions take the place of two raters, and each reader's unit is a unit of its own.
  const rows = pairs.flatMap((pair) =>
    pair.map(({ unit, rater, value, cluster }, occasion): RatingRow => ({
      unit: `${unit} ${rater}`,
      rater: String(occasion),
      value,
      cluster,
    })),
  );
  const name = pairStatistic(field);
  const found = agreementOn(field, rows, ['percentAgreement', name]);
  const cases = (): Mention[] => pairs.flatMap((pair) => view.mention(pair));
  const cell = (statistic: StatisticName): LinkedCell =>
    statisticCell(found[statistic], formatOf(statistic), cases);
  return [
    countCell(pairs.length, cases),
    cell('percentAgreement'),
    field.scale === 'text' ? BLANK : { ...cell(name), statistic: name },
  ];
}

export function repeatsTable(view: View): LinkedTable {
  const { fields, firstOf } = repeatsIn(view);
  return {
    id: 'repeats',
    title: 'Readers against their own repeats',
    notes: [NOTE],
    warnings: [],
    rowHeading: 'Field',
    columns: COLUMNS,
    rows: fields.map((field) => ({
      key: field.key,
      label: field.label,
      cells: cellsOf(view, field, field.ratings, firstOf),
    })),
  };
}

export function readerRepeatsTable(
  view: View,
  { key: fieldKey, label: fieldLabel }: RatedField,
): LinkedTable {
  const { fields, firstOf } = repeatsIn(view);
  return {
    id: 'readerRepeats',
    title: `${fieldLabel}: each reader's repeats`,
    notes: [NOTE],
    warnings: [],
    rowHeading: 'Reader',
    columns: COLUMNS,
    rows: fields
      .filter(({ key }) => key === fieldKey)
      .flatMap((field) =>
        view
          .byReader(field.ratings, raterOf)
          .map(({ key, label, items }) => ({ key, label, cells: cellsOf(view, field, items, firstOf) })),
      ),
  };
}
