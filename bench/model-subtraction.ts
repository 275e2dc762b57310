import { inLung } from '@/lib/domain/deltamed/lung-mask';
import { centroidMm, diameterMm, meanOver, regionsAbove, shellAround } from '@/lib/domain/deltamed/regions';
import { binned, respaced, sampleOnto } from '@/lib/domain/deltamed/sampling';
import { assessScope, showsBall, type ScanPair } from '@/lib/domain/deltamed/scope';
import { sampleHu } from '@/lib/domain/imaging/resample';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import { mapToFollowup } from '@/lib/domain/registration/registration';
import type { Finding } from './model-trial';

/** The benchmark reports the best of these on the test itself, which favours subtraction. */
export const SUBTRACTION_LEVELS_HU = [150, 250, 350, 450];
const SPACING_MM = 2;
const SMALLEST_MM = 5;
const LESION_ABOVE_HU = -500;
const LEAST_LUNG_AROUND = 0.5;

/** For each level: the blobs in the lung where the aligned scans differ by more than that. */
export function subtract(pair: ScanPair): Finding[][] {
  const scope = assessScope(pair);
  if (typeof scope === 'string') return SUBTRACTION_LEVELS_HU.map(() => []);
  const toFollowup = (pointMm: Vec3): Vec3 => mapToFollowup(pair.registration, pointMm);
  const grid = respaced(pair.baseline.grid, SPACING_MM);
  const before = sampleOnto(binned(pair.baseline, SPACING_MM), grid);
  const gain = sampleOnto(binned(pair.followup, SPACING_MM), grid, toFollowup).map(
    (hu, at) => hu - before[at],
  );
  const loss = gain.map((hu) => -hu);

  const blobs = (values: Float32Array, levelHu: number): Finding[] =>
    regionsAbove(values, grid.size, levelHu).flatMap((region): Finding[] => {
      const sizeMm = diameterMm(grid, region);
      if (sizeMm < SMALLEST_MM) return [];
      const baseline = { point: centroidMm(grid, region), diameterMm: sizeMm };
      const followup = { point: toFollowup(baseline.point), diameterMm: sizeMm };
      const shell = shellAround(baseline.point, sizeMm / 2 + 4);
      const lung = shell.filter((point) => inLung(scope.lungs.baseline, point));
      if (
        lung.length < LEAST_LUNG_AROUND * shell.length ||
        !showsBall(pair.followup, followup.point, sizeMm / 2)
      )
        return [];
      // A change of size leaves a ring, with a lesion at its centre on both dates.
      const remains = Math.min(
        sampleHu(pair.baseline, baseline.point),
        sampleHu(pair.followup, followup.point),
      );
      const [ring, whole] =
        values === gain ? (['INCREASED', 'NEW'] as const) : (['DECREASED', 'RESOLVED'] as const);
      const confidence = Math.min(1, meanOver(values, region) / 1000);
      return [{ type: remains > LESION_ABOVE_HU ? ring : whole, confidence, baseline, followup }];
    });
  return SUBTRACTION_LEVELS_HU.map((levelHu) => [...blobs(gain, levelHu), ...blobs(loss, levelHu)]);
}
