import Papa from 'papaparse';
import { InputError } from '@/lib/domain/input-error';
import { findHeader, tableFromCells } from './from-cells';
import { checkTableSize, MAX_SHEET_ROWS, type Table, type TableOptions } from './table';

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

/** A parser takes `a, "b, c"` for three cells. The padding before a quoted cell is no content. */
function withoutPadding(text: string, delimiter: string): string {
  const mark = `[\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}]`;
  if (delimiter === '\t' || !new RegExp(`(^|${mark}) +"(?!")`, 'm').test(text)) return text;
  return text.replace(new RegExp(`(^|${mark}) *("[^"]*(?:""[^"]*)*") *(?=${mark}|$)`, 'gm'), '$1$2');
}

/** Undoes what writers add to keep a spreadsheet from changing a cell: `="007"`, and `'` before a formula's sign. */
const unguarded = (cell: string): string =>
  cell[0] === '=' || cell[0] === "'" ? cell.replace(/^="([^"]*)"$|^'(?=\s*[=+\-@])/, '$1') : cell;

/** Scripts write TSV without quoting, so that a cell may begin with a quotation mark of its own. */
function unquotedTsv(text: string): string[][] | null {
  const grid = text.split('\n', MAX_SHEET_ROWS + 1).map((line) => line.split('\t'));
  const widths = new Set(grid.filter((row) => row.some(Boolean)).map((row) => row.length));
  return widths.size === 1 && !widths.has(1) ? grid : null;
}

export function readDelimited(text: string, name: string, options: TableOptions): Table {
  const declared = /^"?sep=(.)"?\n/i.exec(text);
  const body = declared ? text.slice(declared[0].length - 1) : text;
  const delimiter = declared?.[1] ?? chooseDelimiter(body, options);
  const grid: string[][] = [];
  let width = 0;
  let fault: Papa.ParseError | undefined;
  Papa.parse<string[]>(withoutPadding(body, delimiter), {
    delimiter,
    newline: '\n',
    // The fast mode splits the whole text before the size can be checked.
    fastMode: false,
    step: ({ data, errors }, parser) => {
      fault = errors.find((error) => error.type === 'Quotes');
      if (fault) return parser.abort();
      grid.push(data.map(unguarded));
      width = Math.max(width, data.length);
      checkTableSize(name, grid.length - 1, width);
    },
  });
  if (!fault) return tableFromCells(name, grid, options);
  const unquoted = delimiter === '\t' && fault.code === 'InvalidQuotes' && unquotedTsv(body);
  if (unquoted) return tableFromCells(name, unquoted, options);
  throw new InputError(
    `${name}, row ${grid.length + 1}: a quotation mark is not closed, or one inside a quoted cell is not doubled.`,
  );
}
