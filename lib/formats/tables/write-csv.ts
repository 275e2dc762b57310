import Papa from 'papaparse';

export type Cell = string | number | boolean | null | undefined;

/** UTF-8 with a byte-order mark, for Excel. Text that a spreadsheet would run as a formula gets a leading '. */
export function writeCsv(fields: string[], data: Cell[][]): string {
  // The library's own pattern misses a formula that spans lines.
  return `\uFEFF${Papa.unparse([fields, ...data], { escapeFormulae: /^\s*[=+\-@]|^[\t\r]/ })}\r\n`;
}
