import path from 'node:path';
import { InputError } from '@/lib/domain/input-error';
import { readNumbers } from '@/lib/formats/tables/number-column';
import { nameKey, type Table, type TableRow } from '@/lib/formats/tables/table';
import type { ScanOverride } from './scan-override';
import { toVec3 } from './volume-file/volume-header';

const volumeName = (name: string) =>
  path.win32.basename(name).replace(/\.(nii(\.gz)?|mha|mhd|nrrd|nhdr)$/i, '');

const columnsByKey = new WeakMap<Table, Map<string, string>>();

function findColumn(table: Table, name: string): string | undefined {
  const columns =
    columnsByKey.get(table) ?? new Map(table.columns.map((column) => [nameKey(column), column]));
  columnsByKey.set(table, columns);
  return columns.get(name.toLowerCase());
}

const EMPTY = /^(|nan|none|null|n\/?a)$/i;

/** A number, or a list such as `[0.7, 0.7]` or DICOM's `0.7\0.7`. Undefined for an empty cell. */
function numbersIn(table: Table, row: TableRow, name: string, count: number): number[] | undefined {
  const column = findColumn(table, name);
  // Round brackets hold a list, but around one number they are a spreadsheet's minus.
  const brackets = count === 1 ? /[[\]"]|^'|'$/g : /[[\]()'"]/g;
  const cell = (column && row.cells[column]?.replace(brackets, '').trim()) ?? '';
  if (EMPTY.test(cell)) return undefined;
  // No scanner has an intercept of −1.024, so the mark groups thousands.
  const whole = name === 'RescaleIntercept' ? cell.replace(/(?<=^\D?[1-9])[.,](?=\d{3}\D?$)/, '') : cell;
  // Commas separate last of all, since they may be decimal.
  const splits = count === 1 ? [[whole]] : [/\s*[;\\]\s*|,?\s+/, /\s*,\s*/].map((gap) => cell.split(gap));
  const values = splits
    .find(({ length }) => length === count)
    ?.flatMap((part) => readNumbers([part])[0] ?? []);
  if (values?.length === count) return values;
  const expected = count === 1 ? 'a number' : `${count} numbers`;
  throw new InputError(`${table.name}, row ${row.number}, column ${column}: "${cell}" is not ${expected}.`);
}

function rowOverride(table: Table, row: TableRow): ScanOverride {
  const read = (name: string, count = 1) => numbersIn(table, row, name, count);
  const [inPlane, between, position] = [
    read('XYSpacing', 2),
    read('ZSpacing'),
    read('ImagePositionPatient', 3),
  ];
  const words = (name: string) =>
    row.cells[findColumn(table, name) ?? '']?.replace(/[[\]'"]/g, '') || undefined;
  return {
    description: words('SeriesDescription'),
    kernel: words('ConvolutionKernel'),
    spacingMm: inPlane && between && [inPlane[0], inPlane[1], Math.abs(between[0])],
    slope: read('RescaleSlope')?.[0],
    intercept: read('RescaleIntercept')?.[0],
    orientation: read('ImageOrientationPatient', 6),
    positionMm: position && toVec3(position),
  };
}

export const isMetadataTable = (table: Table): boolean =>
  findColumn(table, 'VolumeName') !== undefined &&
  ['XYSpacing', 'ZSpacing', 'RescaleSlope', 'RescaleIntercept'].some((name) => findColumn(table, name));

/** Indexes CT-RATE's metadata table. The result gives a volume's values by its file name, or null if it has no row. */
export function indexMetadata(table: Table): (scanPath: string) => ScanOverride | null {
  const column = findColumn(table, 'VolumeName');
  if (!column)
    throw new InputError(`${table.name} has no VolumeName column, as CT-RATE's metadata table has.`);
  const rows = new Map<string, TableRow[]>();
  for (const row of table.rows) {
    const name = volumeName(row.cells[column] ?? '');
    rows.set(name, [...(rows.get(name) ?? []), row]);
  }
  return (scanPath) => {
    const [first, ...others] = rows.get(volumeName(scanPath)) ?? [];
    if (!first) return null;
    const override = rowOverride(table, first);
    const rival = others.find((row) => JSON.stringify(rowOverride(table, row)) !== JSON.stringify(override));
    if (!rival) return override;
    throw new InputError(
      `${table.name}, rows ${first.number} and ${rival.number}: they disagree on ${first.cells[column]}.`,
    );
  };
}
