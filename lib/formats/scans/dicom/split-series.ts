import { cross, distance, dot, normalize } from '@/lib/domain/imaging/vector';
import type { DicomSlice } from './read-slices';

/** Below the finest clinical slice spacing, and above the rounding of positions. */
const SAME_PLACE_MM = 0.011;

export function groupBy<T>(values: T[], keyOf: (value: T) => unknown): T[][] {
  const groups = new Map<unknown, T[]>();
  for (const value of values) {
    const key = keyOf(value);
    const group = groups.get(key);
    if (group) group.push(value);
    else groups.set(key, [value]);
  }
  return [...groups.values()];
}

const samePlane = (a: DicomSlice, b: DicomSlice) =>
  [0, 1].every(
    (n) =>
      a.size[n] === b.size[n] &&
      Math.abs(a.pixelMm[n] - b.pixelMm[n]) < 5e-4 * a.pixelMm[n] &&
      distance(a.axes[n], b.axes[n]) < 1e-3,
  );

/** Groups of slices with one size, pixel spacing and orientation. */
export function splitByPlane(slices: DicomSlice[]): DicomSlice[][] {
  const groups: DicomSlice[][] = [];
  for (const slice of slices) {
    const group = groups.find(([first]) => samePlane(first, slice));
    if (group) group.push(slice);
    else groups.push([slice]);
  }
  return groups;
}

/** Numbers the distinct positions of parallel slices along their normal, towards the head, back or left. */
export function rankPositions(slices: DicomSlice[]): Map<DicomSlice, number> {
  const normal = normalize(cross(...slices[0].axes));
  const sign = Math.sign(normal.reduce((most, part) => (Math.abs(part) > Math.abs(most) ? part : most)));
  const placed = slices.map((slice) => ({ slice, depthMm: sign * dot(slice.positionMm, normal) }));
  placed.sort((a, b) => a.depthMm - b.depthMm);
  const tolerance = (slice: DicomSlice) => Math.min(SAME_PLACE_MM, (slice.thicknessMm ?? 1) / 10);
  let rank = 0;
  return new Map(
    placed.map(({ slice, depthMm }, n) => {
      if (n > 0 && depthMm - placed[n - 1].depthMm > tolerance(slice)) rank++;
      return [slice, rank];
    }),
  );
}

type Rank = (slice: DicomSlice) => number;

const mostAtOnePlace = (slices: DicomSlice[], rank: Rank) =>
  groupBy(slices, rank).reduce((most, group) => Math.max(most, group.length), 0);

/** Whether two of the groups are stacks that run through each other. */
function interleave(groups: DicomSlice[][], rank: Rank): boolean {
  const spans = groups
    .filter((group) => group.length >= 3)
    .map((group) => group.map(rank).sort((a, b) => a - b))
    .sort((a, b) => a[0] - b[0]);
  return spans.some((span, n) => n > 0 && span[1] < spans[n - 1][spans[n - 1].length - 1]);
}

/** With no attribute to go by, the order of acquisition decides. */
function splitByOrder(slices: DicomSlice[], rank: Rank): DicomSlice[][] {
  const ordered = slices.toSorted(
    (a, b) =>
      Number(a.acquisition[0]) - Number(b.acquisition[0]) ||
      (a.number ?? 0) - (b.number ?? 0) ||
      a.frame - b.frame,
  );
  // Either every position is repeated before the table moves on, or one pass follows another.
  if (rank(ordered[0]) === rank(ordered[1])) {
    const turn = new Map(
      groupBy(ordered, rank).flatMap((group) => group.map((slice, n) => [slice, n] as const)),
    );
    return groupBy(ordered, (slice) => turn.get(slice));
  }
  let pass = 0;
  const seen = new Set<number>();
  return groupBy(ordered, (slice) => {
    if (seen.has(rank(slice))) {
      pass++;
      seen.clear();
    }
    seen.add(rank(slice));
    return pass;
  });
}

export interface Acquisition {
  /** Sorted along the normal. */
  slices: DicomSlice[];
  /** No attribute told it from the others at the same positions. */
  guessed: boolean;
}

/**
 * Separates acquisitions that cover the same place. An acquisition number alone does not split a series,
 * since many scanners raise it at every turn of the gantry.
 */
export function splitAcquisitions(slices: DicomSlice[]): Acquisition[] {
  const ranks = rankPositions(slices);
  const rank: Rank = (slice) => ranks.get(slice) ?? 0;
  const layers = mostAtOnePlace(slices, rank);
  const splits = slices[0].acquisition.map((_, n) => groupBy(slices, (slice) => slice.acquisition[n]));
  const split =
    layers === 1
      ? splits.find((groups) => groups.every((group) => group.length >= 3) && interleave(groups, rank))
      : (splits.find(
          (groups) => groups.length === layers && groups.every((g) => mostAtOnePlace(g, rank) === 1),
        ) ?? splits.find((groups) => groups.length > 1 && groups.length <= layers + 2));
  if (split) return split.flatMap(splitAcquisitions);
  return (layers === 1 ? [slices] : splitByOrder(slices, rank)).map((group) => ({
    slices: group.toSorted((a, b) => rank(a) - rank(b)),
    guessed: layers > 1,
  }));
}
