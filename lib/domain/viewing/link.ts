import { centreMm, type Grid } from '../imaging/grid';
import { add, subtract, type Vec3 } from '../imaging/vector';
import type { Timepoint } from '../imaging/volume';
import {
  mapToBaseline,
  mapToFollowup,
  translationRegistration,
  type Registration,
} from '../registration/registration';

/** The scans on the two sides. A case with one scan has it on both. */
export interface Pair {
  grids: Record<Timepoint, Grid>;
  registration: Registration | null;
}

export const otherThan = (timepoint: Timepoint): Timepoint =>
  timepoint === 'baseline' ? 'followup' : 'baseline';

export const isRegistered = ({ registration }: Pair): boolean =>
  registration !== null && registration.quality.grade !== 'poor';

/** A missing or poor registration gives way to matching the scans' centres. */
function mappingOf(pair: Pair): Registration {
  if (pair.registration && isRegistered(pair)) return pair.registration;
  return translationRegistration(subtract(centreMm(pair.grids.followup), centreMm(pair.grids.baseline)));
}

/** The same anatomy in the other scan. `nudgeMm` is the reader's correction, in the follow-up's space. */
export function matchingPoint(pair: Pair, nudgeMm: Vec3, from: Timepoint, pointMm: Vec3): Vec3 {
  return from === 'baseline'
    ? add(mapToFollowup(mappingOf(pair), pointMm), nudgeMm)
    : mapToBaseline(mappingOf(pair), subtract(pointMm, nudgeMm));
}

/** The nudge under which the two points match. */
export const nudgeBetween = (pair: Pair, pointsMm: Record<Timepoint, Vec3>): Vec3 =>
  subtract(pointsMm.followup, mapToFollowup(mappingOf(pair), pointsMm.baseline));
