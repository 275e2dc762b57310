import type { DataSet } from 'dicom-parser';

export const TAG = {
  mediaSopClass: 'x00020002',
  transferSyntax: 'x00020010',
  directoryRecords: 'x00041220',
  referencedFile: 'x00041500',
  characterSet: 'x00080005',
  imageType: 'x00080008',
  sopClass: 'x00080016',
  sopUid: 'x00080018',
  studyDate: 'x00080020',
  seriesDate: 'x00080021',
  acquisitionDate: 'x00080022',
  contentDate: 'x00080023',
  studyTime: 'x00080030',
  acquisitionTime: 'x00080032',
  modality: 'x00080060',
  studyDescription: 'x00081030',
  seriesDescription: 'x0008103e',
  frameType: 'x00089007',
  patientName: 'x00100010',
  patientId: 'x00100020',
  issuer: 'x00100021',
  contrastAgent: 'x00180010',
  contrastAgents: 'x00180012',
  codeMeaning: 'x00080104',
  bodyPart: 'x00180015',
  sliceThickness: 'x00180050',
  kvp: 'x00180060',
  kernel: 'x00181210',
  reconstruction: 'x00189314',
  ctFrameType: 'x00189329',
  studyUid: 'x0020000d',
  seriesUid: 'x0020000e',
  seriesNumber: 'x00200011',
  acquisitionNumber: 'x00200012',
  instanceNumber: 'x00200013',
  position: 'x00200032',
  orientation: 'x00200037',
  frameOfReference: 'x00200052',
  temporalPosition: 'x00200100',
  stackId: 'x00209056',
  frameContent: 'x00209111',
  planePosition: 'x00209113',
  planeOrientation: 'x00209116',
  temporalIndex: 'x00209128',
  frameAcquisitionNumber: 'x00209156',
  samplesPerPixel: 'x00280002',
  photometric: 'x00280004',
  frameCount: 'x00280008',
  rows: 'x00280010',
  columns: 'x00280011',
  pixelSpacing: 'x00280030',
  bitsAllocated: 'x00280100',
  bitsStored: 'x00280101',
  highBit: 'x00280102',
  pixelRepresentation: 'x00280103',
  paddingValue: 'x00280120',
  burnedInAnnotation: 'x00280301',
  intercept: 'x00281052',
  slope: 'x00281053',
  rescaleType: 'x00281054',
  lossyCompression: 'x00282110',
  modalityLut: 'x00283000',
  pixelMeasures: 'x00289110',
  valueTransformation: 'x00289145',
  sharedGroups: 'x52009229',
  perFrameGroups: 'x52009230',
  pixelData: 'x7fe00010',
} as const;

/** By Specific Character Set. Anything else is read as Latin-1, which keeps different names different. */
const ENCODINGS: [RegExp, string][] = [
  [/IR 192/, 'utf-8'],
  [/GB18030|GBK/, 'gb18030'],
  [/IR 101/, 'iso-8859-2'],
  [/IR 144/, 'iso-8859-5'],
  [/IR 127/, 'iso-8859-6'],
  [/IR 126/, 'iso-8859-7'],
  [/IR 138/, 'iso-8859-8'],
  [/IR 148/, 'iso-8859-9'],
  [/IR 87/, 'iso-2022-jp'],
];

/** Free text, in the file's character set. */
export function text(dataSet: DataSet, tag: string): string | null {
  const element = dataSet.elements[tag];
  if (!element) return null;
  const characterSet = dataSet.string(TAG.characterSet) ?? '';
  const encoding = ENCODINGS.find(([name]) => name.test(characterSet))?.[1];
  const bytes = dataSet.byteArray.subarray(
    element.dataOffset,
    element.dataOffset + Math.min(element.length, 1024),
  );
  const decoded = encoding ? new TextDecoder(encoding).decode(bytes) : Buffer.from(bytes).toString('latin1');
  return decoded.replace(/\p{Cc}/gu, '').trim() || null;
}

/** A code or UID. */
export const code = (dataSet: DataSet, tag: string): string | null => dataSet.string(tag) || null;

/** Decimal strings; NaN for a value that is not wholly a number. Some exports write a decimal comma. */
export const decimals = (dataSet: DataSet, tag: string): number[] =>
  code(dataSet, tag)
    ?.split('\\')
    .map((value) => (value.trim() === '' ? NaN : Number(value.replace(',', '.')))) ?? [];

export function decimal(dataSet: DataSet, tag: string): number | null {
  const [value] = decimals(dataSet, tag);
  return Number.isFinite(value) ? value : null;
}

export const item = (dataSet: DataSet | undefined, tag: string, index = 0): DataSet | undefined =>
  dataSet?.elements[tag]?.items?.[index]?.dataSet;

/** Where a frame's attributes of one functional group are: with the frame, shared, or at the top level. */
export const frameGroup = (dataSet: DataSet, frame: number, group: string): DataSet =>
  item(item(dataSet, TAG.perFrameGroups, frame), group) ??
  item(item(dataSet, TAG.sharedGroups), group) ??
  dataSet;
