import { InputError } from '@/lib/domain/input-error';

export interface TableRow {
  /** As the user's editor numbers it: the spreadsheet's row, or the record's place in a JSON file. */
  number: number;
  /** Trimmed text by column name. Nested JSON stays JSON. */
  cells: Record<string, string>;
}

export interface Table {
  /** The file's name, with the sheet's where there are several. */
  name: string;
  columns: string[];
  rows: TableRow[];
  /** Sentences about rows below the header that were not taken for data. */
  notes?: string[];
}

export interface TableOptions {
  /** Helps to tell the header from title rows above it. */
  isKnownColumn?: (name: string) => boolean;
}

export const MAX_TABLE_BYTES = 500 * 2 ** 20;
export const MAX_TABLE_ROWS = 1_000_000;
export const MAX_TABLE_CELLS = 25_000_000;
/** Excel's own limits, which leave room for titles and empty rows. */
export const MAX_SHEET_ROWS = 2 ** 20;
export const MAX_SHEET_COLUMNS = 2 ** 14;

export function tooLarge(name: string, limit: number, what: string): InputError {
  return new InputError(
    `${name}: a table may have at most ${limit.toLocaleString('en')} ${what}. Split it into several.`,
  );
}

/** Called before rows are built, since a small file can describe a vast, empty table. */
export function checkTableSize(name: string, rows: number, columns: number): void {
  if (rows > MAX_SHEET_ROWS) throw tooLarge(name, MAX_TABLE_ROWS, 'rows');
  if (columns > MAX_SHEET_COLUMNS) throw tooLarge(name, MAX_SHEET_COLUMNS, 'columns');
  if (rows * columns > MAX_TABLE_CELLS) throw tooLarge(name, MAX_TABLE_CELLS, 'cells');
}

/** Column names and keywords match whatever their case, spacing and punctuation. */
export const nameKey = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
