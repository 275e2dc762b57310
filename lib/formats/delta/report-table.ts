import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { InputError } from '@/lib/domain/input-error';
import { cellsOf, fieldOf, type Cells, type ColumnMapping, type Field } from '../case-table/columns';
import { readTable } from '../tables/read-table';
import { nameKey, type Table } from '../tables/table';

/** Names that model outputs and scripts use, beyond those of an import. */
const MORE_NAMES = new Map<string, Field>([
  ...['prediction', 'predictedreport', 'generatedreport', 'output', 'reference', 'referencereport'].map(
    (name): [string, Field] => [name, 'text'],
  ),
  ['reportid', 'patient'],
  ['reporta', 'baselineFindings'],
  ['reportb', 'followupFindings'],
  ['findingsena', 'baselineFindings'],
  ['findingsenb', 'followupFindings'],
  ['impressionsena', 'baselineImpression'],
  ['impressionsenb', 'followupImpression'],
]);
const OWN_ID = /^(?:id|caseid|reportid|pairid)$/;

export interface ReportRow {
  cells: Cells;
  patient: string;
  /** Tells apart the rows of one patient: an id column, or the volume names. Empty if there is neither. */
  own: string;
  /** What the row is called where rows are only listed. */
  id: string;
}

export interface ReportTable {
  name: string;
  rows: ReportRow[];
  notes: string[];
  has(...fields: Field[]): boolean;
  /** An error that says which columns were wanted and which were found. */
  lacks(wanted: string): InputError;
}

/** CT-RATE's `train_10006_a_1.nii.gz` is patient `train_10006`, exam `a`. */
export const VOLUME_NAME = /(?:^|[/\\])(?<patient>[a-z]+_\d+)_(?<exam>[a-z]+)_\d+(?:\.[\w.]+)?$/i;

function mappingOf({ columns }: Table): ColumnMapping {
  const present = columns.map(fieldOf);
  return Object.fromEntries(
    columns.flatMap((column) => {
      const field = MORE_NAMES.get(nameKey(column));
      return field && !present.includes(field) ? [[column, field]] : [];
    }),
  );
}

/** A table whose rows each belong to a patient or a report. */
export async function readReportTable(bytes: Uint8Array, name: string): Promise<ReportTable> {
  const table = await readTable(bytes, name, {
    isKnownColumn: (column) => fieldOf(column) !== null || MORE_NAMES.has(nameKey(column)),
  });
  const mapping = mappingOf(table);
  const fields = table.columns.map((column) => mapping[column] ?? fieldOf(column));
  const has = (...wanted: Field[]): boolean => wanted.some((field) => fields.includes(field));
  const lacks = (wanted: string): InputError =>
    new InputError(`${table.name}: it needs ${wanted}. Its columns are: ${table.columns.join(', ')}.`);
  if (!has('patient', 'scan', 'baselineScan')) throw lacks('a column id, patient_id or VolumeName');
  if (table.rows.length === 0) throw new InputError(`${table.name}: the table has no rows.`);
  const texts = table.columns.filter((column) => mapping[column] === 'text');
  if (texts.length > 1) {
    throw new InputError(
      `${table.name}: "${texts.join('" and "')}" could each be the report. Name the one to read "text".`,
    );
  }

  const read = cellsOf(table, mapping);
  const idColumn = table.columns.find((column) => OWN_ID.test(nameKey(column)));
  const rows = table.rows.map((row): ReportRow => {
    const cells = read(row);
    const scans = (['scan', 'baselineScan', 'followupScan'] as const)
      .map((field) => cells.get(field))
      .filter(Boolean);
    const [written, id] = [cells.get('patient'), row.cells[idColumn ?? ''] ?? ''];
    const patient = written || (VOLUME_NAME.exec(scans[0] ?? '')?.groups?.patient ?? scans[0]);
    if (!patient) throw cells.fault(has('patient') ? 'patient' : 'scan', 'the id is empty');
    return {
      cells,
      patient,
      own: id && id !== patient ? id : scans.join(' '),
      id: id || written || scans.join(' '),
    };
  });
  return { name: table.name, rows, notes: table.notes ?? [], has, lacks };
}

/** Null if both sections are empty. CT-RATE writes "Not given." for a missing one. */
export function reportIn(cells: Cells, findings: Field[], impression: Field[]): Report | null {
  const first = (fields: Field[]): string =>
    fields.map((field) => cells.get(field)).find((text) => text && !/^not given\.?$/i.test(text)) ?? '';
  const report = { findings: first(findings), impression: first(impression) };
  return report.findings || report.impression ? report : null;
}

const FINDINGS: Field[] = ['differenceFindings', 'findings', 'text'];
const IMPRESSION: Field[] = ['differenceImpression', 'impression'];
export const REPORT_FIELDS = [...FINDINGS, ...IMPRESSION];
export const REPORT_COLUMNS = 'a column text, or Findings_EN and Impressions_EN';
export const ownReport = (cells: Cells): Report | null => reportIn(cells, FINDINGS, IMPRESSION);
