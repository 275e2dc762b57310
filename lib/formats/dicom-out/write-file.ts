import { EXPLICIT_LITTLE } from '../scans/dicom/transfer-syntax';
import { elementsOf, type Dataset, type Element } from './dataset';

const IMPLEMENTATION_UID = '2.25.309367662651592012393227281237122908479';
const UNDEFINED_LENGTH = 0xffff_ffff;
const ITEM = 'FFFEE000';
/** These have a length of four bytes. */
const LONG = ['OB', 'OW', 'SQ', 'UT'];
const NUMBERS = {
  OB: Uint8Array,
  US: Uint16Array,
  SS: Int16Array,
  UL: Uint32Array,
  FL: Float32Array,
  FD: Float64Array,
};

const evened = (bytes: Uint8Array, padding = 0): Uint8Array =>
  bytes.length % 2 === 0 ? bytes : Buffer.concat([bytes, Uint8Array.of(padding)]);

/** An item, of a sequence or of encapsulated pixel data, has no value representation. */
function head(tag: string, vr: string | null, length: number): Buffer {
  const isLong = vr !== null && LONG.includes(vr);
  const bytes = Buffer.alloc(isLong ? 12 : 8);
  bytes.writeUInt16LE(parseInt(tag.slice(0, 4), 16), 0);
  bytes.writeUInt16LE(parseInt(tag.slice(4), 16), 2);
  if (vr) bytes.write(vr, 4);
  if (vr && !isLong) bytes.writeUInt16LE(length, 6);
  else bytes.writeUInt32LE(length, bytes.length - 4);
  return bytes;
}

function valueBytes({ vr, values }: Element): Uint8Array {
  if (vr === 'SQ')
    return Buffer.concat(
      (values as Dataset[]).map(encode).flatMap((item) => [head(ITEM, null, item.length), item]),
    );
  if (vr in NUMBERS)
    return new Uint8Array(new NUMBERS[vr as keyof typeof NUMBERS](values.map(Number)).buffer);
  return evened(Buffer.from(values.join('\\')), vr === 'UI' ? 0 : 0x20);
}

const encode = (dataset: Dataset): Buffer =>
  Buffer.concat(
    elementsOf(dataset).flatMap((element) => {
      const value = valueBytes(element);
      return [head(element.tag, element.vr, value.length), value];
    }),
  );

function pixelData(frame: Uint8Array, transferSyntax: string): Uint8Array[] {
  if (transferSyntax === EXPLICIT_LITTLE) return [head('7FE00010', 'OW', frame.length), frame];
  const fragment = evened(frame);
  const emptyOffsetTable = head(ITEM, null, 0);
  return [
    head('7FE00010', 'OB', UNDEFINED_LENGTH),
    emptyOffsetTable,
    head(ITEM, null, fragment.length),
    fragment,
    head('FFFEE0DD', null, 0),
  ];
}

/** A DICOM file (PS3.10) of one frame, uncompressed or encapsulated, or of none. */
export function writeDicomFile(
  dataset: Dataset,
  frame?: Uint8Array,
  transferSyntax: string = EXPLICIT_LITTLE,
): Buffer {
  const meta = encode({
    FileMetaInformationVersion: [0, 1],
    MediaStorageSOPClassUID: dataset.SOPClassUID,
    MediaStorageSOPInstanceUID: dataset.SOPInstanceUID,
    TransferSyntaxUID: transferSyntax,
    ImplementationClassUID: IMPLEMENTATION_UID,
  });
  return Buffer.concat([
    Buffer.alloc(128),
    Buffer.from('DICM'),
    encode({ FileMetaInformationGroupLength: meta.length }),
    meta,
    encode(dataset),
    ...(frame ? pixelData(frame, transferSyntax) : []),
  ]);
}
