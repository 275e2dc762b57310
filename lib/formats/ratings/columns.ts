import { nameKey } from '../tables/table';

const ID_ENDING = '(id|no|nr|num|number|name|code)?';
const named = (names: string): RegExp => new RegExp(`^(${names})${ID_ENDING}$`);

/** What a column's name says that it holds, in order of precedence. */
const ROLES = {
  patient: named('patient|participant|cluster|mrn'),
  case: named('case|subject|exam|study|scan|accession'),
  item: named('item|unit|lesion|nodule|question|image|sample|target|record|file'),
  rowNumber: /^(id|no|nr|num|number|name|index|row|unnamed0|)$/,
  rater: named('rater|reader|coder|judge|annotator|observer|reviewer|physician|radiologist'),
  value: /^(value|rating|score|label|grade|answer|response|measurement|category)$/,
  field: /^(field|variable|criterion)$/,
  remark: /^(notes?|comments?|remarks?|date)$/,
};
export type ColumnRole = keyof typeof ROLES;

export const roleOf = (column: string): ColumnRole | undefined =>
  (Object.keys(ROLES) as ColumnRole[]).find((role) => ROLES[role].test(nameKey(column)));

export const columnsWith = (columns: string[], ...roles: ColumnRole[]): string[] =>
  roles.flatMap((role) => columns.filter((column) => roleOf(column) === role));

/** One rating as it was written, and where. */
export interface WrittenRating {
  unit: string;
  rater: string;
  cluster?: string;
  text: string;
  row: number;
  column: string;
}

/** Labels match whatever their case, spacing and final full stop. */
export const labelKey = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/(?<=\p{L})\.$/u, '');
