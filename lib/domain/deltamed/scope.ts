import type { Vec3 } from '../imaging/vector';
import { isPadding, TIMEPOINTS, type Timepoint, type Volume } from '../imaging/volume';
import { mapToBaseline, mapToFollowup, type Registration } from '../registration/registration';
import { findLungs, type LungMask } from './lung-mask';
import { lungHeightMm, lungLayout, type LungLayout } from './lung-place';
import { pointOf, shellAround, voxelAt } from './regions';

export interface ScanPair extends Record<Timepoint, Volume> {
  registration: Registration;
}

/** The lung that can be compared. */
export interface Scope {
  lungs: Record<Timepoint, LungMask>;
  /** The scan that shows more of the lungs' height, and so is the better guide to side and zone. */
  guide: { timepoint: Timepoint; layout: LungLayout };
  /** A sample of the lung that both scans show, in the baseline's space. */
  sharedPointsMm: Vec3[];
  /** How much of one scan's lung the other shows too; the smaller of the two shares. */
  sharedFraction: number;
}

/** An adult's lungs are taller; an abdominal scan shows less. */
const SHORTEST_LUNG_MM = 140;
const SMALLEST_SHARED_FRACTION = 0.15;
const SAMPLE_EVERY = 11;
const PURPOSE = 'DeltaMed looks only for lung nodules and masses in chest CT, and assessed nothing here.';

export function showsPoint({ grid, hu }: Volume, pointMm: Vec3): boolean {
  const voxel = voxelAt(grid, pointMm);
  return voxel !== null && !isPadding(hu[voxel]);
}

/** Whether the scan has real voxels throughout a ball: it is not cut off, and lacks no slice there. */
export function showsBall(scan: Volume, centreMm: Vec3, radiusMm: number): boolean {
  for (let reachMm = radiusMm; reachMm > -1; reachMm--) {
    if (!shellAround(centreMm, reachMm).every((pointMm) => showsPoint(scan, pointMm))) return false;
  }
  return true;
}

const samplePoints = ({ grid, voxels }: LungMask): Vec3[] =>
  voxels.filter((_, n) => n % SAMPLE_EVERY === 0).map((voxel) => pointOf(grid, voxel));

/** The scope, or a sentence that says why the model cannot judge the pair. Coarse copies save time. */
export function assessScope(pair: ScanPair, coarse: Record<Timepoint, Volume> = pair): Scope | string {
  const lungs = { baseline: findLungs(coarse.baseline), followup: findLungs(coarse.followup) };
  const lacking = TIMEPOINTS.filter((timepoint) => lungs[timepoint].voxels.length === 0);
  if (lacking.length > 0) {
    const names = { baseline: 'the baseline scan', followup: 'the follow-up scan' };
    return `No lungs were found in ${lacking.length === 2 ? 'either scan' : names[lacking[0]]}. ${PURPOSE}`;
  }

  const [guide] = TIMEPOINTS.map((timepoint) => ({ timepoint, layout: lungLayout(lungs[timepoint]) })).sort(
    (a, b) => lungHeightMm(b.layout) - lungHeightMm(a.layout),
  );
  const heightMm = lungHeightMm(guide.layout);
  if (heightMm < SHORTEST_LUNG_MM && !guide.layout.whole) {
    return `These scans show only about ${Math.ceil(heightMm / 10)} cm of the lungs' height. ${PURPOSE}`;
  }

  const { registration } = pair;
  if (registration.quality.grade === 'poor') {
    return 'The two scans could not be aligned well enough to compare, so DeltaMed assessed nothing.';
  }
  const before = samplePoints(lungs.baseline);
  const after = samplePoints(lungs.followup);
  const beforeShared = before.filter((point) =>
    showsPoint(pair.followup, mapToFollowup(registration, point)),
  );
  const afterShared = after
    .map((point) => mapToBaseline(registration, point))
    .filter((point) => showsPoint(pair.baseline, point));
  const sharedFraction = Math.min(beforeShared.length / before.length, afterShared.length / after.length);
  if (sharedFraction < SMALLEST_SHARED_FRACTION) {
    return 'The two scans have too little lung in common to compare, so DeltaMed assessed nothing.';
  }
  return { lungs, guide, sharedPointsMm: beforeShared.concat(afterShared), sharedFraction };
}
