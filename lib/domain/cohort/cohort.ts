import type { Vec3 } from '../imaging/vector';
import type { Timepoint } from '../imaging/volume';

export const COHORT_LIMITS = {
  scans: 100_000,
  /** Counting those inside zips. */
  files: 2_000_000,
  uploadFileBytes: 500e9,
  tables: 200,
  /** In all of an import's tables together. */
  rows: 2_000_000,
  examsOfPatient: 200,
} as const;

export const EXCLUSION_LABELS = {
  notChest: 'Not a chest scan',
  wrongRegion: 'Wrong body region',
  quality: 'Poor image quality',
  notEligible: 'Not eligible',
  duplicate: 'Duplicate',
  other: 'Other reason',
  onlyExam: "The patient's only exam",
  reversedDates: 'Paired with reversed dates',
  sameExam: 'Paired with itself',
  unpaired: 'In none of the listed pairs',
};
export type Exclusion = keyof typeof EXCLUSION_LABELS;
export const EXCLUSIONS = Object.keys(EXCLUSION_LABELS) as Exclusion[];
/** The others follow from the pairing. */
export const CHOSEN_EXCLUSIONS: Exclusion[] = [
  'notChest',
  'wrongRegion',
  'quality',
  'notEligible',
  'duplicate',
  'other',
];

export const PAIRINGS = ['consecutive', 'firstAgainstEach', 'none'] as const;
export type Pairing = (typeof PAIRINGS)[number];
export const PAIRING_LABELS: Record<Pairing, string> = {
  consecutive: 'Each exam with the next',
  firstAgainstEach: 'The first exam with each later one',
  none: 'No pairs: each exam is a case',
};

/** One series or reconstruction, known by its headers. */
export interface CohortScan {
  id: string;
  path: string;
  seriesUid: string | null;
  description: string | null;
  kernel: string | null;
  contrast: string | null;
  size: Vec3;
  spacingMm: Vec3;
  spacingUnknown?: boolean;
  /** It is no reformat, and no better copy of it is in the import. */
  original: boolean;
  /** A table's pair names this very scan. */
  listed?: boolean;
  /** Why it is taken for something other than a chest. */
  notChest: string | null;
  warnings: string[];
}

/** What the study already has of an exam. */
export interface ExamRecord {
  position: number;
  excluded: Exclusion | null;
  /** The source of the scan that its cases show. */
  scan: { path: string; foundId: string | null; seriesUid: string | null } | null;
}

/** One visit to the scanner. It has no scans where only its text has come. */
export interface CohortExam {
  key: string;
  label: string;
  /** What a table may call it. */
  names: string[];
  date: string | null;
  time: string | null;
  /** As its source says. A patient's exams should agree. */
  split: string | null;
  scans: CohortScan[];
  labels: Record<string, number> | null;
  known: ExamRecord | null;
}

/** Exams by key. One scan alone is a follow-up; a case with neither is text about the patient. */
export type ExamPair = Record<Timepoint, string | null>;

export const samePair = (a: ExamPair, b: ExamPair): boolean =>
  a.baseline === b.baseline && a.followup === b.followup;

export interface CohortPatient {
  sourceId: string;
  /** The ids in scans that followed text with another id for the patient. */
  otherIds: string[];
  /** From the scans' headers. They are looked for in the text, and never stored. */
  personNames: string[];
  exams: CohortExam[];
  /** Pairs that a table names. */
  listedPairs: Record<Timepoint, string>[];
  knownCases: ExamPair[];
  /** Some text is about the patient, and not about one exam. */
  hasCaseText: boolean;
  warnings: string[];
}

/** What the PI changed in the preview, by exam key. */
export interface PatientChoices {
  scans?: Record<string, string>;
  /** Earliest first. Giving it confirms it. */
  order?: string[];
  /** Null takes an exam in that would be left out. An exam that the study has only keeps its scan. */
  excluded?: Record<string, Exclusion | null>;
}

export interface PairingOptions {
  /** Without it, pairs are those that tables list, and patients whom the study has stay as they are. */
  pairing?: Pairing;
  /** Whether a patient with one exam becomes a case. */
  singles: boolean;
}
