import { parseNumber } from '@/lib/domain/parse-number';
import type { Table, TableRow } from './table';

/** Only units that need no conversion: a row that says "cm" stays, and is refused where a number is wanted. */
const UNIT = /^[[(]?(-|mm|hu|yyyy-mm-dd)[\])]?$/i;
const TOTAL = /^((grand )?totals?|sum):?$/i;

const isNumber = (cell: string): boolean => parseNumber(cell) !== null;

function isUnitsRow({ columns, rows }: Table): boolean {
  const [first, second] = rows;
  return (
    columns.every((column) => !first.cells[column] || UNIT.test(first.cells[column])) &&
    columns.some((column) => first.cells[column] && isNumber(second.cells[column]))
  );
}

function isTotalRow({ columns, rows }: Table): boolean {
  const last = rows[rows.length - 1];
  const [label, ...sums] = columns.filter((column) => last.cells[column]);
  return (
    TOTAL.test(last.cells[label] ?? '') &&
    sums.length > 0 &&
    sums.every((column) => isNumber(last.cells[column])) &&
    // "Total" is also an answer, as in total occlusion.
    rows.every((row) => row === last || !TOTAL.test(row.cells[label]))
  );
}

/** Leaves out a row of units below the header and a row of sums at the foot, and says so. */
export function withoutMargins(table: Table): Table {
  const { name, rows } = table;
  if (rows.length < 2) return table;
  const margins = new Map<TableRow, string>();
  if (isUnitsRow(table)) margins.set(rows[0], 'units');
  if (isTotalRow(table)) margins.set(rows[rows.length - 1], 'totals');
  if (margins.size === 0) return table;
  return {
    ...table,
    rows: rows.filter((row) => !margins.has(row)),
    notes: Array.from(
      margins,
      ([row, what]) => `${name}, row ${row.number} holds ${what}, and was not used.`,
    ),
  };
}
