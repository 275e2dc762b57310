// Not the Node entry: that one unzips by the local headers, which may differ from the directory that is checked.
import readWorkbook from 'read-excel-file/universal';
import { InputError, isInputError } from '@/lib/domain/input-error';
import { tableFromCells } from './from-cells';
import type { Table, TableOptions } from './table';
import { surveyWorkbook, type MergedRows } from './workbook-layout';

function cellOf(value: unknown): string {
  if (value instanceof Date) {
    // A long id in a column formatted as dates.
    if (Number.isNaN(value.getTime())) return '#####';
    const toSecond = new Date(Math.round(value.getTime() / 1000) * 1000);
    return toSecond.toISOString().replace(/(T00:00:00)?\.000Z$/, '');
  }
  // Excel shows 15 digits, and stores a formula's 0.3 as 0.30000000000000004.
  if (typeof value === 'number' && !Number.isInteger(value)) return String(Number(value.toPrecision(15)));
  return String(value ?? '').replace(/(_x000D_|\r)\n?/g, '\n');
}

/** A patient's id merged over their rows is stored in the first row only. */
function fillMerged(grid: string[][], merges: MergedRows[]): string[][] {
  for (const { column, firstRow, lastRow } of merges) {
    const value = grid[firstRow]?.[column];
    if (!value) continue;
    for (let r = firstRow + 1; r <= lastRow && grid[r]?.[column] === ''; r++) grid[r][column] = value;
  }
  return grid;
}

async function readSheets(bytes: Uint8Array, name: string) {
  try {
    const { buffer } = new Uint8Array(bytes);
    const merges = await surveyWorkbook(Buffer.from(buffer), name);
    return { merges, sheets: await readWorkbook(buffer) };
  } catch (error) {
    if (isInputError(error)) throw error;
    throw new InputError(
      `${name}: this workbook is damaged, or is not in XLSX format. Save it again as XLSX or CSV.`,
    );
  }
}

export async function readXlsx(bytes: Uint8Array, name: string, options: TableOptions): Promise<Table[]> {
  const { merges, sheets } = await readSheets(bytes, name);
  // A sheet that is a chart comes without data.
  return sheets.map(({ sheet, data = [] }, i) => {
    const grid = data.map((row) => row.map(cellOf));
    const sheetName = sheets.length > 1 ? `${name}, sheet "${sheet}"` : name;
    return tableFromCells(sheetName, fillMerged(grid, merges[i] ?? []), options);
  });
}
