import type { ChangeType } from '../benchmarks/delta/change-event';
import type { Sighting } from './measure';

export interface Verdict {
  type: ChangeType;
  confidence: number;
}

type Evidence = Pick<Sighting, 'baseline' | 'followup' | 'largestMm' | 'lesionScore' | 'changeScore'>;

const SMALLEST_LESION_MM = 4.5;
/** Less than either is within the error of measurement. */
const LEAST_GROWTH_MM = 1.5;
const LEAST_GROWTH_RATIO = 1.18;
/**
 * A change of size rests on two measurements, so it asks less of the change head.
 * A stable nodule asks most: with no change to go by, only its shape tells it from a vessel.
 */
const LEAST_CONFIDENCE: Record<ChangeType, number> = {
  NEW: 0.5,
  RESOLVED: 0.5,
  INCREASED: 0.4,
  DECREASED: 0.4,
  STABLE: 0.85,
};

function typeBySize({ baseline, followup }: Evidence): ChangeType {
  if (!baseline) return 'NEW';
  if (!followup) return 'RESOLVED';
  const grew = (fromMm: number, toMm: number) =>
    toMm - fromMm >= LEAST_GROWTH_MM && toMm >= LEAST_GROWTH_RATIO * fromMm;
  if (grew(baseline.diameterMm, followup.diameterMm)) return 'INCREASED';
  return grew(followup.diameterMm, baseline.diameterMm) ? 'DECREASED' : 'STABLE';
}

/** The sizes give the type, and the change head must agree that something changed. Null: not worth reporting. */
export function classify(evidence: Evidence): Verdict | null {
  if (evidence.largestMm < SMALLEST_LESION_MM) return null;
  const { lesionScore, changeScore } = evidence;
  const type = typeBySize(evidence);
  const confidence = type === 'STABLE' ? lesionScore : lesionScore * changeScore;
  return confidence >= LEAST_CONFIDENCE[type] ? { type, confidence } : null;
}
