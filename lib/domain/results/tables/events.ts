import { eventF1, matchedPart, sameFinding, type Matches } from '@/lib/domain/agreement/event-f1';
import { groupBy } from '@/lib/domain/agreement/units';
import { CHANGE_TYPES, type ChangeEvent } from '@/lib/domain/benchmarks/delta/change-event';
import { countCell, decimal, statisticCell, type LinkedCell, type LinkedTable, type Mention } from '../cells';
import { FIELDS } from '../fields';
import type { EventList } from '../study-data';
import type { View } from '../view';
import { countCells, headingsOf, highestCount } from './distributions';

export function changeTypesTable(view: View): LinkedTable {
  const { key, categories } = FIELDS.changeType;
  const ratings = view.fields.find((field) => field.key === key)?.ratings ?? [];
  const byGiven = groupBy(ratings, ({ subject }) => subject.categories[0]);
  const rows = (ratings.length === 0 ? [] : CHANGE_TYPES).map((type) => ({
    key: type,
    label: type,
    cells: countCells(view, byGiven.get(type) ?? [], categories),
  }));
  return {
    id: 'changeTypes',
    title: 'Change types: as given, and as read',
    notes: [
      "The type in the list down, and the reader's across. Each reader's verdict on an event counts once.",
    ],
    warnings: [],
    rowHeading: 'As given',
    columns: headingsOf(categories),
    rows,
    chart: { kind: 'heatMap', range: [0, highestCount(rows)], down: 'As given', across: 'As read' },
  };
}

/** `place` is the event's in the given list, and undefined for an added one. */
type Listed = ChangeEvent & { place?: number };

const wholeList = ({ kept, added }: EventList): Listed[] => [
  ...kept.flatMap((event, place) => (event ? [{ type: event.type, text: event.text, place }] : [])),
  ...added,
];

/** Two given events are one only if they are the same entry, however each reader reworded it. */
const oneFinding: Matches<Listed> = (a, b) =>
  a.place !== undefined && b.place !== undefined ? a.place === b.place : sameFinding(a, b);
const oneChange: Matches<Listed> = (a, b) => a.type === b.type && oneFinding(a, b);

export function eventF1Table(view: View): LinkedTable {
  const lists = view.counted.flatMap(({ findings }) =>
    findings.eventLists.filter(({ subject }) => view.keeps(subject)),
  );
  const compared = [...groupBy(lists, ({ subject }) => subject.unit).values()].filter(
    (own) => own.length > 1,
  );

  function cellsOf(eventsOf: (list: EventList) => Listed[]): LinkedCell[] {
    const units = compared
      .map((own) => ({ own, lists: own.map(eventsOf), cluster: own[0].read.case.patient }))
      .filter((unit) => unit.lists.some((list) => list.length > 0));
    const cases = (matches: Matches<Listed>) => (): Mention[] =>
      units.flatMap((unit) => {
        const { part, whole } = matchedPart(unit, matches);
        return unit.own.map(({ read }, at) => ({
          case: read.case,
          text: `${view.nameOf(read.readerId)}: ${unit.lists[at].map(({ type, text }) => `${type} ${text}`).join('; ') || 'none'}`,
          notable: part < whole - 1e-9,
        }));
      });
    return [
      ...[oneFinding, oneChange].map((matches) =>
        statisticCell(eventF1(units, matches), decimal, cases(matches)),
      ),
      countCell(units.length, cases(oneChange)),
    ];
  }
  return {
    id: 'eventF1',
    title: "F1 between readers' event lists",
    notes: [
      'Events are matched one to one. An added event matches another that shares half its words, and its side and lobe.',
    ],
    warnings: [],
    rowHeading: 'Events',
    columns: [
      { key: 'finding', label: 'Same finding' },
      { key: 'change', label: 'Same finding and type' },
      { key: 'n', label: 'Lists' },
    ],
    rows:
      compared.length === 0
        ? []
        : [
            { key: 'all', label: 'The lists as the readers left them', cells: cellsOf(wholeList) },
            { key: 'added', label: 'Only the events that they added', cells: cellsOf(({ added }) => added) },
          ],
  };
}
