import { centreMm, indexToPatient, patientToIndex, type Grid } from '../imaging/grid';
import { add, dot, scale, subtract, type Vec3 } from '../imaging/vector';
import type { Timepoint } from '../imaging/volume';
import {
  mapToBaseline,
  mapToFollowup,
  translationRegistration,
  type Registration,
} from '../registration/registration';

/** How the two panes follow each other. */
export interface Link {
  grids: Record<Timepoint, Grid>;
  registration: Registration;
  /** The reader's correction, along the follow-up's slice axis. */
  nudgeMm: number;
}

export const otherThan = (timepoint: Timepoint): Timepoint =>
  timepoint === 'baseline' ? 'followup' : 'baseline';

/** A missing or poor registration gives way to matching the scans' centres. */
export function linkOf(grids: Link['grids'], registration: Registration | null, nudgeMm: number): Link {
  if (registration && registration.quality.grade !== 'poor') return { grids, registration, nudgeMm };
  return {
    grids,
    registration: translationRegistration(subtract(centreMm(grids.followup), centreMm(grids.baseline))),
    nudgeMm,
  };
}

export function matchingPoint({ grids, registration, nudgeMm }: Link, from: Timepoint, pointMm: Vec3): Vec3 {
  const nudge = scale(grids.followup.axes[2], nudgeMm);
  return from === 'baseline'
    ? add(mapToFollowup(registration, pointMm), nudge)
    : mapToBaseline(registration, subtract(pointMm, nudge));
}

/** The point moved along the slice axis onto slice k. */
export function onSlice(grid: Grid, pointMm: Vec3, k: number): Vec3 {
  const [i, j] = patientToIndex(grid, pointMm);
  return indexToPatient(grid, [i, j, k]);
}

export const clampSlice = (grid: Grid, k: number): number => Math.max(0, Math.min(grid.size[2] - 1, k));

/** The nearest slice, and whether the point lies beyond the scan's ends. */
export function sliceAt(grid: Grid, pointMm: Vec3): { slice: number; beyond: boolean } {
  const k = Math.round(patientToIndex(grid, pointMm)[2]);
  const slice = clampSlice(grid, k);
  return { slice, beyond: slice !== k };
}

/** The nudge under which the two points are on matching slices. */
export function nudgeBetween(link: Link, pointsMm: Record<Timepoint, Vec3>): number {
  return dot(
    subtract(pointsMm.followup, mapToFollowup(link.registration, pointsMm.baseline)),
    link.grids.followup.axes[2],
  );
}
