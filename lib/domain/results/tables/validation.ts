import { groupBy } from '@/lib/domain/agreement/units';
import { BLANK, decimal, fractionCell, statisticCell, type LinkedCell, type LinkedTable } from '../cells';
import { levelOf, observationsOf, type RatedField } from '../rated-field';
import type { Heading } from '../result-table';
import type { Rating } from '../study-data';
import { BENCHMARK_TEXT, comparedUnits, limitNote, raterOf, type View } from '../view';

const MAX_COLUMNS = 8;
export const isHigh = ({ value }: Rating): boolean => Number(value) >= 4;

/** A mean rating, or so many yeses of so many. Low ratings and the rarer answer lead its cases. */
export function levelCell(view: View, field: RatedField, ratings: Rating[] = []): LinkedCell {
  if (ratings.length === 0) return BLANK;
  if (field.scale !== 'nominal') {
    return statisticCell(levelOf(field, ratings), decimal, () =>
      view.mention(ratings, (rating) => !isHigh(rating)),
    );
  }
  return fractionCell(observationsOf(ratings), () => {
    const rarer = 2 * ratings.filter(({ value }) => value === 'yes').length > ratings.length ? 'no' : 'yes';
    return view.mention(ratings, ({ value }) => value === rarer);
  });
}

function levelRows(
  view: View,
  columns: Heading[],
  columnOf: (rating: Rating) => string,
): LinkedTable['rows'] {
  return view.fields
    .filter(({ rubric }) => rubric)
    .map((field) => {
      const groups = groupBy(field.ratings, columnOf);
      const cells = columns.map(({ key }) =>
        levelCell(view, field, key === 'all' ? field.ratings : groups.get(key)),
      );
      return { key: field.key, label: field.label, cells };
    });
}

/** CT-ΔBench's two figures of agreement, pooled over the rubric's items. */
function pooledRows(view: View, blanks: number): LinkedTable['rows'] {
  const row = (
    key: string,
    label: string,
    scale: string,
    agrees: (own: Rating[]) => boolean,
  ): LinkedTable['rows'] => {
    const units = view.fields
      .filter((field) => field.rubric && field.scale === scale)
      .flatMap(({ ratings }) => comparedUnits(ratings));
    const outcomes = units.map((own) => ({ value: Number(agrees(own)), cluster: own[0].cluster }));
    const cell = fractionCell(outcomes, () => units.flatMap((own) => view.mention(own, () => !agrees(own))));
    return units.length === 0
      ? []
      : [{ key, label, cells: [...Array<LinkedCell>(blanks).fill(BLANK), cell] }];
  };
  return [
    ...row('pooled.high', 'Rated 4 or 5 by every reader', 'ordinal', (own) => own.every(isHigh)),
    ...row('pooled.same', 'The same yes or no from every reader', 'nominal', (own) =>
      own.every(({ value }) => value === own[0].value),
    ),
  ];
}

const LEVELS = 'Mean ratings from 1 to 5, and counts of yes, with 95% intervals. Those of counts are exact.';
const modelOf = ({ subject }: Rating): string => subject.model ?? BENCHMARK_TEXT;

function modelsIn({ fields }: View): string[] {
  const models = new Set<string>();
  for (const { rubric, ratings } of fields) {
    if (rubric) for (const model of groupBy(ratings, modelOf).keys()) models.add(model);
  }
  return [...models].sort();
}

export function validationTable(view: View): LinkedTable {
  const isRubric = ({ field, subject }: Rating): boolean => field.rubric !== undefined && view.keeps(subject);
  // One rating stands for each read, which is enough to rank the readers.
  const ratings = view.counted.flatMap(({ findings }) => findings.ratings.find(isRubric) ?? []);
  const readers = view.byReader(ratings, raterOf, MAX_COLUMNS).map(({ key, label }) => ({ key, label }));
  const columns = [...readers, { key: 'all', label: readers.length === 2 ? 'Both' : 'All' }];
  const isMixed = modelsIn(view).length > 1;
  return {
    id: 'validation',
    title: 'Physician validation',
    notes: [LEVELS, ...limitNote(readers.length, ratings)],
    warnings: isMixed ? ["This pools several models' reports. The model filter shows one at a time."] : [],
    rowHeading: 'Item',
    columns,
    rows: [...levelRows(view, columns, raterOf), ...pooledRows(view, readers.length)],
  };
}

export function modelTable(view: View): LinkedTable {
  const columns = modelsIn(view).map((model) => ({ key: `model:${model}`, label: model }));
  return {
    id: 'models',
    title: 'Ratings by model',
    notes: [LEVELS],
    warnings: [],
    rowHeading: 'Item',
    columns,
    rows: columns.length > 1 ? levelRows(view, columns, (rating) => `model:${modelOf(rating)}`) : [],
  };
}
