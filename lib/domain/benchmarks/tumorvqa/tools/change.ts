import type { LesionMatch, MeasuredLesion } from '@/lib/domain/masks/measurements';
import type { Gauge } from './measures';
import type { ToolResult } from './trace';

/** What became of one kind of lesion between two dates. Each list is largest first. */
export function measureChange(
  baseline: MeasuredLesion[],
  followup: MeasuredLesion[],
  matches: LesionMatch[],
  gauge: Gauge,
): ToolResult {
  const among = (lesions: MeasuredLesion[], numbers: number[]): MeasuredLesion[] =>
    lesions.filter(({ number }) => numbers.includes(number));
  const own = matches.filter(
    (match) => among(baseline, match.baseline).length + among(followup, match.followup).length > 0,
  );
  const count = (status: LesionMatch['status']): number =>
    own.filter((match) => match.status === status).length;
  const diameters = (lesions: MeasuredLesion[], numbers: number[], date: string): number[] =>
    among(lesions, numbers).map(({ axialDiameter }) => gauge.size(axialDiameter.lengthMm, 1, date));
  const largest = own.find((match) => baseline.length > 0 && match.baseline.includes(baseline[0].number));
  return {
    value: {
      new: count('new'),
      resolved: count('resolved'),
      matched: count('matched'),
      not_assessable: count('not-assessable'),
    },
    // Lesions that merged or split have several diameters on one date.
    largest_baseline_lesion: largest
      ? {
          status: largest.status,
          baseline_diameters_mm: diameters(baseline, largest.baseline, 'baseline'),
          followup_diameters_mm: diameters(followup, largest.followup, 'followup'),
        }
      : null,
  };
}
