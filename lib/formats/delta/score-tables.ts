import type { DeltaEntry } from '@/lib/domain/benchmarks/delta/score';
import { InputError } from '@/lib/domain/input-error';
import { listedEvents, singleEvent } from '../case-table/events';
import { ownReport, REPORT_COLUMNS, REPORT_FIELDS, type ReportRow, type ReportTable } from './report-table';

const isEventPerRow = (table: ReportTable): boolean =>
  table.has('type') && table.has('text') && !table.has('events');

function hasRepeatedPatient(table: ReportTable): boolean {
  return !isEventPerRow(table) && new Set(table.rows.map(({ patient }) => patient)).size < table.rows.length;
}

function entriesOf(table: ReportTable, idOf: (row: ReportRow) => string): DeltaEntry[] {
  if (!table.has('events', ...REPORT_FIELDS)) throw table.lacks(`a column events, or ${REPORT_COLUMNS}`);
  const entries = new Map<string, DeltaEntry & { place: string }>();
  for (const row of table.rows) {
    const { cells, patient } = row;
    const id = idOf(row);
    const earlier = entries.get(id);
    const entry = earlier ?? { id, patient, events: null, report: null, place: cells.place };
    entries.set(id, entry);
    if (isEventPerRow(table)) {
      entry.events ??= [];
      if (cells.get('type') || cells.get('text')) entry.events.push(singleEvent(cells));
    } else if (earlier) {
      const first = earlier.place.slice(earlier.place.lastIndexOf(' ') + 1);
      throw new InputError(
        `${cells.place}: "${id}" is also in row ${first}. Keep one, or tell a patient's pairs apart in both files by an id column or by VolumeName_A and VolumeName_B.`,
      );
    } else {
      entry.events = cells.get('events') ? listedEvents(cells) : null;
      entry.report = ownReport(cells);
    }
  }
  return [...entries.values()].map(({ id, patient, events, report }) => ({ id, patient, events, report }));
}

/** Rows are joined on the patient; where a patient has several pairs, on the pair too. */
export function entriesToScore(
  reference: ReportTable,
  predictions: ReportTable,
): [DeltaEntry[], DeltaEntry[]] {
  const tables = [reference, predictions];
  const isByPair =
    tables.some(hasRepeatedPatient) && tables.every(({ rows }) => rows.every(({ own }) => own));
  const idOf = ({ patient, own }: ReportRow): string => (isByPair ? `${patient} ${own}` : patient);
  const [wanted, given] = tables.map((table) => entriesOf(table, idOf));
  const known = new Set(wanted.map(({ id }) => id));
  if (!given.some(({ id }) => known.has(id))) {
    throw new InputError(
      `${predictions.name}: none of its ids, such as "${given[0].id}", is in ${reference.name}, whose ids are like "${wanted[0].id}".`,
    );
  }
  return [wanted, given];
}
