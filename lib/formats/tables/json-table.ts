import JSON5 from 'json5';
import { InputError } from '@/lib/domain/input-error';
import type { Table } from './table';

type Fields = Record<string, unknown>;
const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isRecordList = (value: unknown): value is Fields[] =>
  Array.isArray(value) && value.length > 0 && value.every(isFields);

/** The strict parser is far faster; the lenient one takes Python's NaN, comments and trailing commas. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return JSON5.parse(text);
  }
}

const reasonOf = (error: unknown): string =>
  error instanceof Error ? error.message.replace('JSON5: ', '') : '';

function parseLines(text: string, name: string): { number: number; value: unknown }[] {
  return text.split('\n').flatMap((line, i) => {
    if (!line.trim()) return [];
    try {
      return [{ number: i + 1, value: parseJson(line) }];
    } catch (error) {
      throw new InputError(`${name}, line ${i + 1}: not valid JSON (${reasonOf(error)}).`);
    }
  });
}

/** The column that holds the keys of an object keyed by scan or patient. */
export const KEY_COLUMN = 'id';

function recordsOf(document: unknown): unknown[] {
  if (Array.isArray(document)) return document;
  if (!isFields(document)) return [document];
  const entries = Object.entries(document);
  const wrapped = entries.find(
    ([key, value]) => /^(data|rows|records|items|results)$/i.test(key) && isRecordList(value),
  );
  if (wrapped) return wrapped[1] as Fields[];
  if (entries.length === 0 || !entries.every(([, value]) => isFields(value))) return [document];
  return entries.flatMap(([key, value]) => {
    const { qa_pairs: pairs, ...fields } = value as Fields;
    return (Array.isArray(pairs) ? pairs : [{}]).map((pair: Fields) => ({
      [KEY_COLUMN]: key,
      ...fields,
      ...pair,
    }));
  });
}

function cellOf(value: unknown): string {
  if (value === null || value === undefined || Number.isNaN(value)) return '';
  return typeof value === 'object' ? JSON.stringify(value) : String(value).replace(/\r\n?/g, '\n').trim();
}

function parseRecords(text: string, name: string): { number: number; value: unknown }[] {
  try {
    return recordsOf(parseJson(text)).map((value, i) => ({ number: i + 1, value }));
  } catch (error) {
    if (/^\s*\{.*\}[ \t]*\n/.test(text)) return parseLines(text, name);
    throw new InputError(`${name}: not valid JSON (${reasonOf(error)}).`);
  }
}

/** A list of objects, JSON Lines, one object, or an object keyed by id. */
export function readJsonTable(text: string, name: string): Table {
  const columns = new Set<string>();
  const records = parseRecords(text, name).map(({ number, value }) => {
    if (!isFields(value))
      throw new InputError(`${name}, row ${number}: expected an object with named fields.`);
    for (const column of Object.keys(value)) columns.add(column);
    return { number, fields: new Map(Object.entries(value)) };
  });
  const rows = records.map(({ number, fields }) => ({
    number,
    cells: Object.fromEntries([...columns].map((column) => [column, cellOf(fields.get(column))])),
  }));
  return { name, columns: [...columns], rows };
}
