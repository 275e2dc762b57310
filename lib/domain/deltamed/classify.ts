import type { ChangeType } from '../benchmarks/delta/change-event';
import { scaled, type Calibration } from './calibration';
import type { Sighting } from './measure';

export interface Verdict {
  type: ChangeType;
  confidence: number;
}

type Evidence = Pick<Sighting, 'baseline' | 'followup' | 'largestMm' | 'lesionScore' | 'changeScore'>;

const SMALLEST_LESION_MM = 4;
/** Less than either is within the error of measurement. */
const LEAST_GROWTH_MM = 1.2;
const LEAST_GROWTH_RATIO = 1.12;

/** A lesion on both dates has changed only if its sizes and the change head both say so. */
function typeOf({ baseline, followup, changeScore }: Evidence): ChangeType {
  if (!baseline) return 'NEW';
  if (!followup) return 'RESOLVED';
  if (changeScore < 0.5) return 'STABLE';
  const grew = (fromMm: number, toMm: number): boolean =>
    toMm - fromMm >= LEAST_GROWTH_MM && toMm >= LEAST_GROWTH_RATIO * fromMm;
  if (grew(baseline.diameterMm, followup.diameterMm)) return 'INCREASED';
  return grew(followup.diameterMm, baseline.diameterMm) ? 'DECREASED' : 'STABLE';
}

/** Null where the sighting is not worth reporting. */
export function classify(evidence: Evidence, calibration: Calibration): Verdict | null {
  if (evidence.largestMm < SMALLEST_LESION_MM) return null;
  const { lesionScore, changeScore } = evidence;
  const type = typeOf(evidence);
  const confidence =
    type === 'STABLE'
      ? scaled(calibration.stable, lesionScore * (1 - changeScore))
      : scaled(calibration.change, lesionScore * changeScore);
  return confidence >= calibration.leastConfidence ? { type, confidence } : null;
}
