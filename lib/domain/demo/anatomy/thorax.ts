/**
 * The outlines of the standard chest, in LPS millimetres with z = 0 at the carina.
 * A bearing runs round one side, from 0 at the sternum through 4.5 at the flank to 9 at the spine.
 */
import { alongLoop, mirrored, mix, profile, smoothLoop, spaced, type Point } from '../drawing/curve';

/** The sign of x on the patient's right and left. */
export const SIDES = [-1, 1];

/** z, the centre's y, half the width and half the depth of the vertebral bodies. */
export const spineAt = profile([
  [135, 20, 12, 9],
  [90, 34, 14, 10],
  [50, 47, 14, 12],
  [0, 56, 15, 13.5],
  [-50, 59, 16, 15],
  [-100, 56, 18, 15.5],
  [-150, 49, 20, 16],
  [-230, 36, 22, 17],
]);

/** z, half the width, the front and the back, inside the ribs. */
export const cavityAt = profile([
  [116, 30, 6, 36],
  [104, 44, 2, 42],
  [94, 62, -12, 53],
  [75, 82, -32, 66],
  [50, 101, -52, 78],
  [20, 114, -68, 87],
  [-20, 124, -82, 93],
  [-70, 131, -92, 95],
  [-120, 134, -96, 92],
  [-230, 132, -95, 79],
]);

/** The same, outside the muscles. */
const trunkAt = profile([
  [140, 185, -26, 74],
  [105, 205, -40, 92],
  [70, 184, -62, 104],
  [40, 156, -80, 112],
  [0, 149, -96, 116],
  [-50, 150, -105, 117],
  [-120, 149, -109, 114],
  [-230, 147, -108, 104],
]);

/** For each whole bearing, x as a share of the half width and y as a share of the way from front to back. */
// prettier-ignore
const CAVITY_SHAPE: Point[] = [[0, 0.02], [0.27, 0], [0.57, 0.05], [0.83, 0.21], [0.98, 0.44], [0.98, 0.67], [0.81, 0.89], [0.52, 1], [0.26, 0.99], [0, 0.95]];
// prettier-ignore
const TRUNK_SHAPE: Point[] = [[0, 0.015], [0.25, 0], [0.55, 0.035], [0.82, 0.19], [0.98, 0.43], [0.99, 0.68], [0.83, 0.89], [0.52, 0.99], [0.22, 1], [0, 0.985]];

const fitted = (shape: Point[], [halfWidth, front, back]: number[]) =>
  mirrored(shape.map(([x, y]): Point => [x * halfWidth, mix(front, back, y)]));

/** A point of an outline on the patient's left, moved outwards. */
export type Contour = (bearing: number, outMm: number) => Point;

const contourThrough =
  (knots: Point[]): Contour =>
  (bearing, outMm) => {
    const [x, y] = alongLoop(knots, bearing);
    const [nextX, nextY] = alongLoop(knots, bearing + 0.01);
    const gain = outMm / Math.hypot(nextX - x, nextY - y);
    return [x + (nextY - y) * gain, y - (nextX - x) * gain];
  };

export const pleura = (zMm: number): Contour => contourThrough(fitted(CAVITY_SHAPE, cavityAt(zMm)));
export const fascia = (zMm: number): Contour => contourThrough(fitted(TRUNK_SHAPE, trunkAt(zMm)));

export const ring = (contour: Contour, outMm: (bearing: number) => number): Point[] =>
  mirrored(spaced(0, 9, 46).map((bearing) => contour(bearing, outMm(bearing))));

/** z, then x and y of the mediastinal pleura: before the spine, at the hilum, beside the heart, behind the sternum. */
const rightBorderAt = profile([
  [108, -40, 22, -46, 12, -46, 4, -44, -2],
  [92, -17, 20, -22, 8, -32, -3, -40, -12],
  [60, -11, 28, -17, 6, -34, -16, -28, -38],
  [30, -8, 33, -17, 8, -35, -22, -9, -54],
  [0, -11, 37, -30, 8, -37, -28, -3, -66],
  [-30, -7, 36, -37, 8, -35, -35, -1, -71],
  [-70, -7, 36, -24, 10, -46, -40, -4, -83],
  [-110, -8, 32, -24, 10, -42, -42, -8, -86],
  [-200, -20, 24, -34, 8, -46, -42, -30, -86],
]);
const leftBorderAt = profile([
  [108, 40, 22, 46, 12, 46, 4, 44, -2],
  [92, 17, 20, 25, 8, 34, -3, 41, -12],
  [60, 15, 30, 26, 8, 31, -16, 28, -38],
  [30, 24, 36, 30, 8, 24, -27, 8, -54],
  [0, 26, 34, 35, 4, 37, -34, 3, -66],
  [-30, 20, 34, 34, 6, 43, -42, 5, -75],
  [-70, 20, 34, 32, 12, 68, -36, 42, -81],
  [-110, 20, 30, 40, 8, 74, -36, 54, -80],
  [-200, 22, 24, 52, 8, 84, -36, 72, -78],
]);

/** All that lies between the lungs, the spine included. */
export function mediastinumOutline(zMm: number): Point[] {
  const [spineY, halfWidth, halfDepth] = spineAt(zMm);
  const [, front, back] = cavityAt(zMm);
  const border = (side: number, at: number[]): Point[] => [
    [side * Math.max(halfWidth + 22, side * at[0]), back + 5],
    [side * Math.max(halfWidth + 6, side * at[0] - 4), spineY + halfDepth + 4],
    [side * Math.max(halfWidth + 2.5, side * at[0] - 2), spineY - 3],
    [at[0], at[1]],
    [at[2], at[3]],
    [at[4], at[5]],
    [at[6], at[7]],
    [at[6] + side * 12, front - 5],
  ];
  return smoothLoop([...border(-1, rightBorderAt(zMm)), ...border(1, leftBorderAt(zMm)).reverse()]);
}

/** The height of the diaphragm: two domes, the right one higher, that fall steeply at the back. */
export function diaphragmZ(xMm: number, yMm: number): number {
  const dome = (side: number, topMm: number, centreYMm: number) => {
    const outward = side * xMm - 62;
    const reach = Math.hypot(
      outward / (outward > 0 ? 82 : 120),
      (yMm - centreYMm) / (yMm > centreYMm ? 112 : 118),
    );
    return topMm - 22 * reach ** 2 - 58 * reach ** 3;
  };
  return 5 * Math.log(Math.exp(dome(-1, -108, -16) / 5) + Math.exp(dome(1, -119, -14) / 5));
}
