export type Point = [number, number];

/** Catmull and Rom's spline between b and c, for any number of coordinates. */
function spline<Row extends number[]>(a: Row, b: Row, c: Row, d: Row, t: number): Row {
  return b.map(
    (_, n) =>
      b[n] +
      0.5 *
        t *
        (c[n] - a[n] + t * (2 * a[n] - 5 * b[n] + 4 * c[n] - d[n] + t * (3 * (b[n] - c[n]) + d[n] - a[n]))),
  ) as Row;
}

/** The point at a fractional index of a closed curve through the knots. */
export function alongLoop(knots: Point[], index: number): Point {
  const whole = Math.floor(index);
  const knot = (step: number) => knots[(whole + step + knots.length) % knots.length];
  return spline(knot(-1), knot(0), knot(1), knot(2), index - whole);
}

export const smoothLoop = (knots: Point[]): Point[] =>
  Array.from({ length: knots.length * 6 }, (_, step) => alongLoop(knots, step / 6));

export function smoothPath<Row extends number[]>(knots: Row[], steps = 4): Row[] {
  const knot = (index: number) => knots[Math.max(0, Math.min(knots.length - 1, index))];
  return Array.from({ length: (knots.length - 1) * steps + 1 }, (_, step) => {
    const whole = Math.floor(step / steps);
    return spline(knot(whole - 1), knot(whole), knot(whole + 1), knot(whole + 2), step / steps - whole);
  });
}

/** Smooth values at any height, from rows of [z, ...values] that run from head to foot. */
export function profile(rows: number[][]): (zMm: number) => number[] {
  const last = rows.length - 1;
  const slope = (row: number, column: number) => {
    const [above, below] = [rows[Math.max(0, row - 1)], rows[Math.min(last, row + 1)]];
    return (below[column] - above[column]) / (below[0] - above[0]);
  };
  return (zMm) => {
    const z = Math.max(rows[last][0], Math.min(rows[0][0], zMm));
    const next = Math.max(
      1,
      rows.findIndex(([level]) => level <= z),
    );
    const [from, to] = [rows[next - 1], rows[next]];
    const span = to[0] - from[0];
    const t = (z - from[0]) / span;
    return from.slice(1).map((value, n) => {
      const bend = (1 - t) * slope(next - 1, n + 1) - t * slope(next, n + 1);
      return mix(value, to[n + 1], t * t * (3 - 2 * t)) + span * t * (1 - t) * bend;
    });
  };
}

export const mix = (a: number, b: number, share: number): number => a + (b - a) * share;

export const clamp01 = (value: number): number => (value < 0 ? 0 : value > 1 ? 1 : value);

/** Evenly spaced values, both ends included. */
export const spaced = (from: number, to: number, count: number): number[] =>
  Array.from({ length: count }, (_, step) => mix(from, to, step / (count - 1)));

/** A whole outline from its left half, which starts and ends on the midline. */
export const mirrored = (half: Point[]): Point[] => [
  ...half,
  ...half
    .slice(1, -1)
    .map(([x, y]): Point => [-x, y])
    .reverse(),
];

export const oval = ([x, y]: Point, halfWidth: number, halfDepth: number): Point[] =>
  spaced(0, 2 * Math.PI, 25).map((angle) => [
    x + halfWidth * Math.cos(angle),
    y + halfDepth * Math.sin(angle),
  ]);
