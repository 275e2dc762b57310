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
}

export interface TableOptions {
  /** Helps to tell the header from title rows above it. */
  isKnownColumn?: (name: string) => boolean;
}

export const MAX_TABLE_BYTES = 500 * 2 ** 20;
export const MAX_TABLE_ROWS = 1_000_000;

/** Column names and keywords match whatever their case, spacing and punctuation. */
export const nameKey = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
