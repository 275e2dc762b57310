/** The attributes that DeltaRead sends, with their tags and value representations (DICOM PS3.6). */
export const ATTRIBUTES = {
  FileMetaInformationGroupLength: ['00020000', 'UL'],
  FileMetaInformationVersion: ['00020001', 'OB'],
  MediaStorageSOPClassUID: ['00020002', 'UI'],
  MediaStorageSOPInstanceUID: ['00020003', 'UI'],
  TransferSyntaxUID: ['00020010', 'UI'],
  ImplementationClassUID: ['00020012', 'UI'],
  SpecificCharacterSet: ['00080005', 'CS'],
  ImageType: ['00080008', 'CS'],
  SOPClassUID: ['00080016', 'UI'],
  SOPInstanceUID: ['00080018', 'UI'],
  StudyDate: ['00080020', 'DA'],
  SeriesDate: ['00080021', 'DA'],
  ContentDate: ['00080023', 'DA'],
  StudyTime: ['00080030', 'TM'],
  ContentTime: ['00080033', 'TM'],
  AccessionNumber: ['00080050', 'SH'],
  Modality: ['00080060', 'CS'],
  ModalitiesInStudy: ['00080061', 'CS'],
  Manufacturer: ['00080070', 'LO'],
  ReferringPhysicianName: ['00080090', 'PN'],
  CodeValue: ['00080100', 'SH'],
  CodingSchemeDesignator: ['00080102', 'SH'],
  CodeMeaning: ['00080104', 'LO'],
  MappingResource: ['00080105', 'CS'],
  TimezoneOffsetFromUTC: ['00080201', 'SH'],
  StudyDescription: ['00081030', 'LO'],
  SeriesDescription: ['0008103E', 'LO'],
  ReferencedPerformedProcedureStepSequence: ['00081111', 'SQ'],
  ReferencedSeriesSequence: ['00081115', 'SQ'],
  ReferencedSOPClassUID: ['00081150', 'UI'],
  ReferencedSOPInstanceUID: ['00081155', 'UI'],
  ReferencedSOPSequence: ['00081199', 'SQ'],
  PatientName: ['00100010', 'PN'],
  PatientID: ['00100020', 'LO'],
  PatientBirthDate: ['00100030', 'DA'],
  PatientSex: ['00100040', 'CS'],
  ContrastBolusAgent: ['00180010', 'LO'],
  SliceThickness: ['00180050', 'DS'],
  KVP: ['00180060', 'DS'],
  ConvolutionKernel: ['00181210', 'SH'],
  PatientPosition: ['00185100', 'CS'],
  StudyInstanceUID: ['0020000D', 'UI'],
  SeriesInstanceUID: ['0020000E', 'UI'],
  StudyID: ['00200010', 'SH'],
  SeriesNumber: ['00200011', 'IS'],
  AcquisitionNumber: ['00200012', 'IS'],
  InstanceNumber: ['00200013', 'IS'],
  ImagePositionPatient: ['00200032', 'DS'],
  ImageOrientationPatient: ['00200037', 'DS'],
  FrameOfReferenceUID: ['00200052', 'UI'],
  PositionReferenceIndicator: ['00201040', 'LO'],
  NumberOfStudyRelatedSeries: ['00201206', 'IS'],
  NumberOfStudyRelatedInstances: ['00201208', 'IS'],
  NumberOfSeriesRelatedInstances: ['00201209', 'IS'],
  SamplesPerPixel: ['00280002', 'US'],
  PhotometricInterpretation: ['00280004', 'CS'],
  Rows: ['00280010', 'US'],
  Columns: ['00280011', 'US'],
  PixelSpacing: ['00280030', 'DS'],
  BitsAllocated: ['00280100', 'US'],
  BitsStored: ['00280101', 'US'],
  HighBit: ['00280102', 'US'],
  PixelRepresentation: ['00280103', 'US'],
  PixelPaddingValue: ['00280120', 'SS'],
  WindowCenter: ['00281050', 'DS'],
  WindowWidth: ['00281051', 'DS'],
  RescaleIntercept: ['00281052', 'DS'],
  RescaleSlope: ['00281053', 'DS'],
  RescaleType: ['00281054', 'LO'],
  LossyImageCompression: ['00282110', 'CS'],
  MeasurementUnitsCodeSequence: ['004008EA', 'SQ'],
  RelationshipType: ['0040A010', 'CS'],
  ValueType: ['0040A040', 'CS'],
  ConceptNameCodeSequence: ['0040A043', 'SQ'],
  ContinuityOfContent: ['0040A050', 'CS'],
  PersonName: ['0040A123', 'PN'],
  UID: ['0040A124', 'UI'],
  TextValue: ['0040A160', 'UT'],
  FloatingPointValue: ['0040A161', 'FD'],
  ConceptCodeSequence: ['0040A168', 'SQ'],
  MeasuredValueSequence: ['0040A300', 'SQ'],
  NumericValue: ['0040A30A', 'DS'],
  PerformedProcedureCodeSequence: ['0040A372', 'SQ'],
  CurrentRequestedProcedureEvidenceSequence: ['0040A375', 'SQ'],
  CompletionFlag: ['0040A491', 'CS'],
  VerificationFlag: ['0040A493', 'CS'],
  ContentTemplateSequence: ['0040A504', 'SQ'],
  ContentSequence: ['0040A730', 'SQ'],
  TemplateIdentifier: ['0040DB00', 'CS'],
  GraphicData: ['00700022', 'FL'],
  GraphicType: ['00700023', 'CS'],
  ReferencedFrameOfReferenceUID: ['30060024', 'UI'],
} as const;
export type Keyword = keyof typeof ATTRIBUTES;

type Value = string | number;
/** Null is an attribute that is present and empty. Undefined leaves it out. */
export type Dataset = {
  [Name in Keyword]?: ((typeof ATTRIBUTES)[Name][1] extends 'SQ' ? Dataset[] : Value | Value[]) | null;
};

export interface Element {
  tag: string;
  vr: (typeof ATTRIBUTES)[Keyword][1];
  /** Datasets, in a sequence. */
  values: (Value | Dataset)[];
}

const MAX_LENGTH: Partial<Record<Element['vr'], number>> = { SH: 16, LO: 64, PN: 64 };

/** A backslash would start another value, and DICOM allows no control characters in these. */
const fitted = (text: string, vr: Element['vr']): string =>
  [...text.replace(/[\\\p{Cc}]/gu, ' ')].slice(0, MAX_LENGTH[vr]).join('');

/** In the order of their tags. */
export function elementsOf(dataset: Dataset): Element[] {
  const elements = (Object.keys(dataset) as Keyword[]).flatMap((keyword) => {
    const [[tag, vr], given] = [ATTRIBUTES[keyword], dataset[keyword]];
    if (given === undefined) return [];
    const values = [given ?? []].flat().map((value) => {
      if (typeof value === 'string') return fitted(value, vr);
      if (typeof value !== 'number' || vr !== 'DS') return value;
      // A decimal string has 16 characters.
      return Number(value.toFixed(Math.abs(value) < 1e6 ? 8 : 0));
    });
    return [{ tag, vr, values }];
  });
  return elements.sort((a, b) => (a.tag < b.tag ? -1 : 1));
}

/** The DICOM JSON model (PS3.18 annex F), of a dataset without sequences. */
export function toDicomJson(dataset: Dataset): Record<string, { vr: string; Value?: unknown[] }> {
  return Object.fromEntries(
    elementsOf(dataset).map(({ tag, vr, values }) => {
      const Value = vr === 'PN' ? values.map((Alphabetic) => ({ Alphabetic })) : values;
      return [tag, values.length > 0 ? { vr, Value } : { vr }];
    }),
  );
}
