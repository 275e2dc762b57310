import { deflateRawSync } from 'node:zlib';
import { DEFLATED, EXPLICIT_BIG, IMPLICIT_LITTLE } from '@/lib/formats/scans/dicom/transfer-syntax';

const DICTIONARY = {
  MediaStorageSOPClassUID: [0x00020002, 'UI'],
  MediaStorageSOPInstanceUID: [0x00020003, 'UI'],
  TransferSyntaxUID: [0x00020010, 'UI'],
  DirectoryRecordSequence: [0x00041220, 'SQ'],
  ReferencedFileID: [0x00041500, 'CS'],
  SpecificCharacterSet: [0x00080005, 'CS'],
  ImageType: [0x00080008, 'CS'],
  SOPClassUID: [0x00080016, 'UI'],
  SOPInstanceUID: [0x00080018, 'UI'],
  StudyDate: [0x00080020, 'DA'],
  StudyTime: [0x00080030, 'TM'],
  AcquisitionTime: [0x00080032, 'TM'],
  AccessionNumber: [0x00080050, 'SH'],
  Modality: [0x00080060, 'CS'],
  InstitutionName: [0x00080080, 'LO'],
  CodeMeaning: [0x00080104, 'LO'],
  StudyDescription: [0x00081030, 'LO'],
  SeriesDescription: [0x0008103e, 'LO'],
  ReferencedSeriesSequence: [0x00081115, 'SQ'],
  PatientName: [0x00100010, 'PN'],
  PatientID: [0x00100020, 'LO'],
  IssuerOfPatientID: [0x00100021, 'LO'],
  PatientBirthDate: [0x00100030, 'DA'],
  ContrastBolusAgent: [0x00180010, 'LO'],
  BodyPartExamined: [0x00180015, 'CS'],
  SliceThickness: [0x00180050, 'DS'],
  ConvolutionKernel: [0x00181210, 'SH'],
  PatientPosition: [0x00185100, 'CS'],
  StudyInstanceUID: [0x0020000d, 'UI'],
  SeriesInstanceUID: [0x0020000e, 'UI'],
  SeriesNumber: [0x00200011, 'IS'],
  AcquisitionNumber: [0x00200012, 'IS'],
  InstanceNumber: [0x00200013, 'IS'],
  ImagePositionPatient: [0x00200032, 'DS'],
  ImageOrientationPatient: [0x00200037, 'DS'],
  FrameOfReferenceUID: [0x00200052, 'UI'],
  ImageComments: [0x00204000, 'LT'],
  PlanePositionSequence: [0x00209113, 'SQ'],
  PlaneOrientationSequence: [0x00209116, 'SQ'],
  SamplesPerPixel: [0x00280002, 'US'],
  PhotometricInterpretation: [0x00280004, 'CS'],
  NumberOfFrames: [0x00280008, 'IS'],
  Rows: [0x00280010, 'US'],
  Columns: [0x00280011, 'US'],
  PixelSpacing: [0x00280030, 'DS'],
  BitsAllocated: [0x00280100, 'US'],
  BitsStored: [0x00280101, 'US'],
  HighBit: [0x00280102, 'US'],
  PixelRepresentation: [0x00280103, 'US'],
  PixelPaddingValue: [0x00280120, 'US'],
  BurnedInAnnotation: [0x00280301, 'CS'],
  RescaleIntercept: [0x00281052, 'DS'],
  RescaleSlope: [0x00281053, 'DS'],
  RescaleType: [0x00281054, 'LO'],
  LossyImageCompression: [0x00282110, 'CS'],
  PixelMeasuresSequence: [0x00289110, 'SQ'],
  PixelValueTransformationSequence: [0x00289145, 'SQ'],
  SegmentationType: [0x00620001, 'CS'],
  SegmentSequence: [0x00620002, 'SQ'],
  SegmentNumber: [0x00620004, 'US'],
  SegmentLabel: [0x00620005, 'LO'],
  SegmentIdentificationSequence: [0x0062000a, 'SQ'],
  ReferencedSegmentNumber: [0x0062000b, 'US'],
  SegmentedPropertyTypeCodeSequence: [0x0062000f, 'SQ'],
  SegmentedPropertyTypeModifierCodeSequence: [0x00620011, 'SQ'],
  SharedFunctionalGroupsSequence: [0x52009229, 'SQ'],
  PerFrameFunctionalGroupsSequence: [0x52009230, 'SQ'],
  PixelData: [0x7fe00010, 'OW'],
} as const;

type Keyword = keyof typeof DICTIONARY;
type Value = string | number | number[] | Uint8Array | DicomTags[] | { fragments: Uint8Array[] };

/** By DICOM keyword; null leaves the element out. */
export type DicomTags = { [keyword in Keyword]?: Value | null };

const [ITEM, SEQUENCE_END, UNDEFINED_LENGTH] = [0xfffee000, 0xfffee0dd, 0xffffffff];

function encodeElements(tags: DicomTags, syntax: string): Buffer {
  const big = syntax === EXPLICIT_BIG;
  const uint = (value: number, bytes: number) => {
    const buffer = Buffer.alloc(bytes);
    buffer[big ? 'writeUIntBE' : 'writeUIntLE'](value, 0, bytes);
    return buffer;
  };
  const tagBytes = (tag: number) => Buffer.concat([uint(tag >>> 16, 2), uint(tag & 0xffff, 2)]);
  const even = (bytes: Uint8Array, fill = 0) => Buffer.concat([bytes, Buffer.alloc(bytes.length % 2, fill)]);
  const item = (bytes: Uint8Array, tag = ITEM) =>
    Buffer.concat([tagBytes(tag), uint(bytes.length, 4), bytes]);

  function element(tag: number, vr: string, content: Buffer, length = content.length): Buffer {
    if (syntax === IMPLICIT_LITTLE) return Buffer.concat([tagBytes(tag), uint(length, 4), content]);
    const size = ['OB', 'OW', 'SQ'].includes(vr) ? [uint(0, 2), uint(length, 4)] : [uint(length, 2)];
    return Buffer.concat([tagBytes(tag), Buffer.from(vr), ...size, content]);
  }

  function encode(tag: number, vr: string, value: Value): Buffer {
    if (value instanceof Uint8Array) return element(tag, vr, big ? even(value).swap16() : even(value));
    if (typeof value === 'object' && 'fragments' in value) {
      const items = [Buffer.alloc(0), ...value.fragments].map((fragment) => item(even(fragment)));
      return element(
        tag,
        'OB',
        Buffer.concat([...items, item(Buffer.alloc(0), SEQUENCE_END)]),
        UNDEFINED_LENGTH,
      );
    }
    if (vr === 'SQ') {
      return element(
        tag,
        vr,
        Buffer.concat((value as DicomTags[]).map((one) => item(encodeElements(one, syntax)))),
      );
    }
    if (vr === 'US') return element(tag, vr, uint(Number(value) & 0xffff, 2));
    // A decimal string has at most 16 characters.
    const parts = [value].flat().map((part) => (typeof part === 'number' ? Number(part.toFixed(8)) : part));
    return element(tag, vr, even(Buffer.from(parts.join('\\')), vr === 'UI' ? 0 : 32));
  }

  return Buffer.concat(
    (Object.keys(DICTIONARY) as Keyword[]).flatMap((keyword) => {
      const value = tags[keyword];
      const [tag, vr] = DICTIONARY[keyword];
      return value === undefined || value === null ? [] : [encode(tag, vr, value)];
    }),
  );
}

/** A DICOM file with these elements. */
export function encodeDicom(tags: DicomTags, syntax: string): Buffer {
  const meta = encodeElements(
    {
      MediaStorageSOPClassUID: tags.SOPClassUID,
      MediaStorageSOPInstanceUID: tags.SOPInstanceUID,
      TransferSyntaxUID: syntax,
    },
    '',
  );
  const version = Buffer.from('020001004f420000020000000001', 'hex');
  const groupLength = Buffer.from('02000000554c040000000000', 'hex');
  groupLength.writeUInt32LE(version.length + meta.length, 8);
  const body = encodeElements(tags, syntax);
  const content = syntax === DEFLATED ? deflateRawSync(body) : body;
  return Buffer.concat([Buffer.alloc(128), Buffer.from('DICM'), groupLength, version, meta, content]);
}
