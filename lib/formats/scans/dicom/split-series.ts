import { cross, distance, dot, normalize } from '@/lib/domain/imaging/vector';
import type { DicomSlice } from './read-slices';

/** Below the finest clinical slice spacing, and above the rounding of positions. */
const SAME_PLACE_MM = 0.06;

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

function continues(pass: number[], block: number[]): boolean {
  const travel = pass[pass.length - 1] - pass[0];
  const above = Math.min(...block) > Math.max(...pass);
  const below = Math.max(...block) < Math.min(...pass);
  return (above && travel >= 0) || (below && travel <= 0);
}

/** With no attribute to go by, the order of acquisition decides. */
function splitByOrder(slices: DicomSlice[], rank: Rank): DicomSlice[][] {
  const ordered = slices.toSorted(
    (a, b) =>
      Number(a.acquisition[0]) - Number(b.acquisition[0]) ||
      (a.number ?? 0) - (b.number ?? 0) ||
      a.frame - b.frame,
  );
  // A block is the slices of one turn of the gantry, where the acquisition number shows them.
  const turns = groupBy(ordered, (slice) => slice.acquisition[0]);
  const blocks = turns.every((turn) => mostAtOnePlace(turn, rank) === 1)
    ? turns
    : ordered.map((slice) => [slice]);
  const places = groupBy(ordered, rank);
  // In a cine scan, each position is repeated before the table moves on.
  if (
    rank(blocks[0][0]) === rank(blocks[1][0]) &&
    places.every((place) => place.length === places[0].length)
  ) {
    return places[0].map((_, n) => places.map((place) => place[n]));
  }
  // Otherwise a pass lasts while the table keeps its direction.
  const passes: DicomSlice[][] = [];
  for (const block of blocks) {
    const pass = passes.at(-1);
    if (pass && continues(pass.map(rank), block.map(rank))) pass.push(...block);
    else passes.push([...block]);
  }
  return passes;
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
  if (slices.length === 1) return [{ slices, guessed: false }];
  const ranks = rankPositions(slices);
  const rank: Rank = (slice) => ranks.get(slice) ?? 0;
  const layers = mostAtOnePlace(slices, rank);
  const splits = slices[0].acquisition.map((_, n) => groupBy(slices, (slice) => slice.acquisition[n]));
  const layersOf = (groups: DicomSlice[][]) =>
    groups.reduce((sum, group) => sum + mostAtOnePlace(group, rank), 0);
  const split = splits.find((groups) =>
    layers === 1
      ? groups.every((group) => group.length >= 3) && interleave(groups, rank)
      : groups.length > 1 && layersOf(groups) === layers,
  );
  if (split) return split.flatMap(splitAcquisitions);
  return (layers === 1 ? [slices] : splitByOrder(slices, rank)).map((group) => ({
    slices: group.toSorted((a, b) => rank(a) - rank(b)),
    guessed: layers > 1,
  }));
}
