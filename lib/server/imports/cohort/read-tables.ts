import type { CohortOptions, TableReport } from '@/lib/contracts/cohort';
import { storable } from '@/lib/contracts/values';
import { COHORT_LIMITS } from '@/lib/domain/cohort/cohort';
import { isInputError } from '@/lib/domain/input-error';
import { cellsOf, fieldOf, isKnownColumn, type ColumnMapping } from '@/lib/formats/case-table/columns';
import { hasContent, rowsOf, type TextRow } from '@/lib/formats/case-table/text-rows';
import { isMetadataTable } from '@/lib/formats/scans/ct-rate-metadata';
import { readWhole, type SourceFile } from '@/lib/formats/scans/files/source-file';
import { naming } from '@/lib/formats/scans/refusal';
import { decodeText } from '@/lib/formats/tables/decode-text';
import { checkTableBytes, readTables } from '@/lib/formats/tables/read-table';
import { nameKey, type Table } from '@/lib/formats/tables/table';
import { checkLimit, NOT_CHEST_LIST } from './search';

const SAMPLE_LENGTH = 80;
const SHOWN_COLUMNS = 200;
const TUMOR_VQA_NOTE = 'These are DeepTumorVQA questions. Import them under Benchmarks, DeepTumorVQA.';
/** Present, absent, and Merlin's "not mentioned". */
const LABEL_VALUE = /^(-1|0|1)(\.0+)?$/;

export interface CohortTable {
  report: TableReport;
  rows: (TextRow & { labels?: Record<string, number> })[];
  /** CT-RATE's metadata. */
  metadata?: Table;
  notChest?: string[];
}

const emptyTable = (name: string): CohortTable => ({
  report: { name, role: 'unused', rows: 0, unusedRows: 0, columns: [], problem: null, notes: [] },
  rows: [],
});

/** A fault in a table stops that table, and is shown beside it. */
export async function noting({ report }: CohortTable, work: () => void | Promise<void>): Promise<void> {
  try {
    if (report.problem === null) await work();
  } catch (error) {
    if (!isInputError(error)) throw error;
    report.problem = storable(error.message);
  }
}

function roleOf(table: Table, mapping: ColumnMapping, labels: string[]): TableReport['role'] {
  if (isMetadataTable(table)) return 'metadata';
  if (hasContent(table, mapping)) return 'text';
  const header = cellsOf(table, mapping)({ number: 0, cells: {} });
  if (header.has('scan') && labels.length > 0) return 'labels';
  const namesScans = header.has('scan') || header.has('baselineScan');
  return namesScans || (header.has('patient') && header.has('split')) ? 'scans' : 'unused';
}

async function sortTable(table: Table, { mappings, skippedTables }: CohortOptions): Promise<CohortTable> {
  const mapping = mappings[table.name] ?? {};
  const fieldIn = (column: string) => (Object.hasOwn(mapping, column) ? mapping[column] : fieldOf(column));
  const sampleOf = (column: string): string =>
    table.rows.find(({ cells }) => cells[column])?.cells[column] ?? '';
  const labels = table.columns.filter(
    (column) =>
      !fieldIn(column) &&
      sampleOf(column) &&
      table.rows.every(({ cells }) => !cells[column] || LABEL_VALUE.test(cells[column])),
  );
  const sorted = emptyTable(table.name);
  const isTumorVqa = table.columns.some((column) => nameKey(column) === 'questionsubtype');
  const role = isTumorVqa || skippedTables.includes(table.name) ? 'unused' : roleOf(table, mapping, labels);
  Object.assign(sorted.report, {
    role,
    rows: table.rows.length,
    notes: isTumorVqa ? [TUMOR_VQA_NOTE] : (table.notes ?? []),
    columns: table.columns.slice(0, SHOWN_COLUMNS).map((name) => ({
      name: storable(name),
      field: fieldIn(name),
      sample: storable(sampleOf(name).slice(0, SAMPLE_LENGTH)),
    })),
  });
  if (role === 'unused') return sorted;
  if (role === 'metadata') sorted.metadata = table;
  await noting(sorted, () => {
    sorted.rows = rowsOf(table, { mapping });
    if (role !== 'labels') return;
    table.rows.forEach(({ cells }, n) => {
      const given = labels.filter((label) => cells[label]);
      sorted.rows[n].labels = Object.fromEntries(
        given.map((label) => [storable(label), Number(cells[label])]),
      );
    });
  });
  return sorted;
}

async function readFile(file: SourceFile, options: CohortOptions): Promise<CohortTable[]> {
  const whole = emptyTable(file.path);
  const sheets: CohortTable[] = [];
  const isSkipped = options.skippedTables.includes(file.path);
  await noting(whole, async () => {
    checkTableBytes(file.path, file.sizeBytes);
    const bytes = await naming(file.path, () => readWhole(file));
    if (!NOT_CHEST_LIST.test(file.path)) {
      for (const table of await readTables(bytes, file.path, { isKnownColumn }))
        sheets.push(await sortTable(table, options));
    } else if (!isSkipped) {
      whole.notChest = decodeText(bytes)
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean);
      Object.assign(whole.report, { role: 'notChest', rows: whole.notChest.length });
    }
  });
  if (isSkipped) whole.report.problem = null;
  return sheets.length > 0 ? sheets : [whole];
}

/** Reads each table, and tells from its columns what it is for. */
export async function readCohortTables(files: SourceFile[], options: CohortOptions): Promise<CohortTable[]> {
  const tables: CohortTable[] = [];
  for (const file of files) {
    tables.push(...(await readFile(file, options)));
    checkLimit(
      tables.reduce((sum, { rows }) => sum + rows.length, 0),
      COHORT_LIMITS.rows,
      'rows in its tables',
    );
  }
  return tables;
}
