import readWorkbook from 'read-excel-file/node';
import { InputError } from '@/lib/domain/input-error';
import { tableFromCells } from './from-cells';
import type { Table, TableOptions } from './table';

function cellOf(value: unknown): string {
  if (value instanceof Date) return value.toISOString().replace('T00:00:00.000Z', '');
  return String(value ?? '').replace(/(_x000D_|\r)\n?/g, '\n');
}

export async function readXlsx(bytes: Uint8Array, name: string, options: TableOptions): Promise<Table[]> {
  const sheets = await readWorkbook(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)).catch(() => {
    throw new InputError(
      `${name}: this workbook is damaged, or is not in XLSX format. Save it again as XLSX or CSV.`,
    );
  });
  return sheets.map(({ sheet, data }) =>
    tableFromCells(
      sheets.length > 1 ? `${name}, sheet "${sheet}"` : name,
      data.map((row) => row.map(cellOf)),
      options,
    ),
  );
}
