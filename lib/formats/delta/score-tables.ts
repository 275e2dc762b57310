import type { DeltaEntry, DeltaText } from '@/lib/domain/benchmarks/delta/score';
import { groupBy } from '@/lib/domain/group-by';
import { InputError } from '@/lib/domain/input-error';
import type { PredictionRow } from '@/lib/domain/leaderboard/join';
import { listedEvents, singleEvent } from '../case-table/events';
import {
  ownReport,
  REPORT_COLUMNS,
  REPORT_FIELDS,
  VOLUME_NAME,
  type ReportRow,
  type ReportTable,
} from './report-table';

const isEventPerRow = (table: ReportTable): boolean =>
  table.has('type') && table.has('text') && !table.has('events');

function hasRepeatedPatient(table: ReportTable): boolean {
  return !isEventPerRow(table) && new Set(table.rows.map(({ patient }) => patient)).size < table.rows.length;
}

function entriesOf(
  table: ReportTable,
  idOf: (row: ReportRow) => string,
): (DeltaEntry & { row: ReportRow })[] {
  if (!table.has('events', ...REPORT_FIELDS)) throw table.lacks(`a column events, or ${REPORT_COLUMNS}`);
  const entries = new Map<string, DeltaEntry & { row: ReportRow }>();
  for (const row of table.rows) {
    const { cells, patient } = row;
    const id = idOf(row);
    const earlier = entries.get(id);
    const entry = earlier ?? { id, patient, events: null, report: null, row };
    entries.set(id, entry);
    if (isEventPerRow(table)) {
      entry.events ??= [];
      if (cells.get('type') || cells.get('text')) entry.events.push(singleEvent(cells));
    } else if (earlier) {
      const first = earlier.row.cells.place.split(' ').at(-1);
      throw new InputError(
        `${cells.place}: "${id}" is also in row ${first}. Keep one, or tell a patient's pairs apart in both files by an id column or by VolumeName_A and VolumeName_B.`,
      );
    } else {
      entry.events = cells.get('events') ? listedEvents(cells) : null;
      entry.report = ownReport(cells);
    }
  }
  return [...entries.values()];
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

/** Two reconstructions of an exam are one scan, whatever their folder and file type. */
export function examOf(volume: string): string {
  const { patient, exam } = VOLUME_NAME.exec(volume)?.groups ?? {};
  return exam
    ? `${patient}_${exam}`
    : volume.replace(/^.*[/\\]|\.(?:nii(?:\.gz)?|mh[ad]|nrrd|np[yz])$/gi, '');
}

export const pairKey = (baseline: string, followup: string): string =>
  `pair ${examOf(baseline)} ${examOf(followup)}`;
export const patientKey = (patient: string): string => `patient ${patient}`;

/** For a case whose volumes have no names, which a row that names some can only join by its patient. */
export const unnamedPairKey = (patient: string): string => `unnamed ${patient}`;

function pairIn({ cells }: ReportRow): string | null {
  const [baseline, followup] = [cells.get('baselineScan'), cells.get('followupScan')];
  return baseline && followup ? pairKey(baseline, followup) : null;
}

/** The patients for whom the two tables name other scans, or the same in the other order. */
export function patientsOfOtherPairs(reference: ReportTable, predictions: ReportTable): string[] {
  const wanted = groupBy(reference.rows.filter(pairIn), ({ patient }) => patient);
  const others = predictions.rows.filter(
    (row) => pairIn(row) && wanted.get(row.patient)?.every((each) => pairIn(each) !== pairIn(row)),
  );
  return [...new Set(others.map(({ patient }) => patient))];
}

/** To be joined to a release. A row that names its two volumes never joins another pair, or these in the other order. */
export function predictionRows(table: ReportTable): PredictionRow<DeltaText | null>[] {
  const entries = entriesOf(table, ({ patient, own }) => `${patient} ${own}`.trim());
  const pairs = new Map<string, number>();
  for (const { patient } of entries) pairs.set(patient, (pairs.get(patient) ?? 0) + 1);
  return entries.map(({ id, patient, events, report, row }) => {
    const pair = pairIn(row);
    return {
      id,
      place: row.cells.place,
      keys: pair
        ? [pair, ...(pairs.get(patient) === 1 ? [unnamedPairKey(patient)] : [])]
        : [patientKey(patient)],
      prediction: events || report ? { events, report } : null,
    };
  });
}
