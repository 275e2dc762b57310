import type { Dataset } from '../dataset';

/** The concepts that a measurement report uses (DICOM PS3.16): scheme, value and meaning. */
const CODES = {
  report: ['DCM', '126000', 'Imaging Measurement Report'],
  language: ['DCM', '121049', 'Language of Content Item and Descendants'],
  english: ['RFC5646', 'en', 'English'],
  observerType: ['DCM', '121005', 'Observer Type'],
  person: ['DCM', '121006', 'Person'],
  observerName: ['DCM', '121008', 'Person Observer Name'],
  procedure: ['DCM', '121058', 'Procedure reported'],
  ct: ['LN', '25045-6', 'CT unspecified body region'],
  measurements: ['DCM', '126010', 'Imaging Measurements'],
  group: ['DCM', '125007', 'Measurement Group'],
  trackingId: ['DCM', '112039', 'Tracking Identifier'],
  trackingUid: ['DCM', '112040', 'Tracking Unique Identifier'],
  timePoint: ['UMLS', 'C2348792', 'Time Point'],
  imageRegion: ['DCM', '111030', 'Image Region'],
  source: ['DCM', '121112', 'Source of Measurement'],
  algorithmName: ['DCM', '111001', 'Algorithm Name'],
  algorithmVersion: ['DCM', '111003', 'Algorithm Version'],
  comment: ['DCM', '121106', 'Comment'],
  length: ['SCT', '410668003', 'Length'],
  longAxis: ['SCT', '103339001', 'Long axis'],
  shortAxis: ['SCT', '103340004', 'Short axis'],
  area: ['SCT', '42798000', 'Area'],
  volume: ['SCT', '118565006', 'Volume'],
  attenuation: ['DCM', '112031', 'Attenuation Coefficient'],
  derivation: ['DCM', '121401', 'Derivation'],
  mean: ['SCT', '373098007', 'Mean'],
  sd: ['SCT', '386136009', 'Standard Deviation'],
  minimum: ['SCT', '255605001', 'Minimum'],
  maximum: ['SCT', '56851009', 'Maximum'],
  mm: ['UCUM', 'mm', 'millimeter'],
  mm2: ['UCUM', 'mm2', 'square millimeter'],
  mm3: ['UCUM', 'mm3', 'cubic millimeter'],
  hu: ['UCUM', "[hnsf'U]", 'Hounsfield unit'],
} as const;
export type Concept = keyof typeof CODES;

export type Relationship =
  'CONTAINS' | 'HAS OBS CONTEXT' | 'HAS CONCEPT MOD' | 'INFERRED FROM' | 'SELECTED FROM';

function coded(concept: Concept): Dataset[] {
  const [CodingSchemeDesignator, CodeValue, CodeMeaning] = CODES[concept];
  return [{ CodingSchemeDesignator, CodeValue, CodeMeaning }];
}

/** A node of the report's tree. The root has no relationship. */
export const item = (relationship: Relationship | undefined, name: Concept, value: Dataset): Dataset => ({
  RelationshipType: relationship,
  ConceptNameCodeSequence: coded(name),
  ...value,
});

export const text = (TextValue: string): Dataset => ({ ValueType: 'TEXT', TextValue });
export const code = (concept: Concept): Dataset => ({
  ValueType: 'CODE',
  ConceptCodeSequence: coded(concept),
});

/** The decimal string is rounded to fit its 16 characters, and the floating-point value is not. */
export const number = (value: number, unit: Concept, children: Dataset[]): Dataset => ({
  ValueType: 'NUM',
  MeasuredValueSequence: [
    { NumericValue: value, FloatingPointValue: value, MeasurementUnitsCodeSequence: coded(unit) },
  ],
  ContentSequence: children.length > 0 ? children : undefined,
});

export const container = (children: Dataset[], template?: string): Dataset => ({
  ValueType: 'CONTAINER',
  ContinuityOfContent: 'SEPARATE',
  ContentTemplateSequence: template ? [{ MappingResource: 'DCMR', TemplateIdentifier: template }] : undefined,
  ContentSequence: children,
});
