import { dot, sum } from './coefficients';
import { correlationInterval } from './interval';
import { jackknifeError } from './jackknife';
import { estimateOf, undefinedBecause, type Statistic } from './statistic';
import { byPatient } from './units';

export interface Point {
  x: number;
  y: number;
  cluster?: string;
}

/** Ranks change with each patient left out, so beyond this many they are left out in groups. */
const MAX_GROUPS = 100;

/** A point with its values' places among the distinct values, and the group that it is left out with. */
interface Ranked extends Point {
  xLevel: number;
  yLevel: number;
  group: number;
}

function levelsOf(values: number[]): Map<number, number> {
  return new Map([...new Set(Float64Array.from(values).sort())].map((value, level) => [value, level]));
}

function countLevels(points: Ranked[], level: 'xLevel' | 'yLevel', size: number): Float64Array {
  const counts = new Float64Array(size);
  for (const point of points) counts[point[level]]++;
  return counts;
}

function pearsonOf(points: Ranked[], xOf: (point: Ranked) => number, yOf: (point: Ranked) => number): number {
  // Measured from the first point, so that a constant has exactly no spread.
  const [x0, y0, n] = [xOf(points[0]), yOf(points[0]), points.length];
  let [x, y, xx, yy, xy] = [0, 0, 0, 0, 0];
  for (const point of points) {
    const dx = xOf(point) - x0;
    const dy = yOf(point) - y0;
    x += dx;
    y += dy;
    xx += dx * dx;
    yy += dy * dy;
    xy += dx * dy;
  }
  const r = (xy - (x * y) / n) / Math.sqrt((xx - (x * x) / n) * (yy - (y * y) / n));
  return Math.max(-1, Math.min(1, r));
}

function midRanks(counts: Float64Array): Float64Array {
  let below = 0;
  return counts.map((count) => (below += count) - count / 2);
}

/** Tau-b of points sorted by x and then y, counting discordant pairs in a Fenwick tree. */
function kendallOf(points: Ranked[], xCounts: Float64Array, yCounts: Float64Array): number {
  const tree = new Int32Array(yCounts.length + 1);
  let [discordant, tiedInBoth, run] = [0, 0, 0];
  points.forEach(({ xLevel, yLevel }, seen) => {
    run = seen > 0 && points[seen - 1].xLevel === xLevel && points[seen - 1].yLevel === yLevel ? run + 1 : 0;
    tiedInBoth += run;
    discordant += seen;
    for (let node = yLevel + 1; node > 0; node -= node & -node) discordant -= tree[node];
    for (let node = yLevel + 1; node < tree.length; node += node & -node) tree[node]++;
  });
  const pairs = (points.length * (points.length - 1)) / 2;
  const [xTies, yTies] = [xCounts, yCounts].map((counts) => (dot(counts, counts) - sum(counts)) / 2);
  return (pairs - xTies - yTies + tiedInBoth - 2 * discordant) / Math.sqrt((pairs - xTies) * (pairs - yTies));
}

export function correlations(
  points: readonly Point[],
): Record<'pearson' | 'spearman' | 'kendall', Statistic> {
  const [xLevels, yLevels] = [levelsOf(points.map(({ x }) => x)), levelsOf(points.map(({ y }) => y))];
  if (points.length < 3 || xLevels.size < 2 || yLevels.size < 2) {
    const none = undefinedBecause(
      points.length < 3
        ? 'A correlation needs three pairs of values.'
        : 'One of the two quantities does not vary.',
    );
    return { pearson: none, spearman: none, kendall: none };
  }
  const patients = byPatient(points);
  const groupCount = Math.min(MAX_GROUPS, patients.length);
  const ranked = patients
    .flatMap((own, patient) =>
      own.map(({ x, y }): Ranked => {
        return {
          x,
          y,
          xLevel: xLevels.get(x) ?? 0,
          yLevel: yLevels.get(y) ?? 0,
          group: patient % groupCount,
        };
      }),
    )
    .sort((a, b) => a.xLevel - b.xLevel || a.yLevel - b.yLevel);

  const valuesOf = (kept: Ranked[]): number[] => {
    if (kept.length < 2) return [NaN, NaN, NaN];
    const [xCounts, yCounts] = [
      countLevels(kept, 'xLevel', xLevels.size),
      countLevels(kept, 'yLevel', yLevels.size),
    ];
    const [xRanks, yRanks] = [midRanks(xCounts), midRanks(yCounts)];
    return [
      pearsonOf(
        kept,
        ({ x }) => x,
        ({ y }) => y,
      ),
      pearsonOf(
        kept,
        ({ xLevel }) => xRanks[xLevel],
        ({ yLevel }) => yRanks[yLevel],
      ),
      kendallOf(kept, xCounts, yCounts),
    ];
  };
  const refits = Array.from({ length: groupCount }, (_, out) =>
    valuesOf(ranked.filter(({ group }) => group !== out)),
  );
  const [pearson, spearman, kendall] = valuesOf(ranked).map((estimate, at) => {
    const error = jackknifeError(refits.map((values) => values[at]));
    return estimateOf(
      estimate,
      correlationInterval({ estimate, error }, groupCount),
      points.length,
      patients.length,
    );
  });
  return { pearson, spearman, kendall };
}
