import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { InputError } from '@/lib/domain/input-error';
import type { PredictionRow } from '@/lib/domain/leaderboard/join';
import {
  ownReport,
  REPORT_COLUMNS,
  REPORT_FIELDS,
  type ReportRow,
  type ReportTable,
} from '../delta/report-table';
import { examOf, patientKey } from '../delta/score-tables';

export interface NamedReport {
  id: string;
  patient: string;
  place: string;
  /** Null where the row has no text. */
  report: Report | null;
}

/** An id column comes first, then a volume, then a patient. */
export const reportIdOf = ({ cells, own, patient }: ReportRow): string =>
  /^id$/i.test(cells.column('patient') ?? '') ? patient : own || patient;

/** A volume is the same report whatever its folder and file type. */
export const joinKey = (id: string): string =>
  id.replace(/^.*[/\\](?=[^/\\]+\.\w)|\.(?:nii(?:\.gz)?|mh[ad]|nrrd|np[yz])$/gi, '');

/** One for each row. An id may repeat only with the same text. */
export function reportsIn(table: ReportTable): NamedReport[] {
  if (!table.has(...REPORT_FIELDS)) throw table.lacks(REPORT_COLUMNS);
  const reports = new Map<string, NamedReport>();
  for (const row of table.rows) {
    const { cells, patient } = row;
    const named = { id: reportIdOf(row), patient, place: cells.place, report: ownReport(cells) };
    const earlier = reports.get(joinKey(named.id));
    if (!earlier) reports.set(joinKey(named.id), named);
    else if (JSON.stringify(earlier.report) !== JSON.stringify(named.report))
      throw new InputError(
        `${named.place}: "${named.id}" has another report in ${earlier.place}. Keep one, or give each report an id of its own.`,
      );
  }
  return [...reports.values()];
}

export const reportKey = (volume: string): string => `report ${examOf(volume)}`;

/** To be joined to a release, which has one report an exam. An id that names no volume may name a patient. */
export function candidateRows(table: ReportTable): {
  rows: PredictionRow<{ report: Report } | null>[];
  notes: string[];
} {
  const all = reportsIn(table);
  const firsts = new Map(all.toReversed().map((named) => [reportKey(named.id), named]));
  const rows = all
    .filter((named) => firsts.get(reportKey(named.id)) === named)
    .map(({ id, place, report }) => ({
      id,
      place,
      keys: [reportKey(id), patientKey(id)],
      prediction: report && { report },
    }));
  const further = all.length - rows.length;
  const note = `Rows for further reconstructions of an exam, which were left out: ${further}. The first of each exam is scored.`;
  return { rows, notes: [...table.notes, ...(further > 0 ? [note] : [])] };
}
