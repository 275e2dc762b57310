import { groupBy } from '../group-by';
import { covers, indexToPatient, patientToIndex } from '../imaging/grid';
import { distance, type Vec3 } from '../imaging/vector';
import { mapToBaseline, mapToFollowup, type Registration } from '../registration/registration';
import { Groups } from './components';
import { findLesions, runsByCanonicalName } from './lesions';
import type { MaskSet, Runs } from './mask-set';
import type { LesionMatch, MeasuredLesion, Measurements } from './measurements';
import { LESION_LABELS, type LesionType } from './names';
import { regridMasks } from './regrid';
import { holds, indexOfVoxel } from './runs';

export interface MeasuredMasks {
  masks: MaskSet;
  measurements: Measurements;
}

/** Lesions that do not overlap once aligned are the same if their surfaces lie this near: organs slide with breath. */
const SLIDE_MM = 10;
const SAMPLES = 500;
/** Of the smaller lesion. Less is a graze between neighbours. */
const LEAST_OVERLAP = 0.1;

interface Placed {
  lesion: MeasuredLesion;
  runs: Runs;
  /** Evenly spread voxels of the lesion, at their places in the other scan. */
  mappedMm: Vec3[];
}

function place({ masks, measurements }: MeasuredMasks, map: (pointMm: Vec3) => Vec3): Placed[] {
  const { grid } = measurements;
  return findLesions(runsByCanonicalName(regridMasks(masks, grid)), grid).map(({ runs }, at) => {
    const lesion = measurements.lesions[at];
    const stride = Math.max(1, lesion.voxelCount / SAMPLES);
    const mappedMm: Vec3[] = [];
    for (let r = 0, passed = 0, next = 0; r < runs.length; r += 2) {
      const length = runs[r + 1] - runs[r];
      for (; next < passed + length; next += stride)
        mappedMm.push(
          map(indexToPatient(grid, indexOfVoxel(runs[r] + Math.floor(next - passed), grid.size))),
        );
      passed += length;
    }
    return { lesion, runs, mappedMm };
  });
}

const shareOf = (points: Vec3[], test: (point: Vec3) => boolean): number =>
  points.filter(test).length / points.length;

const shareInside = ({ mappedMm }: Placed, { runs }: Placed, { grid }: Measurements): number =>
  shareOf(mappedMm, (point) => holds(runs, grid.size, ...patientToIndex(grid, point)));

const radiusMm = ({ volumeCm3 }: MeasuredLesion): number => Math.cbrt((750 * volumeCm3) / Math.PI);

const includesType = (label: LesionType, type: LesionType): boolean =>
  label === type || label === 'lesion' || (label === 'tumor' && (type === 'pdac' || type === 'pnet'));

/** Whether the other date would have shown the lesion: its place was scanned, and such lesions were drawn. */
function isAssessable({ lesion, mappedMm }: Placed, other: Measurements): boolean {
  const declared = other.lesionLabels.some((label) => {
    const { site, type } = LESION_LABELS[label];
    return lesion.labels.includes(label) || (site === lesion.site && includesType(type, lesion.type));
  });
  return declared && shareOf(mappedMm, (point) => covers(other.grid, point)) >= 0.9;
}

/** Every lesion of either date is in exactly one match. */
export function matchLesions(
  baseline: MeasuredMasks,
  followup: MeasuredMasks,
  registration: Registration,
): LesionMatch[] {
  const before = place(baseline, (point) => mapToFollowup(registration, point));
  const after = place(followup, (point) => mapToBaseline(registration, point));
  const pairs = before.flatMap((old, a) => {
    const centreMm = mapToFollowup(registration, old.lesion.centroidMm);
    return after.flatMap((now, b) => {
      if (old.lesion.host !== now.lesion.host) return [];
      const apartMm = distance(centreMm, now.lesion.centroidMm);
      if (apartMm > old.lesion.diameter3dMm + now.lesion.diameter3dMm + SLIDE_MM) return [];
      const overlap = Math.max(
        shareInside(old, now, followup.measurements),
        shareInside(now, old, baseline.measurements),
      );
      return [
        { a, b: before.length + b, overlap, gapMm: apartMm - radiusMm(old.lesion) - radiusMm(now.lesion) },
      ];
    });
  });

  const groups = new Groups(before.length + after.length);
  const matched = new Set<number>();
  const join = ({ a, b }: { a: number; b: number }): void => {
    groups.join(a, b);
    matched.add(a).add(b);
  };
  pairs.filter((pair) => pair.overlap >= LEAST_OVERLAP).forEach(join);
  for (const pair of pairs.filter(({ gapMm }) => gapMm <= SLIDE_MM).sort((p, q) => p.gapMm - q.gapMm))
    if (!matched.has(pair.a) && !matched.has(pair.b)) join(pair);

  const all = [...before, ...after];
  return [...groupBy([...all.keys()], (at) => groups.of(at)).values()].map((members) => {
    const numbers = (isOld: boolean): number[] =>
      members.filter((at) => at < before.length === isOld).map((at) => all[at].lesion.number);
    const dates = { baseline: numbers(true), followup: numbers(false) };
    if (members.length > 1) return { status: 'matched', ...dates };
    const isOld = dates.baseline.length > 0;
    const assessable = isAssessable(all[members[0]], (isOld ? followup : baseline).measurements);
    return { status: !assessable ? 'not-assessable' : isOld ? 'resolved' : 'new', ...dates };
  });
}
