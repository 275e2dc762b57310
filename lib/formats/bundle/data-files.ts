import writeWorkbook from 'write-excel-file/node';
import { oneLine } from '../figures/style';
import { MAX_SHEET_ROWS } from '../tables/table';
import { writeCsv } from '../tables/write-csv';
import type { Dataset, Value } from './datasets';

const namesOf = ({ columns }: Dataset): string[] => columns.map(([name]) => name);

export const datasetCsv = (dataset: Dataset): string => writeCsv(namesOf(dataset), dataset.rows);

/** A list of objects, one to a line. */
export function datasetJson(dataset: Dataset): string {
  const keys = namesOf(dataset).map((name) => JSON.stringify(name));
  const lines = dataset.rows.map(
    (row) => `{${row.map((value, at) => `${keys[at]}:${JSON.stringify(value)}`).join(',')}}`,
  );
  return `[\n${lines.join(',\n')}\n]\n`;
}

export const fitsWorkbook = (datasets: Dataset[]): boolean =>
  datasets.every(({ rows }) => rows.length < MAX_SHEET_ROWS);

/** A sheet for each. Text is stored as text, so it needs no guard against being run as a formula. */
export function workbookOf(datasets: Dataset[]): Promise<Uint8Array> {
  const cellOf = (value: Value): Value => (typeof value === 'string' ? oneLine(value) : value);
  const sheets = datasets.map((dataset) => ({
    sheet: dataset.name,
    stickyRowsCount: 1,
    data: [namesOf(dataset), ...dataset.rows.map((row) => row.map(cellOf))],
  }));
  return writeWorkbook(sheets).toBuffer();
}
