import { InputError } from '@/lib/domain/input-error';
import { withoutMargins } from './margin-rows';
import { checkTableSize, nameKey, type Table, type TableOptions, type TableRow } from './table';

const HEADER_SEARCH_ROWS = 40;
const filled = (row: string[]): number => row.filter((cell) => cell.trim()).length;
const isRule = (cell: string): boolean => !cell || /^:?-{3,}:?$/.test(cell);

/** The row with the most known names; without any, the first that is about as full as the fullest. */
export function findHeader(grid: string[][], options: TableOptions): { index: number; known: number } {
  const start = grid.slice(0, HEADER_SEARCH_ROWS);
  const fullest = Math.max(1, ...start.map(filled));
  const enough = fullest <= 3 ? Math.min(fullest, 2) : fullest - 1;
  const firstFull = start.findIndex((row) => filled(row) >= enough);

  const known = start.map((row) => new Set(row.filter((cell) => options.isKnownColumn?.(cell))).size);
  const mostKnown = Math.max(0, ...known);
  const index = known.indexOf(mostKnown);
  if (mostKnown === 0) return { index: firstFull, known: 0 };
  // One known word may be a title ("Report") or a value ("event") in a table whose own names are unknown.
  const isTitle = index < firstFull && filled(start[index]) === 1 && start[index].length >= fullest;
  const isValue =
    index > firstFull && start.slice(firstFull, index).every((row) => filled(row) >= filled(start[index]));
  return mostKnown === 1 && (isTitle || isValue)
    ? { index: firstFull, known: 0 }
    : { index, known: mostKnown };
}

function checkDistinct(name: string, columns: string[]): void {
  const seen = new Set<string>();
  for (const column of columns) {
    const key = nameKey(column) || column;
    if (seen.has(key)) throw new InputError(`${name}: there are two columns named "${column}". Rename one.`);
    seen.add(key);
  }
}

/** Turns a sheet's cells into a table, passing over title rows, empty rows and repeats of the header. */
export function tableFromCells(name: string, grid: string[][], options: TableOptions): Table {
  const top = Math.max(
    0,
    grid.findIndex((row) => filled(row) > 0),
  );
  const found = findHeader(grid.slice(top, top + HEADER_SEARCH_ROWS), options).index;
  if (found < 0) return { name, columns: [], rows: [] };
  const header = grid[top + found].map((cell) => cell.trim());
  const columns = header.filter(Boolean);
  checkTableSize(name, grid.length - 1, header.length);
  checkDistinct(name, columns);

  const places = [...header.keys()].filter((c) => header[c]);
  // Copies of one object share their layout, which saves time and memory in a long table.
  const blank = Object.fromEntries(columns.map((column) => [column, '']));
  const rows: TableRow[] = [];
  for (let r = top + found + 1; r < grid.length; r++) {
    const row = grid[r].map((cell) => cell.trim());
    if (row.every(isRule) || header.every((column, c) => column === (row[c] ?? ''))) continue;
    if (row.findLastIndex(Boolean) >= header.length) {
      throw new InputError(
        `${name}, row ${r + 1}: it has more cells than the header. Put quotes around text that contains the separator.`,
      );
    }
    const cells = { ...blank };
    for (const c of places) cells[header[c]] = row[c] ?? '';
    rows.push({ number: r + 1, cells });
  }
  return withoutMargins({ name, columns, rows });
}
