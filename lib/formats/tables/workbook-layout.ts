import path from 'node:path';
import yauzl from 'yauzl';
import { checkTableSize, MAX_TABLE_BYTES, MAX_TABLE_CELLS, tooLarge } from './table';

/** Zero-based: a cell merged with those below it. */
export interface MergedRows {
  column: number;
  firstRow: number;
  lastRow: number;
}

const MAX_PARTS = 10_000;
/** Far above Excel's longest cell. */
const MAX_TAG_LENGTH = 2 ** 20;
const TAG = /<(?:[^\s<:]{1,40}:)?(row|c|mergeCell|sheet|Relationship)\s([^<]*)/g;

const attributePattern = (name: string): RegExp => new RegExp(`(?:^|[\\s:])${name}\\s*=\\s*["']([^"']*)`);
const [ADDRESS, RANGE, ID, TARGET] = ['r', 'ref', '[iI]d', 'Target'].map(attributePattern);
const attribute = (tag: string, pattern: RegExp): string => pattern.exec(tag)?.[1] ?? '';

/** One-based, from B7; a row's own address has no letters. */
function placeOf(address: string): { row: number; column: number } {
  const parts = /^([A-Z]*)(\d*)$/.exec(address);
  if (!parts) throw new Error('Not a cell address.');
  let column = 0;
  for (const letter of parts[1]) column = column * 26 + letter.charCodeAt(0) - 64;
  return { row: Number(parts[2]), column };
}

async function eachTag(
  xml: AsyncIterable<Buffer>,
  visit: (name: string, rest: string) => void,
): Promise<void> {
  let held = '';
  for await (const chunk of xml) {
    const text = held + chunk.toString('latin1');
    const cut = Math.max(0, text.lastIndexOf('<'));
    for (const [, name, rest] of text.slice(0, cut).matchAll(TAG)) visit(name, rest);
    held = text.slice(cut);
    if (held.length > MAX_TAG_LENGTH) throw new Error('Not a spreadsheet.');
  }
}

/**
 * Streams through a workbook before the parser holds it. The parser unpacks everything and fills each sheet out
 * to its last row and column, so both are bounded here. Returns each sheet's merged cells, which it does not report.
 */
export async function surveyWorkbook(bytes: Buffer, name: string): Promise<MergedRows[][]> {
  // yauzl stops an entry that unpacks to more than it declares.
  const zip = await yauzl.fromBufferPromise(bytes, { validateEntrySizes: true });
  if (zip.entryCount > MAX_PARTS) throw tooLarge(name, MAX_PARTS, 'parts in its workbook');
  const parts: yauzl.Entry[] = [];
  for await (const entry of zip.eachEntry()) if (/\.xml(\.rels)?$/.test(entry.fileName)) parts.push(entry);
  if (parts.reduce((sum, part) => sum + part.uncompressedSize, 0) > MAX_TABLE_BYTES) {
    throw tooLarge(name, MAX_TABLE_BYTES / 2 ** 20, 'MB when unpacked');
  }

  const sheetIds: string[] = [];
  const targets = new Map<string, string>();
  const merges = new Map<string, MergedRows[]>();
  let cells = 0;
  for (const part of parts) {
    const merged: MergedRows[] = [];
    let [lastRow, lastFilledRow, lastColumn] = [0, 0, 0];
    await eachTag(await zip.openReadStreamPromise(part), (tag, rest) => {
      if (tag === 'row' || tag === 'c') {
        const { row, column } = placeOf(attribute(rest, ADDRESS));
        lastRow = Math.max(lastRow, row);
        // A cell that has only a style takes no room.
        if (tag === 'row' || /\/>\s*$/.test(rest)) return;
        lastFilledRow = lastRow;
        lastColumn = Math.max(lastColumn, column);
      } else if (tag === 'mergeCell') {
        const [first, last = first] = attribute(rest, RANGE).split(':').map(placeOf);
        if (last.row > first.row)
          merged.push({ column: first.column - 1, firstRow: first.row - 1, lastRow: last.row - 1 });
      } else if (tag === 'sheet' && part.fileName === 'xl/workbook.xml') {
        sheetIds.push(attribute(rest, ID));
      } else if (tag === 'Relationship' && part.fileName === 'xl/_rels/workbook.xml.rels') {
        targets.set(attribute(rest, ID), path.posix.resolve('/xl', attribute(rest, TARGET)).slice(1));
      }
    });
    checkTableSize(name, lastRow, 1);
    checkTableSize(name, lastFilledRow, lastColumn);
    cells += Math.max(lastRow, lastFilledRow * lastColumn);
    if (cells > MAX_TABLE_CELLS) throw tooLarge(name, MAX_TABLE_CELLS, 'cells');
    merges.set(part.fileName, merged);
  }
  return sheetIds.map((id) => merges.get(targets.get(id) ?? '') ?? []);
}
