import type { Grid } from '../imaging/grid';
import { add, distance, subtract, type Vec3 } from '../imaging/vector';
import { TIMEPOINTS, type Timepoint } from '../imaging/volume';
import { mapToFollowup, type Registration } from '../registration/registration';
import { networkInput, predictBothWays, type Model } from './network';
import {
  centroidMm,
  diameterMm,
  meanOver,
  median,
  pointOf,
  regionsAbove,
  shellAround,
  type Region,
} from './regions';
import type { LesionMeasurement } from './result';
import { centredGrid, perAxis, shifted } from './sampling';
import { showsPoint, type ScanPair } from './scope';
import type { Candidate } from './search';

/** One spot as both scans show it. At least one of them has a lesion there. */
export interface Sighting extends Record<Timepoint, LesionMeasurement | null> {
  locationMm: Record<Timepoint, Vec3>;
  largestMm: number;
  /** The network's belief, 0 to 1, that each date has or lacks the lesion as stated. */
  lesionScore: number;
  /** Its belief that the lesion changed. */
  changeScore: number;
  /** The change head's answer and the lesion's voxels, and where they lie in each scan. */
  patch: { grids: Record<Timepoint, Grid>; change: Float32Array; core: Region };
}

/** What one date's head shows at a candidate. */
interface Blob {
  /** The voxels above half the peak. */
  core: Region;
  peak: number;
  diameterMm: number;
}

const FAINTEST_PROBABILITY = 0.15;
const PRESENT_ABOVE = 0.5;
const SMALLEST_REMNANT_MM = 3;
/** How far the two dates' lesions may lie apart for want of alignment. */
const SLACK_MM = 4;
const NOTHING: Blob = { core: [], peak: 0, diameterMm: 0 };

/** The sides that the network was trained on. */
const patchSide = (lesionMm: number): number => (lesionMm <= 14 ? 32 : lesionMm <= 30 ? 48 : 72);

/** How the lung around a spot moved. At the spot itself, registration bends to hide a change of size. */
function surroundingShiftMm(registration: Registration, { pointMm, radiusMm }: Candidate): Vec3 {
  const shifts = shellAround(pointMm, radiusMm + 6).map((point) =>
    subtract(mapToFollowup(registration, point), point),
  );
  return perAxis((a) => median(shifts.map((shift) => shift[a])));
}

/** Rim voxels count in part, and against the peak, so that neither the grid nor doubt alters the size. */
function toBlob(probabilities: Float32Array, grid: Grid, region: Region): Blob {
  const peak = region.reduce((most, voxel) => Math.max(most, probabilities[voxel]), 0);
  return {
    core: region.filter((voxel) => probabilities[voxel] > peak / 2),
    peak,
    diameterMm: diameterMm(grid, region) * Math.cbrt(meanOver(probabilities, region) / peak),
  };
}

const mass = (blob: Blob): number => blob.peak ** 2 * blob.diameterMm;

function blobOn(probabilities: Float32Array, grid: Grid, { pointMm, radiusMm }: Candidate): Blob {
  return regionsAbove(probabilities, grid.size, FAINTEST_PROBABILITY)
    .map((region) => toBlob(probabilities, grid, region))
    .filter((blob) => blob.diameterMm >= SMALLEST_REMNANT_MM)
    .filter(({ core }) => distance(centroidMm(grid, core), pointMm) <= radiusMm + SLACK_MM)
    .reduce((best, blob) => (mass(blob) > mass(best) ? blob : best), NOTHING);
}

/** Looks again at a candidate with neither scan deformed, so that each size is true to its own scan. */
export async function measureCandidate(
  model: Model,
  pair: ScanPair,
  candidate: Candidate,
): Promise<Sighting | null> {
  const shiftMm = surroundingShiftMm(pair.registration, candidate);
  const side = patchSide(2 * candidate.radiusMm);
  const grid = centredGrid(candidate.pointMm, [side, side, side], model.spacingMm, pair.baseline.grid.axes);
  const grids = { baseline: grid, followup: shifted(grid, shiftMm) };
  const patches = {
    baseline: networkInput(model, pair.baseline, grids.baseline),
    followup: networkInput(model, pair.followup, grids.followup),
  };
  const predicted = await predictBothWays(model.network, patches, grid.size);
  const blobs = {
    baseline: blobOn(predicted.baseline, grid, candidate),
    followup: blobOn(predicted.followup, grid, candidate),
  };
  const [lesser, main] = TIMEPOINTS.toSorted((a, b) => mass(blobs[a]) - mass(blobs[b]));
  if (blobs[main] === NOTHING) return null;
  const { core } = blobs[main];
  const spotMm = centroidMm(grid, core);
  const onBoth = blobs[lesser].peak > PRESENT_ABOVE * blobs[main].peak;
  const largestMm = Math.max(blobs[main].diameterMm, onBoth ? blobs[lesser].diameterMm : 0);
  // The search saw only a part of it, or a squeezed form.
  if (patchSide(largestMm) > side) {
    return measureCandidate(model, pair, { pointMm: spotMm, radiusMm: largestMm / 2 });
  }

  const measure = (at: Timepoint): LesionMeasurement | null =>
    at === main || onBoth
      ? { point: centroidMm(grids[at], blobs[at].core), diameterMm: blobs[at].diameterMm }
      : null;
  const [baseline, followup] = [measure('baseline'), measure('followup')];
  return {
    baseline,
    followup,
    locationMm: { baseline: baseline?.point ?? spotMm, followup: followup?.point ?? add(spotMm, shiftMm) },
    largestMm,
    lesionScore: blobs[main].peak * (onBoth ? blobs[lesser].peak : 1 - blobs[lesser].peak),
    changeScore: Math.min(1, meanOver(predicted.change, core) / meanOver(predicted[main], core)),
    patch: { grids, change: predicted.change, core },
  };
}

/**
 * The part of a lesion that was scanned, or null where that is next to nothing. Beyond a scan's edge the network is
 * given the edge's values, and can take that streak for a lesion.
 */
export function scannedPart(
  scans: ScanPair,
  sighting: Sighting,
): Pick<Sighting, 'locationMm' | 'largestMm'> | null {
  const { grids, core } = sighting.patch;
  const scanned = core.filter((voxel) =>
    TIMEPOINTS.some((at) => sighting[at] && showsPoint(scans[at], pointOf(grids[at], voxel))),
  );
  const largestMm = diameterMm(grids.baseline, scanned);
  if (largestMm < SMALLEST_REMNANT_MM) return null;
  const [baseline, followup] = TIMEPOINTS.map((at) => centroidMm(grids[at], scanned));
  return { locationMm: { baseline, followup }, largestMm };
}
