import { storable } from '@/lib/contracts/values';
import { InputError } from '@/lib/domain/input-error';
import { nameKey, type Table, type TableRow } from '../tables/table';

/** Each field with the column names that stand for it, as nameKey writes them. */
const NAMES = {
  patient: ['patient', 'patientid', 'case', 'caseid', 'id'],
  scan: ['scan', 'volume', 'volumename', 'imagepath', 'file', 'filename'],
  baselineScan: ['baselinescan', 'volumenamea'],
  followupScan: ['followupscan', 'volumenameb'],
  kind: ['kind', 'itemkind', 'item'],
  timepoint: ['timepoint'],
  text: ['text', 'report', 'reporttext', 'event', 'eventtext'],
  findings: ['findings', 'findingsen'],
  impression: ['impression', 'impressions', 'impressionen', 'impressionsen'],
  baselineFindings: ['baselinereport', 'baselinefindings', 'priorreport', 'priorfindings'],
  baselineImpression: ['baselineimpression', 'priorimpression'],
  followupFindings: ['followupreport', 'followupfindings', 'currentreport', 'currentfindings'],
  followupImpression: ['followupimpression', 'currentimpression'],
  differenceFindings: ['differencereport', 'differencefindings'],
  differenceImpression: ['differenceimpression'],
  type: ['type', 'changetype', 'eventtype'],
  events: ['events', 'changeevents'],
  question: ['question'],
  answer: ['answer', 'referenceanswer'],
  answerType: ['answertype'],
  choices: ['choices', 'options'],
  unit: ['unit', 'units'],
  finding: ['finding'],
  attribute: ['attribute'],
  categories: ['categories', 'category'],
};
export type Field = keyof typeof NAMES;

export const isKnownColumn = (column: string): boolean =>
  Object.values(NAMES).some((names) => names.includes(nameKey(column)));

/** One row, read by field, with errors that name its place. */
export interface Cells {
  place: string;
  get(field: Field): string;
  has(field: Field): boolean;
  fault(field: Field, problem: string): InputError;
}

export function cellsOf(table: Table): (row: TableRow) => Cells {
  const columnsFor = new Map(
    Object.entries(NAMES).map(([field, names]) => [
      field,
      names.flatMap((name) => table.columns.filter((column) => nameKey(column) === name)),
    ]),
  );
  return (row) => {
    const columnOf = (field: Field): string | undefined => {
      const columns = columnsFor.get(field) ?? [];
      return columns.find((column) => row.cells[column]) ?? columns[0];
    };
    const place = `${table.name}, row ${row.number}`;
    return {
      place,
      get: (field) => storable(row.cells[columnOf(field) ?? ''] ?? ''),
      has: (field) => columnOf(field) !== undefined,
      fault: (field, problem) =>
        new InputError(`${place}, column "${columnOf(field) ?? field}": ${problem}.`),
    };
  };
}

/** The value that a keyword stands for, or null for an empty cell. */
export function keyword<Value extends string>(
  cells: Cells,
  field: Field,
  spellings: Record<Value, string[]>,
  written = cells.get(field),
): Value | null {
  if (!written) return null;
  const values = Object.keys(spellings) as Value[];
  const found = values.find((value) =>
    [value, ...spellings[value]].some((word) => nameKey(word) === nameKey(written)),
  );
  if (!found) throw cells.fault(field, `"${written}" is not one of ${values.join('; ')}`);
  return found;
}
