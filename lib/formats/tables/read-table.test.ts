import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { readDates } from './dates';
import { readNumbers } from './number-column';
import { checkTableBytes, readTable } from './read-table';
import { writeCsv } from './write-csv';

const HEADER = ['id', 'size', 'text'];
const ROWS = [
  ['007', 8.5, 'Nodule, “solid”; 8 mm – née'],
  ['8', null, 'Two\nlines, "quoted"'],
] as const;
const RECORDS = ROWS.map(([id, size, text]) => ({ id, size, text }));

const delimited = (mark: string, decimal = '.', end = '\n') =>
  [
    HEADER,
    ...ROWS.map(([id, size, text]) => [
      id,
      String(size ?? '').replace('.', decimal),
      `"${text.replaceAll('"', '""')}"`,
    ]),
  ]
    .map((cells) => cells.join(mark))
    .join('\n')
    .replaceAll('\n', end);

const read = (content: string | Buffer, name = 't.csv') =>
  readTable(Buffer.from(content), name, { isKnownColumn: (column) => HEADER.includes(column) });

describe('a table reads the same however it was saved @faults', () => {
  test.each<[string, () => string | Buffer | Promise<Buffer>]>([
    ['clean', () => delimited(',')],
    ['with a byte-order mark and CRLF', () => `\uFEFF${delimited(',', '.', '\r\n')}`],
    ['with semicolons and decimal commas', () => delimited(';', ',')],
    ["with Excel's sep= line", () => `sep=|\n${delimited('|')}`],
    ['under a title, with empty rows', () => `Cohort export,,\n,,\n${delimited(',')}\n,,\n\n`],
    ['in Windows-1252', () => iconv.encode(delimited(';', ','), 'windows-1252')],
    ['in UTF-16, with tabs', () => iconv.encode(delimited('\t'), 'utf-16le', { addBOM: true })],
    ['in big-endian UTF-16 without a mark', () => iconv.encode(delimited(','), 'utf-16be')],
    [
      'by DeltaRead',
      () =>
        writeCsv(
          HEADER,
          ROWS.map((row) => [...row]),
        ),
    ],
    ['as JSON with NaN', () => JSON.stringify(RECORDS).replace('null', 'NaN')],
    ['as JSON Lines', () => RECORDS.map((record) => JSON.stringify(record)).join('\r\n')],
    [
      "as pandas' columns",
      () =>
        JSON.stringify(Object.fromEntries(HEADER.map((name, c) => [name, { 0: ROWS[0][c], 1: ROWS[1][c] }]))),
    ],
    ["as pandas' split", () => JSON.stringify({ columns: HEADER, index: [0, 1], data: ROWS })],
    [
      'as XLSX under a title',
      () => writeWorkbook([['Cohort export'], [], HEADER, ...ROWS.map((row) => [...row])]).toBuffer(),
    ],
  ])('%s', async (_, content) => {
    const { columns, rows } = await read(await content());
    const sizes = readNumbers(rows.map(({ cells }) => cells.size));
    expect(columns).toEqual(HEADER);
    expect(rows.map(({ cells }, n) => ({ ...cells, size: sizes[n] }))).toEqual(RECORDS);
  });
});

test('an id that is merged over its rows belongs to each', async () => {
  const sheet = [HEADER, [{ value: 'A', rowSpan: 2 }, 1, 'x'], [null, 2, 'y']];
  const { rows } = await read(await writeWorkbook(sheet).toBuffer());
  expect(rows.map(({ number, cells }) => [number, cells.id])).toEqual([
    [2, 'A'],
    [3, 'A'],
  ]);
});

test('an id too long for a number keeps its digits, and a guarded formula comes back as it was', async () => {
  expect((await read('[{"id": 12345678901234567891}]')).rows[0].cells.id).toBe('12345678901234567891');
  expect((await read(writeCsv(['id', 'text'], [['a', '=1+1']]))).rows[0].cells.text).toBe('=1+1');
});

test('rows of units and totals are left out, with a note', async () => {
  const { rows, notes } = await read('id,size\n,mm\na,1\nb,2\nTotal,3');
  expect(rows.map(({ cells }) => cells.id)).toEqual(['a', 'b']);
  expect(notes).toEqual([
    't.csv, row 2 holds units, and was not used.',
    't.csv, row 5 holds totals, and was not used.',
  ]);
});

test.each<[string | Buffer, RegExp]>([
  ['', /^t\.csv: the table is empty/],
  ['id,text\na,"open\nb,c', /row 2: a quotation mark is not closed/],
  ['id,text\na,b\nc,one, two', /row 3: it has more cells than the header/],
  ['id,text,Text\na,b,c', /two columns named "Text"/],
  ['{"id": 1}\n{"id": ', /line 2: not valid JSON/],
  [Buffer.from([0xd0, 0xcf, 0x11, 0xe0, 0]), /old or password-protected Excel/],
  [Buffer.from('PK\x03\x04 cut'), /workbook is damaged/],
  [`id\n${'1\n'.repeat(2 ** 20 + 1)}`, /at most 1,000,000 rows/],
])('refusal %#', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test('a file that is too large is refused unread', () => {
  expect(() => checkTableBytes('t.csv', 501 * 2 ** 20)).toThrow('at most 500 MB');
});

test.each([
  [
    ['1.204,5', '3,25'],
    [1204.5, 3.25],
  ],
  [
    ['1,204.5', '1,204'],
    [1204.5, 1204],
  ],
  [
    ['1,204', '0,5'],
    [1.204, 0.5],
  ],
  [
    ['1,204', '17'],
    [null, 17],
  ],
  [
    ['−3', '(4)', '1 200', 'x'],
    [-3, -4, 1200, null],
  ],
])('the numbers %j', (cells, numbers) => {
  expect(readNumbers(cells)).toEqual(numbers);
});

describe('dates', () => {
  test.each([
    '2024-03-07',
    '20240307',
    '20,240,307',
    '2024/3/7 14:05',
    '2024-03-07T23:30:00-05:00',
    '7 Mar 2024',
    'March 7th, 2024',
    '7. März 2024',
    '07-MAR-24',
    '45358',
  ])('%s', (cell) => {
    expect(readDates([cell, '', 'NaN'])).toEqual(['2024-03-07', null, null]);
  });

  test('the column decides whether the day or the month comes first', () => {
    expect(readDates(['07/03/2024', '25/03/2024'])[0]).toBe('2024-03-07');
    expect(readDates(['07/03/2024', '03/25/2024'])[0]).toBe('2024-07-03');
  });

  test.each([
    [['07/03/2024'], /could be 2024-03-07 or 2024-07-03/],
    [['25/03/2024', '03/25/2024'], /another order than "25\/03\/2024"/],
    [['2023-02-29'], /is not a date/],
  ])('%j is not guessed at', (cells, message) => {
    expect(() => readDates(cells)).toThrow(message);
  });
});
