import type { PlantKind } from './planted';
import type { ReaderRole } from './roles';

export const TEMPLATE_NAMES = [
  'deltaValidation',
  'modelComparison',
  'finebenchCuration',
  'finebenchFromReport',
  'spatialvqaAudit',
  'humanBaseline',
] as const;
export type TemplateName = (typeof TEMPLATE_NAMES)[number];

export const STRATIFIERS = ['none', 'changeType', 'interval', 'split', 'label'] as const;
export type Stratifier = (typeof STRATIFIERS)[number];

/** Only `main` counts towards results and releases. A `preview` is a PI's, and no read at all. */
export const PURPOSES = ['main', 'calibration', 'gold', 'repeat', 'planted', 'preview'] as const;
export type Purpose = (typeof PURPOSES)[number];

export const PURPOSE_LABELS: Record<Purpose, string> = {
  main: 'Main',
  calibration: 'Calibration',
  gold: 'Gold',
  repeat: 'Repeat',
  planted: 'Planted error',
  preview: 'Preview',
};

/** Who reads which cases. */
export interface Design {
  format: 1;
  template: TemplateName;
  role: ReaderRole;
  /** Whose reports and events are judged: the benchmark's own, those of models, or all. */
  sources: 'benchmark' | 'models' | 'all';
  seed: number;
  /** Of main cases; null for all that are eligible. */
  sampleSize: number | null;
  /** Only this split's patients are eligible; null for all. */
  split: string | null;
  needsScans: boolean;
  onePerPatient: boolean;
  stratifyBy: Stratifier;
  /** With `label`: a column of the follow-up's label table. */
  strataLabel: string | null;
  /** Whether a stratum's part of the sample follows its size, or all get the same. */
  strataShares: 'proportional' | 'equal';
  /** Null for every reader. */
  readersPerCase: number | null;
  /** `balanced` deals the cases out beforehand; from a `pool`, each reader takes the next when ready. */
  allocation: 'balanced' | 'pool';
  /** For each reader. */
  repeats: number;
  washoutDays: number;
  /** Cases outside the sample, which every reader gets with an error put in. */
  planted: number;
  plantKinds: PlantKind[];
}

export const EXCLUSIONS = ['noItems', 'noScans', 'otherSplit', 'samePatient', 'notSampled'] as const;
export type Exclusion = (typeof EXCLUSIONS)[number];

export const EXCLUSION_LABELS: Record<Exclusion, string> = {
  noItems: 'Nothing of the kind that this protocol judges',
  noScans: 'No scans',
  otherSplit: 'In another split',
  samePatient: 'Another case of the same patient was drawn',
  notSampled: 'Not drawn',
};

/** What became of a study's cases at a freeze: `cases` is the sum of the exclusions and the four purposes. */
export interface CaseFlow {
  cases: number;
  excluded: Record<Exclusion, number>;
  main: number;
  calibration: number;
  gold: number;
  planted: number;
  strata: { name: string; eligible: number; sampled: number }[];
}

export const FLAG_REASONS = [
  'imageQuality',
  'wrongScans',
  'textProblem',
  'knowPatient',
  'expertise',
  'other',
] as const;
export type FlagReason = (typeof FLAG_REASONS)[number];

export const FLAG_REASON_LABELS: Record<FlagReason, string> = {
  imageQuality: 'The images are unreadable or incomplete',
  wrongScans: 'The scans do not belong together',
  textProblem: 'The text does not fit this case',
  knowPatient: 'I know this patient',
  expertise: 'It is outside my expertise',
  other: 'Another reason',
};
