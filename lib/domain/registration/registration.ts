import { LPS_AXES, type Grid } from '@/lib/domain/imaging/grid';
import { scale, type Vec3 } from '@/lib/domain/imaging/vector';
import { displace, type DisplacementField } from './displacement-field';
import { preimage } from './invert-field';

export const REGISTRATION_GRADES = ['good', 'fair', 'poor'] as const;
export type RegistrationGrade = (typeof REGISTRATION_GRADES)[number];

export interface RegistrationQuality {
  /** From 0 (the aligned scans share no detail) to 1 (they are alike everywhere). */
  score: number;
  grade: RegistrationGrade;
  /** A sentence for the reader; null when the grade is good. */
  reason: string | null;
  /** From the follow-up's centre to the same anatomy in the baseline, so that a case opens lined up before its fields arrive. */
  centreShiftMm?: Vec3;
}

/** Which point of one scan is which point of the other. Plain data, so it can pass between threads. */
export interface Registration {
  /** On a grid in the baseline's space. */
  toFollowup: DisplacementField;
  /** Its inverse, on a grid in the follow-up's space. */
  toBaseline: DisplacementField;
  quality: RegistrationQuality;
}

/** Defined everywhere: the result may lie outside the follow-up, where the scans do not overlap. */
export function mapToFollowup(registration: Registration, baselinePointMm: Vec3): Vec3 {
  return displace(registration.toFollowup, baselinePointMm);
}

/** The stored inverse is only a start between its nodes: refining it keeps linked panes from drifting. */
export function mapToBaseline({ toFollowup, toBaseline }: Registration, followupPointMm: Vec3): Vec3 {
  return preimage(toFollowup, followupPointMm, displace(toBaseline, followupPointMm));
}

/** Follow-up point = baseline point + offset. A caller that guessed the offset says so in `quality`. */
export function translationRegistration(
  offsetMm: Vec3,
  quality: RegistrationQuality = { score: 1, grade: 'good', reason: null },
): Registration {
  const grid: Grid = { size: [1, 1, 1], spacingMm: [1, 1, 1], originMm: [0, 0, 0], axes: LPS_AXES };
  return {
    toFollowup: { grid, vectorsMm: Float32Array.from(offsetMm) },
    toBaseline: { grid, vectorsMm: Float32Array.from(scale(offsetMm, -1)) },
    quality,
  };
}
