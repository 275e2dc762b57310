import { median } from '../../deltamed/regions';
import { sampleHu } from '../../imaging/resample';
import { add, scale, type Vec3 } from '../../imaging/vector';
import type { Volume } from '../../imaging/volume';

/** The furthest that an edge is sought from the click. */
export const REACH_MM = 40;
const STEP_MM = 0.25;
const RAY_COUNT = 300;

/** Spread evenly over the sphere, on a Fibonacci spiral. */
export const DIRECTIONS = Array.from({ length: RAY_COUNT }, (_, n): Vec3 => {
  const z = 1 - (2 * n + 1) / RAY_COUNT;
  const angle = n * Math.PI * (3 - Math.sqrt(5));
  return [Math.sqrt(1 - z * z) * Math.cos(angle), Math.sqrt(1 - z * z) * Math.sin(angle), z];
});

/** The median HU at a distance from a point; vessels and noise do not move it. NaN where most rays have left the scan. */
export function shellHu(volume: Volume, centreMm: Vec3, radiusMm: number): number {
  const values = DIRECTIONS.map((direction) => sampleHu(volume, add(centreMm, scale(direction, radiusMm))));
  const known = values.filter((hu) => !Number.isNaN(hu));
  return known.length < RAY_COUNT / 4 ? NaN : median(known);
}

export interface Contrast {
  insideHu: number;
  outsideHu: number;
}

const LEAST_CONTRAST_HU = 25;
const LUNG_HU = -600;
/** In the lung, a step smaller than this is taken for the nodule's own texture. */
const TEXTURE_HU = 200;

/** The lesion's density and that of what surrounds it, from the first step in the profile of shells. */
export function contrastAround(volume: Volume, seedMm: Vec3): Contrast | null {
  const profile = Array.from({ length: REACH_MM }, (_, mm) => shellHu(volume, seedMm, Math.max(0.5, mm)));
  const insideHu = (profile[0] + profile[1]) / 2;
  const isLevel = (mm: number): boolean =>
    Math.abs(profile[mm + 2] - profile[mm]) < 0.06 * Math.abs(profile[mm] - insideHu);
  const levelAfter = (isPast: (hu: number) => boolean): number | undefined => {
    const past = profile.flatMap((hu, mm) => (isPast(hu) ? [mm] : []));
    const level = past.find(isLevel);
    return level === undefined ? profile[past.at(-1) ?? -1] : profile[level + 2];
  };
  const firstHu = levelAfter((hu) => Math.abs(hu - insideHu) >= LEAST_CONTRAST_HU);
  if (firstHu === undefined) return null;
  const lungHu = levelAfter((hu) => hu < Math.min(LUNG_HU, insideHu - 4 * LEAST_CONTRAST_HU));
  const outsideHu = lungHu !== undefined && Math.abs(firstHu - insideHu) < TEXTURE_HU ? lungHu : firstHu;
  // Aerated lung is darker than all around it, and is no lesion.
  return insideHu < LUNG_HU && outsideHu > insideHu - 4 * LEAST_CONTRAST_HU ? null : { insideHu, outsideHu };
}

/** A ray that runs this many times further than most has gone down a vessel or along the pleura. */
const STRAY_RATIO = 1.8;

/** Where rays from a point first leave the lesion, without those that strayed or never left. */
export function edgePoints(volume: Volume, fromMm: Vec3, isInside: (hu: number) => boolean): Vec3[] {
  const hits = DIRECTIONS.flatMap((direction) => {
    for (let mm = STEP_MM; mm <= REACH_MM; mm += STEP_MM) {
      const hu = sampleHu(volume, add(fromMm, scale(direction, mm)));
      if (Number.isNaN(hu)) break;
      if (!isInside(hu)) return [{ direction, mm }];
    }
    return [];
  });
  const limitMm = STRAY_RATIO * median(hits.map(({ mm }) => mm));
  return hits.filter(({ mm }) => mm <= limitMm).map(({ direction, mm }) => add(fromMm, scale(direction, mm)));
}
