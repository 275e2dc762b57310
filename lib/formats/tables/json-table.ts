import JSON5 from 'json5';
import { InputError } from '@/lib/domain/input-error';
import { tableFromCells } from './from-cells';
import { byQuestion, isFields, recordsOf } from './json-shapes';
import { checkTableSize, MAX_SHEET_ROWS, type Table, type TableOptions } from './table';

export { KEY_COLUMN } from './json-shapes';

interface Numbered {
  number: number;
  value: unknown;
}

const NEEDS_REPAIR = /[:,[]\s{0,40}(NaN|-?\d{16})/;
const STRING_NAN_OR_LONG_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|\bNaN\b|(?<![\w.+-])-?\d{16,}(?![\w.])/g;

/** Python's NaN becomes null, and an id too long for a double becomes text, which keeps its digits. */
function repaired(text: string): string {
  if (!NEEDS_REPAIR.test(text)) return text;
  return text.replace(STRING_NAN_OR_LONG_INTEGER, (token) =>
    token[0] === '"' ? token : token === 'NaN' ? 'null' : `"${token}"`,
  );
}

/** The strict parser is far faster; the lenient one takes comments, single quotes and trailing commas. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(repaired(text));
  } catch {
    return JSON5.parse(text);
  }
}

const reasonOf = (error: unknown): string =>
  error instanceof Error ? error.message.replace('JSON5: ', '') : '';

function parseLines(text: string, name: string): Numbered[] {
  const lines = text.split('\n', MAX_SHEET_ROWS + 1);
  checkTableSize(name, lines.length, 1);
  return lines.flatMap((line, i) => {
    if (/^\s*(#|\/\/|$)/.test(line)) return [];
    try {
      return byQuestion(parseJson(line.trimEnd().replace(/,$/, ''))).map((value) => ({
        number: i + 1,
        value,
      }));
    } catch (error) {
      throw new InputError(`${name}, line ${i + 1}: not valid JSON (${reasonOf(error)}).`);
    }
  });
}

function parseRecords(text: string, name: string): Numbered[] {
  // jq writes indented objects one after another.
  const isSeries = /^\}\n+\{/m.test(text) && text.trimStart()[0] === '{';
  let document: unknown;
  try {
    document = parseJson(isSeries ? `[${text.replace(/^\}(?=\n+\{)/gm, '},')}]` : text);
  } catch (error) {
    const firstLine = /^[ \t]*[^\s#/].*/m.exec(text)?.[0].trim() ?? '';
    if (/^\{.*\},?$/s.test(firstLine)) return parseLines(text, name);
    throw new InputError(`${name}: not valid JSON (${reasonOf(error)}).`);
  }
  return recordsOf(document).map((value, i) => ({ number: i + 1, value }));
}

function cellOf(value: unknown): string {
  if (value === null || value === undefined || Number.isNaN(value)) return '';
  return typeof value === 'object' ? JSON.stringify(value) : String(value).replace(/\r\n?/g, '\n').trim();
}

/** JSON Lines, or one document in a shape that `recordsOf` knows. */
export function readJsonTable(text: string, name: string, options: TableOptions = {}): Table {
  const records = parseRecords(text, name);
  if (records.length > 0 && records.every(({ value }) => Array.isArray(value))) {
    const grid = records.map(({ value }) => (value as unknown[]).map(cellOf));
    return tableFromCells(name, grid, options);
  }
  const columns = new Set<string>();
  const objects = records.map(({ number, value }) => {
    if (!isFields(value))
      throw new InputError(`${name}, row ${number}: expected an object with named fields.`);
    for (const column of Object.keys(value)) columns.add(column);
    return value;
  });
  checkTableSize(name, objects.length, columns.size);
  const blank = Object.fromEntries([...columns].map((column) => [column, '']));
  const rows = objects.map((fields, i) => {
    const cells = { ...blank };
    for (const column of Object.keys(fields)) cells[column] = cellOf(fields[column]);
    return { number: records[i].number, cells };
  });
  return { name, columns: [...columns], rows };
}
