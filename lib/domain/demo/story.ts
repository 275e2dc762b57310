import type { ChangeType } from '@/lib/domain/benchmarks/delta/change-event';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import type { CaseText } from '@/lib/domain/study/case-text';

export type Side = 'right' | 'left';
export type Lobe = 'upper' | 'middle' | 'lower';

/** A mistake planted in the difference report and its events, so that a reader has something to correct. */
export type DemoFault = 'wrong-direction' | 'omission';

export interface Finding {
  kind: 'solid' | 'ground-glass' | 'effusion';
  /** The true change, whatever the difference report says. */
  type: ChangeType;
  side: Side;
  /** Null for an effusion. */
  lobe: Lobe | null;
  /** In the standard chest. An effusion's depth is measured here, at the back of the pleural space. */
  siteMm: Vec3;
  /** A nodule's diameter or an effusion's depth; null where it is absent. */
  sizeMm: Record<Timepoint, number | null>;
}

/** What sets one patient's anatomy apart from the standard chest. */
export interface Build {
  /** Stretch from side to side, front to back and head to foot. */
  stretch: Vec3;
  fatMm: number;
  breastMm: number;
  heartScale: number;
  /** Intravenous contrast, on both dates. */
  enhanced: boolean;
}

export interface Visit {
  date: string;
  /** How much lower than in the standard chest the diaphragm lies. */
  breathMm: number;
  /** Where the patient lies within the field of view. */
  offsetMm: Vec3;
  /** How far the patient is turned about the long axis. */
  rollDegrees: number;
  /** The scanner's coordinates of the middle of the field of view. */
  fieldCentreMm: Vec3;
  noiseHu: number;
}

/** One synthetic patient: what is drawn, and what is written about it. */
export interface Story {
  label: string;
  seed: number;
  build: Build;
  visits: Record<Timepoint, Visit>;
  findings: Finding[];
  fault: DemoFault | null;
  text: CaseText;
}

/** The reference answer to a question about an attribute that the report leaves out. */
export const NOT_STATED = 'not stated';
