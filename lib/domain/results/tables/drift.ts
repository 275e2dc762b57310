import { mean, pooledShare } from '@/lib/domain/agreement/means';
import { groupBy } from '@/lib/domain/agreement/units';
import { BLANK, dayOf, decimal, percent, statisticCell, type LinkedCell, type LinkedTable } from '../cells';
import { levelFormat, levelOf, type RatedField } from '../rated-field';
import type { Rating } from '../study-data';
import { comparedUnits, limitNote, raterOf, type View } from '../view';

const DAY_MS = 86_400_000;
const MAX_PERIODS = 12;
/** More lines than this cannot be told apart in print. */
const MAX_READERS = 6;
/** 1970-01-05 was a Monday, so that weeks begin on one. */
const FIRST_MONDAY = 4;

const dayNumber = ({ read }: Rating): number => Math.floor((read.submittedAt ?? 0) / DAY_MS) - FIRST_MONDAY;

/** A row for each period of submission, and a column for each reader. */
function overTime(
  view: View,
  ratings: Rating[],
  cellOf: (own: Rating[]) => LinkedCell,
): Pick<LinkedTable, 'rowHeading' | 'columns' | 'rows' | 'notes'> {
  const first = ratings.reduce((day, rating) => Math.min(day, dayNumber(rating)), Infinity);
  const last = ratings.reduce((day, rating) => Math.max(day, dayNumber(rating)), first);
  const days = last - first < MAX_PERIODS ? 1 : 7 * Math.ceil((last - first + 1) / (7 * MAX_PERIODS));
  const periods = groupBy(ratings, (rating) => Math.floor(dayNumber(rating) / days));
  const readers = view.byReader(ratings, raterOf, MAX_READERS).map(({ key, label }) => ({ key, label }));
  const [start, count] = [Math.floor(first / days), Math.floor(last / days) - Math.floor(first / days) + 1];
  const rows = Array.from({ length: ratings.length === 0 ? 0 : count }, (_, at) => {
    const all = periods.get(start + at);
    const byRater = groupBy(all ?? [], raterOf);
    const day = dayOf(((start + at) * days + FIRST_MONDAY) * DAY_MS);
    const groups = [...readers.map(({ key }) => byRater.get(key)), all];
    return { key: day, label: day, cells: groups.map((own) => (own ? cellOf(own) : BLANK)) };
  });
  return {
    rowHeading: days === 1 ? 'Day' : days === 7 ? 'Week from' : `${days / 7} weeks from`,
    columns: [...readers, { key: 'all', label: 'All' }],
    rows,
    notes: limitNote(readers.length, ratings),
  };
}

export function levelDriftTable(view: View, field: RatedField): LinkedTable {
  const ratings = field.rubric ? field.ratings : [];
  const isRating = field.scale === 'ordinal';
  return {
    id: 'levelDrift',
    title: `${field.label}: drift over time`,
    warnings: [],
    ...overTime(view, ratings, (own) =>
      statisticCell(levelOf(field, own), levelFormat(field), () => view.mention(own)),
    ),
    chart: { kind: 'lines', y: isRating ? 'Mean rating' : 'Share of yes', range: isRating ? [1, 5] : [0, 1] },
  };
}

/** Other readers of the same unit are the yardstick, so harder cases in one week do not pass for drift. */
export function peerDriftTable(view: View, field: RatedField): LinkedTable {
  const units = new Map(comparedUnits(field.ratings).map((own) => [own[0].unit, own]));
  const unitOf = ({ unit }: Rating): Rating[] => units.get(unit) ?? [];
  const againstPeers = (rating: Rating, score: (peer: Rating) => number): number =>
    unitOf(rating).reduce((total, peer) => total + (peer === rating ? 0 : score(peer)), 0) /
    (unitOf(rating).length - 1);
  const isMeasured = field.scale === 'interval';

  function cellOf(own: Rating[]): LinkedCell {
    const cases = (): ReturnType<View['mention']> => view.mention([...new Set(own.flatMap(unitOf))]);
    if (isMeasured) {
      const offset = (rating: Rating): number =>
        Number(rating.value) - againstPeers(rating, ({ value }) => Number(value));
      return statisticCell(
        mean(own.map((rating) => ({ value: offset(rating), cluster: rating.cluster }))),
        decimal,
        cases,
      );
    }
    const share = (rating: Rating): number =>
      againstPeers(rating, ({ value }) => Number(value === rating.value));
    const parts = own.map((rating) => ({ part: share(rating), whole: 1, cluster: rating.cluster }));
    return statisticCell(pooledShare(parts, ''), percent, cases);
  }
  return {
    id: 'peerDrift',
    title: `${field.label}: ${isMeasured ? 'difference from' : 'agreement with'} other readers over time`,
    warnings: [],
    ...overTime(
      view,
      field.ratings.filter(({ unit }) => units.has(unit)),
      cellOf,
    ),
    chart: isMeasured
      ? { kind: 'lines', y: 'Mean difference' }
      : { kind: 'lines', y: 'Exact agreement', range: [0, 1] },
  };
}
