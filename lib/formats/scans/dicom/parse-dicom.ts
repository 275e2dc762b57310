import { constants, inflateRawSync } from 'node:zlib';
import dicomParser, { type DataSet } from 'dicom-parser';
import { readStart, readWhole, type SourceFile } from '../files/source-file';
import { formatCount, SCAN_LIMITS } from '../limits';
import { Refusal } from '../refusal';
import { code, TAG } from './tags';
import { EXPLICIT_LITTLE, IMPLICIT_LITTLE } from './transfer-syntax';

const PREAMBLE_BYTES = 128;

/** Old archives leave out the preamble, or the whole file header; the first tag is then an early one of its group. */
function firstGroup(start: Buffer): number | null {
  return start.length >= 8 && start.readUInt16LE(2) <= 0x18 ? start.readUInt16LE(0) : null;
}

export const hasDicomMagic = (start: Buffer): boolean =>
  start.toString('latin1', PREAMBLE_BYTES, PREAMBLE_BYTES + 4) === 'DICM';

export const mayBeBareDicom = (start: Buffer): boolean =>
  [2, 8].includes(firstGroup(start) ?? 0) && start.includes('1.2.840.10008.');

/** How many bytes are put before a file that has a file header but no preamble, for the parser's sake. */
export const addedBytes = (start: Buffer): number =>
  !hasDicomMagic(start) && firstGroup(start) === 2 ? PREAMBLE_BYTES + 4 : 0;

function bareSyntax(bytes: Uint8Array): string {
  return /^[A-Z]{2}$/.test(String.fromCharCode(bytes[4], bytes[5])) ? EXPLICIT_LITTLE : IMPLICIT_LITTLE;
}

export const syntaxOf = (dataSet: DataSet): string =>
  code(dataSet, TAG.transferSyntax) ?? bareSyntax(dataSet.byteArray);

interface Parsed {
  /** As much as could be read. */
  dataSet: DataSet | undefined;
  complete: boolean;
}

function parse(content: Buffer, headerOnly: boolean): Parsed {
  const bytes =
    addedBytes(content) > 0
      ? Buffer.concat([Buffer.alloc(PREAMBLE_BYTES), Buffer.from('DICM'), content])
      : content;
  const inflater = (_: Uint8Array, position: number) => {
    const options = headerOnly
      ? { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: 4 * SCAN_LIMITS.headerBytes }
      : { maxOutputLength: SCAN_LIMITS.dicomFileBytes };
    return Buffer.concat([bytes.subarray(0, position), inflateRawSync(bytes.subarray(position), options)]);
  };
  try {
    const dataSet = dicomParser.parseDicom(bytes, {
      inflater,
      untilTag: headerOnly ? TAG.pixelData : undefined,
      TransferSyntaxUID: hasDicomMagic(bytes) ? undefined : bareSyntax(bytes),
    });
    return { dataSet, complete: true };
  } catch (thrown) {
    // The parser throws a string, or an object with the elements that it had read.
    return { dataSet: (thrown as { dataSet?: DataSet }).dataSet, complete: false };
  }
}

/** The class named in the file's own header, which survives most damage. */
export function mediaSopClass(start: Buffer): string | null {
  try {
    return code(dicomParser.readPart10Header(start), TAG.mediaSopClass);
  } catch {
    return null;
  }
}

/** Everything before the pixels, reading no more of the file than that takes. */
export async function parseHeader(file: SourceFile, start: Buffer): Promise<Parsed> {
  for (
    let bytes = start;
    ;
    bytes = await readStart(file, Math.min(8 * bytes.length, SCAN_LIMITS.headerBytes))
  ) {
    const parsed = parse(bytes, true);
    if (parsed.dataSet?.elements[TAG.pixelData]) return { ...parsed, complete: true };
    if (bytes.length >= file.sizeBytes) return parsed;
    if (bytes.length >= SCAN_LIMITS.headerBytes) return { ...parsed, complete: false };
  }
}

export function checkFileSize({ sizeBytes }: SourceFile): void {
  if (sizeBytes <= SCAN_LIMITS.dicomFileBytes) return;
  throw new Refusal(
    `it is over the limit of ${formatCount(SCAN_LIMITS.dicomFileBytes)} bytes for a DICOM file`,
  );
}

export async function parseWhole(file: SourceFile): Promise<{ bytes: Buffer; dataSet: DataSet }> {
  const bytes = await readWhole(file);
  // A fault after the pixels does no harm, and their own extent is checked when they are read.
  const { dataSet, complete } = parse(bytes, false);
  if (!dataSet?.elements[TAG.pixelData]) throw new Refusal('the file is truncated or damaged');
  if (complete) return { bytes, dataSet };
  // The file header's elements are merged in only on success.
  const header = parse(bytes, true).dataSet;
  dataSet.elements = { ...header?.elements, ...dataSet.elements };
  return { bytes, dataSet };
}
