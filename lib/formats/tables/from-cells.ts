import { InputError } from '@/lib/domain/input-error';
import { nameKey, type Table, type TableOptions, type TableRow } from './table';

const HEADER_SEARCH_ROWS = 40;
const filled = (row: string[]): number => row.filter((cell) => cell.trim()).length;

/** The row with the most known names; without any, the first that is about as full as the fullest. */
export function findHeader(grid: string[][], options: TableOptions): { index: number; known: number } {
  const start = grid.slice(0, HEADER_SEARCH_ROWS);
  const known = start.map((row) => new Set(row.filter((cell) => options.isKnownColumn?.(cell))).size);
  const mostKnown = Math.max(0, ...known);
  if (mostKnown > 0) return { index: known.indexOf(mostKnown), known: mostKnown };
  const fullest = Math.max(1, ...start.map(filled));
  const enough = fullest <= 3 ? Math.min(fullest, 2) : fullest - 1;
  return { index: start.findIndex((row) => filled(row) >= enough), known: 0 };
}

/** Turns a sheet's cells into a table, passing over title rows, empty rows and repeats of the header. */
export function tableFromCells(name: string, grid: string[][], options: TableOptions): Table {
  const { index } = findHeader(grid, options);
  if (index < 0) return { name, columns: [], rows: [] };
  const header = grid[index].map((cell) => cell.trim());
  const columns = header.filter(Boolean);
  const twice = columns.find((column, i) => columns.findIndex((c) => nameKey(c) === nameKey(column)) < i);
  if (twice && nameKey(twice)) throw new InputError(`${name}: there are two columns named "${twice}".`);

  const lastNamed = header.findLastIndex(Boolean);
  const rows: TableRow[] = [];
  for (let r = index + 1; r < grid.length; r++) {
    const row = grid[r].map((cell) => cell.trim());
    if (filled(row) === 0 || header.every((column, c) => column === (row[c] ?? ''))) continue;
    if (row.findLastIndex(Boolean) > Math.max(lastNamed, header.length - 1)) {
      throw new InputError(
        `${name}, row ${r + 1}: it has more cells than the header. Put quotes around text that contains the separator.`,
      );
    }
    const cells = header.flatMap((column, c) => (column ? [[column, row[c] ?? ''] as const] : []));
    rows.push({ number: r + 1, cells: Object.fromEntries(cells) });
  }
  return { name, columns, rows };
}
