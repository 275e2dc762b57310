import { pooledShare } from '@/lib/domain/agreement/means';
import type { Category } from '@/lib/domain/agreement/statistic';
import { groupBy } from '@/lib/domain/agreement/units';
import { LIKERT_VALUES } from '@/lib/domain/benchmarks/delta/rubric';
import { countCell, percent, statisticCell, type LinkedCell, type LinkedTable } from '../cells';
import type { RatedField } from '../rated-field';
import type { Heading } from '../result-table';
import type { Rating } from '../study-data';
import { comparedUnits, limitNote, raterOf, type View } from '../view';

const MAX_READERS = 20;

export const headingsOf = (categories: readonly Category[]): Heading[] =>
  categories.map((category) => ({ key: String(category), label: String(category) }));

export function countCells(view: View, ratings: Rating[], categories: readonly Category[]): LinkedCell[] {
  const groups = groupBy(ratings, ({ value }) => value);
  return categories.map((category) => {
    const own = groups.get(category) ?? [];
    const detail = own.length > 0 ? percent(own.length / ratings.length) : undefined;
    return { ...countCell(own.length, () => view.mention(own)), detail };
  });
}

export const highestCount = (rows: LinkedTable['rows']): number =>
  Math.max(1, ...rows.flatMap(({ cells }) => cells.map(({ value }) => value ?? 0)));

export function ratingsTable(view: View): LinkedTable {
  return {
    id: 'ratings',
    title: 'Ratings from 1 to 5',
    notes: [],
    warnings: [],
    rowHeading: 'Item',
    columns: headingsOf(LIKERT_VALUES),
    rows: view.fields
      .filter(({ scale }) => scale === 'ordinal')
      .map(({ key, label, ratings }) => ({ key, label, cells: countCells(view, ratings, LIKERT_VALUES) })),
    chart: { kind: 'bars', ordered: true },
  };
}

export function distributionTable(view: View, field: RatedField): LinkedTable {
  const readers = view.byReader(field.ratings, raterOf, MAX_READERS);
  const groups =
    field.categories.length === 0 ? [] : [...readers, { key: 'all', label: 'All', items: field.ratings }];
  return {
    id: 'distribution',
    title: `${field.label}: each reader's answers`,
    notes: limitNote(readers.length, field.ratings),
    warnings: [],
    rowHeading: 'Reader',
    columns: headingsOf(field.categories),
    rows: groups.map(({ key, label, items }) => ({
      key,
      label,
      cells: countCells(view, items, field.categories),
    })),
    chart: { kind: 'bars', ordered: field.scale === 'ordinal' },
  };
}

/** Every pair of ratings of one unit, with the readers in their own order. */
export function pairsOf(view: View, ratings: Rating[]): [Rating, Rating][] {
  const places = new Map(view.study.readers.map(({ id }, place) => [id, place]));
  return comparedUnits(ratings).flatMap((own) => {
    own.sort((a, b) => (places.get(a.rater) ?? 0) - (places.get(b.rater) ?? 0));
    return own.flatMap((first, at) => own.slice(at + 1).map((second): [Rating, Rating] => [first, second]));
  });
}

export function confusionTable(view: View, field: RatedField): LinkedTable {
  const readers = view.byReader(field.ratings, raterOf);
  const [down, across] =
    readers.length === 2 ? readers.map(({ label }) => label) : ['One reader', 'Another reader'];
  const pairs = field.categories.length === 0 ? [] : pairsOf(view, field.ratings);
  const byFirst = groupBy(pairs, ([first]) => first.value);
  const rows = (pairs.length === 0 ? [] : field.categories).map((category) => {
    const bySecond = groupBy(byFirst.get(category) ?? [], ([, second]) => second.value);
    const cells = field.categories.map((other) => {
      const own = bySecond.get(other) ?? [];
      return countCell(own.length, () => own.flatMap((pair) => view.mention(pair)));
    });
    return { key: String(category), label: String(category), cells };
  });
  return {
    id: 'confusion',
    title: `${field.label}: one reader against another`,
    notes: [
      `${down} down, and ${readers.length === 2 ? across : 'another'} across. Each pair of reads of a unit counts once.`,
    ],
    warnings: [],
    rowHeading: down,
    columns: headingsOf(field.categories),
    rows,
    chart: { kind: 'heatMap', range: [0, highestCount(rows)], down, across },
  };
}

export function classTable(view: View, field: RatedField): LinkedTable {
  const units = field.scale === 'nominal' ? comparedUnits(field.ratings) : [];
  const rows = field.categories.flatMap((category) => {
    const used = units.filter((own) => own.some(({ value }) => value === category));
    const parts = used.map((own) => {
      const count = own.filter(({ value }) => value === category).length;
      return { part: (count * (count - 1)) / (own.length - 1), whole: count, cluster: own[0].cluster };
    });
    const cases = (): ReturnType<View['mention']> => view.mention(used.flat());
    const cells = [statisticCell(pooledShare(parts, ''), percent, cases), countCell(used.length, cases)];
    return used.length === 0 ? [] : [{ key: String(category), label: String(category), cells }];
  });
  return {
    id: 'classes',
    title: `${field.label}: agreement on each answer`,
    notes: ['Where one reader gave this answer, how often another gave it too.'],
    warnings: [],
    rowHeading: 'Answer',
    columns: [
      { key: 'agreement', label: 'Specific agreement' },
      { key: 'n', label: 'Units' },
    ],
    rows,
  };
}
