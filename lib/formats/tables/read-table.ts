import { InputError } from '@/lib/domain/input-error';
import { decodeText, looksBinary } from './decode-text';
import { readDelimited } from './delimited';
import { readJsonTable } from './json-table';
import { MAX_TABLE_BYTES, MAX_TABLE_ROWS, tooLarge, type Table, type TableOptions } from './table';
import { readXlsx } from './workbook';

const startsWith = (bytes: Uint8Array, magic: number[]): boolean =>
  magic.every((byte, i) => bytes[i] === byte);

/** A table copied from a chat or a web page comes between ``` lines. They are emptied, to keep row numbers. */
function withoutFence(text: string): string {
  const opening = /^\s*```\w*(?=\n)/.exec(text);
  if (!opening) return text;
  const body = opening[0].replace(/\S/g, '') + text.slice(opening[0].length).trimEnd();
  return body.endsWith('\n```') ? body.slice(0, -3) : body;
}

async function parse(bytes: Uint8Array, name: string, options: TableOptions): Promise<Table[]> {
  if (startsWith(bytes, [0x50, 0x4b, 3, 4])) return readXlsx(bytes, name, options);
  if (startsWith(bytes, [0xd0, 0xcf, 0x11, 0xe0])) {
    throw new InputError(`${name}: this is an old or password-protected Excel file. Save it as XLSX or CSV.`);
  }
  const decoded = decodeText(bytes);
  if (looksBinary(decoded)) {
    throw new InputError(`${name}: this is not a CSV, TSV, XLSX, JSON or JSON Lines table.`);
  }
  const text = withoutFence(decoded.replaceAll('\0', ''));
  const isJson = /\.(jsonl?|ndjson)$/i.test(name) || /^\s*(\{|\[\s*[{[])/.test(text);
  return [isJson && text.trim() ? readJsonTable(text, name, options) : readDelimited(text, name, options)];
}

export function checkTableBytes(name: string, bytes: number): void {
  if (bytes > MAX_TABLE_BYTES) throw tooLarge(name, MAX_TABLE_BYTES / 2 ** 20, 'MB');
}

/** Every sheet that has content. The format is told from the bytes. */
export async function readTables(
  bytes: Uint8Array,
  name: string,
  options: TableOptions = {},
): Promise<Table[]> {
  checkTableBytes(name, bytes.length);
  const tables = (await parse(bytes, name, options)).filter((table) => table.columns.length > 0);
  if (tables.length === 0) throw new InputError(`${name}: the table is empty.`);
  if (tables.some((table) => table.rows.length > MAX_TABLE_ROWS)) {
    throw tooLarge(name, MAX_TABLE_ROWS, 'rows');
  }
  return tables;
}

/** The file's one table; of several sheets, the first with the most known columns. */
export async function readTable(bytes: Uint8Array, name: string, options: TableOptions = {}): Promise<Table> {
  const known = (table: Table): number =>
    table.columns.filter((column) => options.isKnownColumn?.(column)).length;
  return (await readTables(bytes, name, options)).sort((a, b) => known(b) - known(a))[0];
}
