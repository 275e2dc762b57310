import { storable } from '@/lib/contracts/values';
import type { Field } from '@/lib/domain/cohort/table-fields';
import { InputError } from '@/lib/domain/input-error';
import { nameKey, type Table, type TableRow } from '../tables/table';

export type { Field };

/** Each field with the column names that stand for it, as nameKey writes them. */
const NAMES: Record<Field, string[]> = {
  patient: ['patient', 'patientid', 'case', 'caseid', 'id', 'subject', 'subjectid', 'mrn'],
  scan: [
    'scan',
    'volume',
    'volumename',
    'imagepath',
    'image',
    'path',
    'filepath',
    'folder',
    'file',
    'filename',
    'seriesinstanceuid',
    'studyinstanceuid',
    'studyid',
  ],
  date: ['date', 'studydate', 'scandate', 'examdate', 'notedate'],
  baselineDate: ['baselinedate', 'priordate'],
  followupDate: ['followupdate', 'currentdate'],
  split: ['split'],
  note: ['clinicalnote', 'clinicalnotes'],
  baselineScan: ['baselinescan', 'volumenamea'],
  followupScan: ['followupscan', 'volumenameb'],
  model: ['model', 'modelname'],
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
  support: ['support', 'supportingsentence', 'evidencesentence'],
  answerType: ['answertype'],
  choices: ['choices', 'options'],
  unit: ['unit', 'units'],
  finding: ['finding'],
  attribute: ['attribute'],
  categories: ['categories', 'category'],
};

const FIELD_BY_NAME = new Map(
  Object.entries(NAMES).flatMap(([field, names]) => names.map((name) => [name, field as Field] as const)),
);
export const fieldOf = (column: string): Field | null => FIELD_BY_NAME.get(nameKey(column)) ?? null;
export const isKnownColumn = (column: string): boolean => fieldOf(column) !== null;

/** What a person said that columns hold, over what their names say. Null leaves a column out. */
export type ColumnMapping = Record<string, Field | null>;

/** One row, read by field, with errors that name its place. */
export interface Cells {
  place: string;
  get(field: Field): string;
  has(field: Field): boolean;
  column(field: Field): string | undefined;
  fault(field: Field, problem: string): InputError;
}

export function cellsOf(table: Table, mapping: ColumnMapping = {}): (row: TableRow) => Cells {
  const columnsFor = new Map(
    Object.entries(NAMES).map(([field, names]) => [
      field,
      [
        ...table.columns.filter((column) => mapping[column] === field),
        ...names.flatMap((name) =>
          table.columns.filter((column) => !Object.hasOwn(mapping, column) && nameKey(column) === name),
        ),
      ],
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
      column: columnOf,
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
