import { indexToPatient, type Grid } from '../imaging/grid';
import type { Vec3 } from '../imaging/vector';
import type { Runs } from './mask-set';
import type { AxialDiameter } from './measurements';

/** Adds a point to one side of a convex hull, held as i, j, i, j. `turn` is 1 for the side of low i. */
function extend(side: number[], i: number, j: number, turn: 1 | -1): void {
  for (let n = side.length; n >= 4; n -= 2) {
    const bend =
      (side[n - 2] - side[n - 4]) * (j - side[n - 3]) - (side[n - 1] - side[n - 3]) * (i - side[n - 4]);
    if (turn * bend < 0) break;
    side.length = n - 2;
  }
  side.push(i, j);
}

/** The corners of each slice's convex hull, as i, j, i, j: the only voxels at which a longest chord can end. */
function hullsOf(runs: Runs, { size: [columns, rows] }: Grid): Map<number, number[]> {
  const hulls = new Map<number, number[]>();
  for (let r = 0; r < runs.length;) {
    const k = Math.floor(runs[r] / (columns * rows));
    const [low, high]: number[][] = [[], []];
    while (r < runs.length && runs[r] < (k + 1) * columns * rows) {
      const row = Math.floor(runs[r] / columns);
      extend(low, runs[r] - row * columns, row - k * rows, 1);
      while (r < runs.length && runs[r] < (row + 1) * columns) r += 2;
      extend(high, runs[r - 1] - 1 - row * columns, row - k * rows, -1);
    }
    hulls.set(k, low.concat(high));
  }
  return hulls;
}

/** The longest chord from a corner of one hull to a corner of another, within the plane. */
function longestChord(
  a: number[],
  b: number[],
  [widthMm, heightMm]: Vec3,
): { mm2: number; p: number; q: number } {
  const best = { mm2: 0, p: 0, q: 0 };
  for (let p = 0; p < a.length; p += 2) {
    for (let q = a === b ? p + 2 : 0; q < b.length; q += 2) {
      const x = (a[p] - b[q]) * widthMm;
      const y = (a[p + 1] - b[q + 1]) * heightMm;
      if (x * x + y * y <= best.mm2) continue;
      best.mm2 = x * x + y * y;
      best.p = p;
      best.q = q;
    }
  }
  return best;
}

const atLeastAVoxel = (mm2: number, { spacingMm }: Grid): number =>
  Math.max(Math.sqrt(mm2), spacingMm[0], spacingMm[1]);

/** On a canonical grid. Where slices tie, the middle one is given. */
export function axialDiameter(runs: Runs, grid: Grid): AxialDiameter {
  const chords = [...hullsOf(runs, grid)].map(([slice, hull]) => ({
    slice,
    hull,
    ...longestChord(hull, hull, grid.spacingMm),
  }));
  const longestMm2 = Math.max(...chords.map((chord) => chord.mm2));
  const longest = chords.filter((chord) => chord.mm2 >= longestMm2 - 1e-6);
  const { slice, hull, p, q } = longest[longest.length >> 1];
  const end = (at: number): Vec3 => indexToPatient(grid, [hull[at], hull[at + 1], slice]);
  return { lengthMm: atLeastAVoxel(longestMm2, grid), endsMm: [end(p), end(q)], slice };
}

export function diameter3dMm(runs: Runs, grid: Grid): number {
  const hulls = [...hullsOf(runs, grid)];
  let longestMm2 = 0;
  hulls.forEach(([k, hull], at) => {
    for (const [otherK, other] of hulls.slice(at)) {
      const alongMm = (otherK - k) * grid.spacingMm[2];
      longestMm2 = Math.max(longestMm2, longestChord(hull, other, grid.spacingMm).mm2 + alongMm ** 2);
    }
  });
  return atLeastAVoxel(longestMm2, grid);
}
