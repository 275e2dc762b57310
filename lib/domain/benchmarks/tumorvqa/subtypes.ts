/** The first four are DeepTumorVQA's, spelled as in its files. Each builds on those before it. */
export const CHAIN_LEVELS = ['recognition', 'measurement', 'visual reasoning', 'medical reasoning'] as const;
export const LEVELS = [...CHAIN_LEVELS, 'change'] as const;
export type Level = (typeof LEVELS)[number];

export const LEVEL_LABELS: Record<Level, string> = {
  recognition: 'Recognition',
  measurement: 'Measurement',
  'visual reasoning': 'Visual reasoning',
  'medical reasoning': 'Medical reasoning',
  change: 'Change',
};

export const ANSWER_TYPES = ['binary', 'numeric', 'categorical'] as const;
export type AnswerType = (typeof ANSWER_TYPES)[number];

export interface SubtypeFacts {
  level: Level;
  answerType: AnswerType;
  /** Of a numeric answer. Null for a count or a ratio. */
  unit: string | null;
}

const facts =
  (level: Level) =>
  (answerType: AnswerType, unit: string | null = null): SubtypeFacts => ({ level, answerType, unit });
const [recognition, measurement, visual, medical, change] = LEVELS.map(facts);

/** DeepTumorVQA's 42, by its names and answer types, and then DeltaRead's questions of change. */
export const SUBTYPES = {
  'liver lesion existence': recognition('binary'),
  'pancreatic lesion existence': recognition('binary'),
  'PDAC existence': recognition('binary'),
  'PNET existence': recognition('binary'),
  'kidney lesion existence': recognition('binary'),
  'kidney cyst existence': recognition('binary'),
  'kidney tumor existence': recognition('binary'),
  'colon lesion existence': recognition('binary'),
  'splenomegaly detection': recognition('binary'),

  'organ volume measurement': measurement('numeric', 'cm³'),
  'organ HU measurement': measurement('numeric', 'HU'),
  'organ HU ratio': measurement('numeric'),
  'lesion volume measurement': measurement('numeric', 'cm³'),
  'tumor burden percentage': measurement('numeric', '%'),

  'organ enlargement': visual('binary'),
  'organ aggregation': visual('numeric', 'cm³'),
  'kidney volume comparison': visual('categorical'),
  'lesion counting': visual('numeric'),
  'lesion count by location': visual('numeric'),
  'largest lesion diameter': visual('numeric', 'cm'),
  'largest lesion location': visual('categorical'),
  'largest lesion slice': visual('numeric', '%'),
  'largest lesion attenuation': visual('categorical'),
  'tumor organ HU difference': visual('numeric', 'HU'),
  'adjacent organ': visual('categorical'),
  'lesion outlier': visual('binary'),
  'liver lesion clustering': visual('categorical'),
  'inter-segment comparison': visual('categorical'),
  'bilateral kidney asymmetry': visual('categorical'),
  'multi-organ lesion burden comparison': visual('categorical'),

  'splenomegaly grading': medical('categorical'),
  'portal hypertension assessment': medical('binary'),
  'fatty liver': medical('categorical'),
  'hepatic steatosis grading': medical('categorical'),
  'pancreatic steatosis': medical('binary'),
  'PDAC vs PNET classification': medical('categorical'),
  'pancreatic tumor staging': medical('categorical'),
  'pancreatic lesion resectability': medical('categorical'),
  'pancreatic cyst resectability': medical('binary'),
  'pseudocyst determination': medical('binary'),
  'lesion type classification': medical('categorical'),
  'renal mass characterization': medical('categorical'),

  'new lesion existence': change('binary'),
  'new lesion counting': change('numeric'),
  'resolved lesion counting': change('numeric'),
  'lesion growth': change('categorical'),
  'lesion diameter change': change('numeric', 'mm'),
  'lesion burden change': change('numeric', '%'),
  'lesion burden trend': change('categorical'),
} satisfies Record<string, SubtypeFacts>;
export type Subtype = keyof typeof SUBTYPES;
export const SUBTYPE_NAMES = Object.keys(SUBTYPES) as Subtype[];

const plain = (name: string): string =>
  name
    .toLowerCase()
    .replace('tumour', 'tumor')
    .replace(/[^a-z]/g, '');
const BY_PLAIN_NAME = new Map(SUBTYPE_NAMES.map((name) => [plain(name), name]));

/** Whatever its case, hyphens or underscores. */
export const subtypeNamed = (name: string): Subtype | undefined => BY_PLAIN_NAME.get(plain(name));
export const levelNamed = (name: string): Level | undefined =>
  LEVELS.find((level) => plain(level) === plain(name));

/** Known subtypes in the table's order, and any others after them. */
export function bySubtypeOrder(a: string, b: string): number {
  const place = (name: string): number => (SUBTYPE_NAMES.findIndex((known) => known === name) + 1 || 999) - 1;
  return place(a) - place(b) || a.localeCompare(b, 'en');
}
