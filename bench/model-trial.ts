import { CHANGE_TYPES, type ChangeType } from '@/lib/domain/benchmarks/delta/change-event';
import { findLungs } from '@/lib/domain/deltamed/lung-mask';
import { pointOf } from '@/lib/domain/deltamed/regions';
import type { DeltaMedEvent } from '@/lib/domain/deltamed/result';
import { showsBall, type ScanPair } from '@/lib/domain/deltamed/scope';
import { distance } from '@/lib/domain/imaging/vector';
import { TIMEPOINTS, type Timepoint, type Volume } from '@/lib/domain/imaging/volume';
import type { Random } from '@/lib/domain/random';
import { mapToFollowup } from '@/lib/domain/registration/registration';
import { lungAround, plantLesions, type Lesion } from '@/lib/testing/plant-lesion';
import type { RealNodule } from './model-nodules';

export interface Planted extends Record<Timepoint, Lesion | null> {
  type: ChangeType;
  largestMm: number;
}

const [SMALLEST_MM, LARGEST_MM] = [6, 24];
const LEAST_APART_MM = 40;
/** Lets a lesion touch the pleura, and keeps it from being buried in the wall. */
const LEAST_LUNG_AROUND = 0.7;

/** Both sizes lie between 6 and 24 mm, and a change is at least 3 mm and 30%. */
function drawSizes(type: ChangeType, random: Random): Record<Timepoint, number | null> {
  const between = (low: number, high: number) => low * (high / low) ** random();
  if (type === 'INCREASED' || type === 'DECREASED') {
    const small = between(SMALLEST_MM, LARGEST_MM / 1.3);
    const large = between(Math.max(small + 3, 1.3 * small), Math.min(LARGEST_MM, 2 * small));
    return type === 'INCREASED' ? { baseline: small, followup: large } : { baseline: large, followup: small };
  }
  const size = between(SMALLEST_MM, LARGEST_MM);
  return { baseline: type === 'NEW' ? null : size, followup: type === 'RESOLVED' ? null : size };
}

/** Equally many of each type, at random spots of the lung that both scans show. */
export function drawLesions(pair: ScanPair, nodules: RealNodule[], count: number, random: Random): Planted[] {
  const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)];
  const lungs = findLungs(pair.baseline);
  const taken: Lesion['centreMm'][] = [];
  return Array.from({ length: count }, (_, n) => {
    const type = CHANGE_TYPES[n % CHANGE_TYPES.length];
    const sizes = drawSizes(type, random);
    const largestMm = Math.max(sizes.baseline ?? 0, sizes.followup ?? 0);
    const { shape } = pick(
      nodules.filter(({ diameterMm }) => Math.abs(Math.log(diameterMm / largestMm)) < 0.4),
    );
    for (let tries = 0; tries < 10_000; tries++) {
      const baseline = pointOf(lungs.grid, pick(lungs.voxels));
      const centres = { baseline, followup: mapToFollowup(pair.registration, baseline) };
      const free =
        taken.every((other) => distance(other, baseline) >= LEAST_APART_MM) &&
        lungAround(lungs, baseline, largestMm / 2) >= LEAST_LUNG_AROUND &&
        TIMEPOINTS.every((at) => showsBall(pair[at], centres[at], largestMm / 2 + 3));
      if (!free) continue;
      taken.push(baseline);
      const lesion = (at: Timepoint) =>
        sizes[at] ? { centreMm: centres[at], diameterMm: sizes[at], shape } : null;
      return { type, largestMm, baseline: lesion('baseline'), followup: lesion('followup') };
    }
    throw new Error(`The lungs have no room for ${count} lesions.`);
  });
}

export function withLesions(pair: ScanPair, planted: Planted[]): Record<Timepoint, Volume> {
  const plant = (at: Timepoint) =>
    plantLesions(
      pair[at],
      planted.flatMap((lesion) => lesion[at] ?? []),
    );
  return { baseline: plant('baseline'), followup: plant('followup') };
}

/** The right type, within 5 mm or the lesion's radius in each scan that has the lesion. */
export function isHit(planted: Planted, event: DeltaMedEvent): boolean {
  return (
    event.type === planted.type &&
    TIMEPOINTS.every((at) => {
      const [truth, found] = [planted[at], event[at]];
      return !truth || (found && distance(found.point, truth.centreMm) <= Math.max(5, truth.diameterMm / 2));
    })
  );
}
