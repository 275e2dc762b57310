import Papa from 'papaparse';
import { InputError } from '@/lib/domain/input-error';
import { findHeader, tableFromCells } from './from-cells';
import type { Table, TableOptions } from './table';

const DELIMITERS = ['\t', ';', ',', '|'];

/** Prose is full of commas, so the header decides, and then how many rows are as wide as it. */
function chooseDelimiter(text: string, options: TableOptions): string {
  const scored = DELIMITERS.map((delimiter) => {
    const grid = Papa.parse<string[]>(text.slice(0, 2 ** 20), {
      delimiter,
      newline: '\n',
      preview: 100,
    }).data;
    const { index, known } = findHeader(grid, options);
    const width = grid[index]?.length ?? 0;
    return {
      delimiter,
      known,
      regular: width > 1 ? grid.filter((row) => row.length === width).length : 0,
      width,
    };
  });
  return scored.sort((a, b) => b.known - a.known || b.regular - a.regular || b.width - a.width)[0].delimiter;
}

/** A parser takes `a, "b, c"` for three cells. Where the header is typed that way, the padding is no content. */
function withoutPadding(text: string, delimiter: string): string {
  if (delimiter === '\t' || !text.includes(`${delimiter} `)) return text;
  const mark = `[${delimiter}]`;
  return text.replace(new RegExp(`(^|${mark}) *("(?:[^"]|"")*") *(?=${mark}|$)`, 'gm'), '$1$2');
}

export function readDelimited(text: string, name: string, options: TableOptions): Table {
  const declared = /^"?sep=(.)"?\n/i.exec(text);
  const body = declared ? text.slice(declared[0].length - 1) : text;
  const delimiter = declared?.[1] ?? chooseDelimiter(body, options);
  const { data, errors } = Papa.parse<string[]>(withoutPadding(body, delimiter), {
    delimiter,
    newline: '\n',
  });
  const quotes = errors.find((error) => error.type === 'Quotes');
  if (quotes) {
    throw new InputError(
      `${name}, row ${(quotes.row ?? 0) + 1}: a quotation mark is not closed, or one inside a quoted cell is not doubled.`,
    );
  }
  return tableFromCells(name, data, options);
}
