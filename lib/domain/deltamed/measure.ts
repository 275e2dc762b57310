import type { Grid } from '../imaging/grid';
import { add, distance, subtract, type Vec3 } from '../imaging/vector';
import { TIMEPOINTS, type Timepoint } from '../imaging/volume';
import { mapToFollowup, type Registration } from '../registration/registration';
import { networkInput, predictBothWays, type Model } from './network';
import { centroidMm, diameterMm, meanOver, median, regionsAbove, shellAround, type Region } from './regions';
import { centredGrid, perAxis, shifted } from './sampling';
import type { LesionMeasurement } from './result';
import type { ScanPair } from './scope';
import type { Candidate } from './search';

/** One spot as both scans show it. At least one of them has a lesion there. */
export interface Sighting extends Record<Timepoint, LesionMeasurement | null> {
  locationMm: Record<Timepoint, Vec3>;
  largestMm: number;
  /** The network's mean probabilities over the larger of the two lesions. */
  lesionScore: number;
  changeScore: number;
  /** The change head's answer, and where it lies in each scan. */
  patch: { grids: Record<Timepoint, Grid>; change: Float32Array };
}

const PATCH_SIZE: Vec3 = [48, 48, 48];
const SMALLEST_REMNANT_MM = 3.5;
/** A doubtful trace of under half the diameter is more often a vessel that the lesion lay on. */
const LEAST_TRACE_SCORE = 0.7;
/** How far the two dates' lesions may lie apart for want of alignment. */
const SLACK_MM = 4;

/** How the lung around a spot moved. At the spot itself, registration bends to hide a change of size. */
function surroundingShiftMm(registration: Registration, { pointMm, radiusMm }: Candidate): Vec3 {
  const shifts = shellAround(pointMm, radiusMm + 6).map((point) =>
    subtract(mapToFollowup(registration, point), point),
  );
  return perAxis((a) => median(shifts.map((shift) => shift[a])));
}

/** The largest lesion that lies on the candidate. */
function lesionOn(probabilities: Float32Array, grid: Grid, { pointMm, radiusMm }: Candidate): Region {
  return regionsAbove(probabilities, grid.size, 0.5)
    .filter((region) => diameterMm(grid, region) >= SMALLEST_REMNANT_MM)
    .filter((region) => distance(centroidMm(grid, region), pointMm) <= radiusMm + SLACK_MM)
    .reduce((largest, region) => (region.length > largest.length ? region : largest), []);
}

/** Looks again at a candidate with neither scan deformed, so that each size is true to its own scan. */
export async function measureCandidate(
  model: Model,
  pair: ScanPair,
  candidate: Candidate,
): Promise<Sighting | null> {
  const shiftMm = surroundingShiftMm(pair.registration, candidate);
  const grid = centredGrid(candidate.pointMm, PATCH_SIZE, model.spacingMm, pair.baseline.grid.axes);
  const grids = { baseline: grid, followup: shifted(grid, shiftMm) };
  const patches = {
    baseline: networkInput(model, pair.baseline, grids.baseline),
    followup: networkInput(model, pair.followup, grids.followup),
  };
  const predicted = await predictBothWays(model.network, patches, PATCH_SIZE);
  const regions = {
    baseline: lesionOn(predicted.baseline, grid, candidate),
    followup: lesionOn(predicted.followup, grid, candidate),
  };
  const [smaller, larger] = TIMEPOINTS.toSorted((a, b) => regions[a].length - regions[b].length);
  if (regions[larger].length === 0) return null;
  const isTrace = regions[smaller].length < regions[larger].length / 8;
  if (isTrace && meanOver(predicted[smaller], regions[smaller]) < LEAST_TRACE_SCORE) regions[smaller] = [];

  const measure = (timepoint: Timepoint): LesionMeasurement | null => {
    const region = regions[timepoint];
    if (region.length === 0) return null;
    return { point: centroidMm(grids[timepoint], region), diameterMm: diameterMm(grid, region) };
  };
  const baseline = measure('baseline');
  const followup = measure('followup');
  const spotMm = centroidMm(grid, regions[larger]);
  return {
    baseline,
    followup,
    locationMm: { baseline: baseline?.point ?? spotMm, followup: followup?.point ?? add(spotMm, shiftMm) },
    largestMm: diameterMm(grid, regions[larger]),
    lesionScore: meanOver(predicted[larger], regions[larger]),
    changeScore: meanOver(predicted.change, regions[larger]),
    patch: { grids, change: predicted.change },
  };
}
