import { parseNumber } from '@/lib/domain/parse-number';

/** Accountants write a loss as (5) or 5-, and group digits with spaces or apostrophes. */
const plain = (cell: string): string =>
  cell
    .normalize('NFKC')
    .trim()
    .replace(/^\((.*)\)$|^(.*\d)-$/, '-$1$2')
    .replace(/^[−–]/, '-')
    .replace(/(?<=\d)[ '’](?=\d{3}(?!\d))/g, '');

const GROUPED = {
  ',': /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/,
  '.': /^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?$/,
};
const MARKS = [',', '.'] as const;
const isOpen = (cell: string): boolean => /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(cell);

/**
 * Numbers that one program wrote, such as a column; null for a cell that is none. 1,204 is read as the other
 * cells show, and is null where they suggest a thousand but do not prove it.
 */
export function readNumbers(cells: string[]): (number | null)[] {
  const written = cells.map(plain);
  const clear = written.filter((cell) => !isOpen(cell));
  const groups = MARKS.filter((mark) => clear.some((cell) => GROUPED[mark].test(cell)));
  const decimals = MARKS.filter((mark) =>
    clear.some((cell) => cell.includes(mark) && !GROUPED[mark].test(cell) && /\d$/.test(cell)),
  );
  const commaIsDoubtful =
    !decimals.includes(',') && (decimals.includes('.') || clear.some((cell) => /^[+-]?\d+$/.test(cell)));

  return written.map((cell) => {
    const mark = MARKS.find((each) => GROUPED[each].test(cell));
    if (!mark) return parseNumber(cell);
    const isDecimal = decimals.includes(mark);
    if (!isOpen(cell) || (groups.includes(mark) && !isDecimal)) return parseNumber(cell.replaceAll(mark, ''));
    const isDoubtful =
      groups.includes(mark) || (mark === ',' ? commaIsDoubtful : !isDecimal && decimals.length > 0);
    return isDoubtful ? null : parseNumber(cell);
  });
}
