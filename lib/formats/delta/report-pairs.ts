import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { keyword } from '../case-table/columns';
import { datesIn } from '../case-table/dates';
import {
  ownReport,
  REPORT_COLUMNS,
  REPORT_FIELDS,
  reportIn,
  VOLUME_NAME,
  type ReportTable,
} from './report-table';

export interface ReportPair {
  id: string;
  patient: string;
  baseline: { scan: string; report: Report };
  followup: { scan: string; report: Report };
}

export interface ReportPairs {
  pairs: ReportPair[];
  skipped: { id: string; reason: string }[];
  notes: string[];
}

const TIMEPOINTS = { baseline: ['prior', 'previous', 'a'], followup: ['current', 'b'] };

function fromPairRows({ rows, notes }: ReportTable): ReportPairs {
  const found: ReportPairs = { pairs: [], skipped: [], notes };
  for (const { cells, id, patient } of rows) {
    const baseline = reportIn(cells, ['baselineFindings'], ['baselineImpression']);
    const followup = reportIn(cells, ['followupFindings'], ['followupImpression']);
    if (!baseline || !followup) {
      found.skipped.push({ id, reason: `The ${baseline ? 'follow-up' : 'baseline'} report is empty.` });
      continue;
    }
    found.pairs.push({
      id,
      patient,
      baseline: { scan: cells.get('baselineScan'), report: baseline },
      followup: { scan: cells.get('followupScan'), report: followup },
    });
  }
  return found;
}

/** For each row, a key that sorts a patient's exams in time and is shared by an exam's reconstructions. */
function examKeys(table: ReportTable): { keys: string[]; note?: string } {
  const cells = table.rows.map((row) => row.cells);
  const required = (
    values: (string | null | undefined)[],
    field: 'timepoint' | 'date' | 'scan',
    problem: string,
  ): string[] =>
    values.map((value, at) => {
      if (!value) throw cells[at].fault(field, problem);
      return value;
    });
  if (table.has('timepoint')) {
    return {
      keys: required(
        cells.map((row) => keyword(row, 'timepoint', TIMEPOINTS)),
        'timepoint',
        'it is empty',
      ),
    };
  }
  if (table.has('date')) return { keys: required(datesIn(cells, 'date'), 'date', 'the date is empty') };
  if (!table.has('scan')) {
    throw table.lacks(
      "baseline_report and followup_report, or else a date or timepoint column to order each patient's reports",
    );
  }
  const letters = cells.map((row) =>
    VOLUME_NAME.exec(row.get('scan'))?.groups?.exam.toLowerCase().padStart(4),
  );
  return {
    keys: required(letters, 'scan', 'the name does not give the order of exams, so add a date column'),
    note: 'Exams are ordered by the letter in VolumeName, which may not be their order in time. A StudyDate column would settle it.',
  };
}

function fromReportRows(table: ReportTable): ReportPairs {
  const { keys, note } = examKeys(table);
  const patients = new Map<string, Map<string, ReportPair['baseline']>>();
  const ambiguous = new Set<string>();
  table.rows.forEach(({ cells, patient }, at) => {
    const exams = patients.get(patient) ?? new Map<string, ReportPair['baseline']>();
    patients.set(patient, exams);
    const [report, first] = [ownReport(cells), exams.get(keys[at])];
    if (report && !first) exams.set(keys[at], { scan: cells.get('scan'), report });
    else if (report && first?.report.findings !== report.findings) ambiguous.add(patient);
  });
  const found: ReportPairs = { pairs: [], skipped: [], notes: [...table.notes, ...(note ? [note] : [])] };
  for (const [patient, exams] of patients) {
    const [baseline, followup] = [...exams].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, exam]) => exam);
    if (ambiguous.has(patient))
      found.skipped.push({ id: patient, reason: 'Two different reports have the same date or exam.' });
    else if (!followup) found.skipped.push({ id: patient, reason: 'Fewer than two exams have a report.' });
    else found.pairs.push({ id: patient, patient, baseline, followup });
  }
  const longer = [...patients.values()].filter((exams) => exams.size > 2).length;
  if (longer > 0)
    found.notes.push(`Patients with more than two exams: ${longer}. Their first two are compared.`);
  return found;
}

/** From a table with a row for each pair, or a row for each report. */
export function reportPairsIn(table: ReportTable): ReportPairs {
  const [hasBaseline, hasFollowup] = [
    table.has('baselineFindings', 'baselineImpression'),
    table.has('followupFindings', 'followupImpression'),
  ];
  if (hasBaseline && hasFollowup) return fromPairRows(table);
  if (!hasBaseline && !hasFollowup && table.has(...REPORT_FIELDS)) return fromReportRows(table);
  throw table.lacks(
    `the columns baseline_report and followup_report, or, with a row for each report, ${REPORT_COLUMNS}`,
  );
}
