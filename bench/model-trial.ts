import { CHANGE_TYPES, type ChangeType } from '@/lib/domain/benchmarks/delta/change-event';
import { findLungs, type LungMask } from '@/lib/domain/deltamed/lung-mask';
import { pointOf, shellAround } from '@/lib/domain/deltamed/regions';
import type { DeltaMedEvent } from '@/lib/domain/deltamed/result';
import { showsBall, type ScanPair } from '@/lib/domain/deltamed/scope';
import { sampleHu } from '@/lib/domain/imaging/resample';
import { distance, type Vec3 } from '@/lib/domain/imaging/vector';
import { TIMEPOINTS, type Timepoint, type Volume } from '@/lib/domain/imaging/volume';
import { seededRandom, type Random } from '@/lib/domain/random';
import { register } from '@/lib/domain/registration/register';
import { mapToFollowup } from '@/lib/domain/registration/registration';
import { lungAround, plantLesions, type Lesion } from '@/lib/testing/plant-lesion';
import type { RealNodule } from './model-nodules';

export const SITES = ['in open lung', 'on a vessel', 'on the pleura'] as const;

export interface Planted extends Record<Timepoint, Lesion | null> {
  type: ChangeType;
  largestMm: number;
  groundGlass: boolean;
  site: (typeof SITES)[number];
}

/** One trial's lesions: so many, whose larger size lies in this range. */
export interface Draw {
  count: number;
  fromMm: number;
  toMm: number;
}

export type Finding = Pick<DeltaMedEvent, 'type' | 'confidence' | Timepoint>;

const SMALLEST_MM = 6;
const CLEAR_MM = 14;
/** Lets a lesion touch the pleura, and keeps it from being buried in the wall. */
const LEAST_LUNG_AROUND = 0.7;
/** The largest real nodules stand in for masses. */
const LARGEST_NODULE_MM = 26;
const VESSEL_ABOVE_HU = -450;

export const isChange = ({ type }: { type: ChangeType }): boolean => type !== 'STABLE';

export const aligned = (baseline: Volume, followup: Volume): ScanPair => ({
  baseline,
  followup,
  registration: register(baseline, followup),
});

/** A change is at least 3 mm and 30%, and at most a doubling. */
function drawSizes(
  type: ChangeType,
  { fromMm, toMm }: Draw,
  random: Random,
): Record<Timepoint, number | null> {
  const between = (low: number, high: number): number => low * (high / low) ** random();
  if (type === 'INCREASED' || type === 'DECREASED') {
    const leastMm = Math.min(fromMm, SMALLEST_MM);
    const large = between(Math.max(fromMm, leastMm + 3), Math.max(toMm, leastMm + 3));
    const small = between(Math.max(leastMm, large / 2), Math.min(large - 3, large / 1.3));
    return type === 'INCREASED' ? { baseline: small, followup: large } : { baseline: large, followup: small };
  }
  const size = between(fromMm, toMm);
  return { baseline: type === 'NEW' ? null : size, followup: type === 'RESOLVED' ? null : size };
}

/** Where the lung mask ends, the lesion meets the chest wall, the diaphragm or the mediastinum. */
function siteOf(scan: Volume, lungs: LungMask, centreMm: Vec3, radiusMm: number): Planted['site'] {
  if (lungAround(lungs, centreMm, radiusMm + 1) < 0.85) return 'on the pleura';
  const inside = [0.3, 0.6, 0.9].flatMap((share) => shellAround(centreMm, share * radiusMm));
  return inside.some((point) => sampleHu(scan, point) > VESSEL_ABOVE_HU) ? 'on a vessel' : 'in open lung';
}

/** A small collection may have none of that size, and then gives its nearest. */
function nodulesOfAbout(sizeMm: number, nodules: RealNodule[]): RealNodule[] {
  const misfit = ({ diameterMm }: RealNodule): number => Math.abs(Math.log(diameterMm / sizeMm));
  const least = Math.min(...nodules.map(misfit));
  return nodules.filter((nodule) => misfit(nodule) < 0.4 || misfit(nodule) === least);
}

/** The types in turn, at random spots of the lung that both scans show. */
function drawLesions(pair: ScanPair, nodules: RealNodule[], draws: Draw[], random: Random): Planted[] {
  const pick = <T>(items: T[]): T => items[Math.floor(random() * items.length)];
  const lungs = findLungs(pair.baseline);
  const taken: { centreMm: Vec3; radiusMm: number }[] = [];
  const firstType = Math.floor(random() * CHANGE_TYPES.length);
  const drawOne = (draw: Draw, n: number): Planted => {
    const type = CHANGE_TYPES[(firstType + n) % CHANGE_TYPES.length];
    const sizes = drawSizes(type, draw, random);
    const largestMm = Math.max(sizes.baseline ?? 0, sizes.followup ?? 0);
    const radiusMm = largestMm / 2;
    const { shape, groundGlass } = pick(nodulesOfAbout(Math.min(largestMm, LARGEST_NODULE_MM), nodules));
    for (let tries = 0; tries < 10_000; tries++) {
      const centreMm = pointOf(lungs.grid, pick(lungs.voxels));
      const centres = { baseline: centreMm, followup: mapToFollowup(pair.registration, centreMm) };
      const free =
        taken.every((other) => distance(other.centreMm, centreMm) >= other.radiusMm + radiusMm + CLEAR_MM) &&
        lungAround(lungs, centreMm, radiusMm) >= LEAST_LUNG_AROUND &&
        TIMEPOINTS.every((at) => showsBall(pair[at], centres[at], radiusMm + 3));
      if (!free) continue;
      taken.push({ centreMm, radiusMm });
      const lesion = (at: Timepoint): Lesion | null =>
        sizes[at] ? { centreMm: centres[at], diameterMm: sizes[at], shape } : null;
      const site = siteOf(pair.baseline, lungs, centreMm, radiusMm);
      return {
        type,
        largestMm,
        groundGlass,
        site,
        baseline: lesion('baseline'),
        followup: lesion('followup'),
      };
    }
    throw new Error('The lungs have no room for so many lesions.');
  };
  return draws.flatMap((draw) => Array<Draw>(draw.count).fill(draw)).map(drawOne);
}

/** The pair with lesions in it, aligned afresh, because lesions pull on the registration. */
export function plantTrial(
  pair: ScanPair,
  nodules: RealNodule[],
  draws: Draw[],
  seed: number,
): { pair: ScanPair; planted: Planted[] } {
  const planted = drawLesions(pair, nodules, draws, seededRandom(seed));
  const [baseline, followup] = TIMEPOINTS.map((at) =>
    plantLesions(
      pair[at],
      planted.flatMap((lesion) => lesion[at] ?? []),
    ),
  );
  return { pair: aligned(baseline, followup), planted };
}

/** The right type, within 5 mm or the lesion's radius in each scan that has the lesion. */
export function isHit(planted: Planted, finding: Finding): boolean {
  return (
    finding.type === planted.type &&
    TIMEPOINTS.every((at) => {
      const [truth, found] = [planted[at], finding[at]];
      return !truth || (found && distance(found.point, truth.centreMm) <= Math.max(5, truth.diameterMm / 2));
    })
  );
}
