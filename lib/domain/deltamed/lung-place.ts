import type { Vec3 } from '../imaging/vector';
import type { LungMask } from './lung-mask';
import { centroidMm, indexOf, median, pointOf } from './regions';

export type Side = 'right' | 'left';
export type Zone = 'upper' | 'middle' | 'lower';

/** Each part is null where the anatomy leaves it in doubt. */
export interface LungPlace {
  side: Side | null;
  zone: Zone | null;
}

/** What a scan's lungs say about position. The scanner's origin says nothing: it is arbitrary. */
export interface LungLayout {
  /** Points at a lower x are in the right lung; -Infinity if none is known to be. */
  rightBelowMm: number;
  leftAboveMm: number;
  bottomMm: number;
  topMm: number;
  /** The scan cuts off neither the apex nor the base. */
  whole: boolean;
}

/** The lungs cross the midline by about this much behind the sternum. */
const MIDLINE_DOUBT_MM = 10;
const APEX_LEAN_MM = 6;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function profile({ grid, voxels }: LungMask, axis: number): number[] {
  const counts = new Array<number>(grid.size[axis]).fill(0);
  for (const voxel of voxels) counts[indexOf(grid.size, voxel)[axis]]++;
  return counts;
}

/** The valley between two lungs in the side-to-side profile; null if there is only one. */
function midlineMm(mask: LungMask): number | null {
  const counts = profile(mask, 0);
  const valley = counts.flatMap((count, i) => {
    const sides = [counts.slice(0, i), counts.slice(i + 1)];
    const between = sides.every(
      (side) => sum(side) > 0.1 * mask.voxels.length && count < Math.max(...side) / 2,
    );
    return between ? [i] : [];
  });
  if (valley.length === 0) return null;
  const fewest = Math.min(...valley.map((i) => counts[i]));
  const floor = median(valley.filter((i) => counts[i] <= 1.2 * fewest));
  const [, j, k] = indexOf(mask.grid.size, median(mask.voxels));
  return pointOf(mask.grid, floor + mask.grid.size[0] * (j + mask.grid.size[1] * k))[0];
}

/** A lone lung's apex leans toward the midline, and the skin lies away from it. Both signs must agree. */
function loneLungSide({ grid, voxels, surroundingAir }: LungMask): Side | null {
  if (surroundingAir.length === 0) return null;
  const upward = voxels.toSorted((a, b) => a - b);
  const middleMm = centroidMm(grid, voxels)[0];
  const leanMm = centroidMm(grid, upward.slice(Math.floor(0.95 * upward.length)))[0] - middleMm;
  const skinMm = centroidMm(grid, surroundingAir)[0] - middleMm;
  if (Math.abs(leanMm) < APEX_LEAN_MM || leanMm * skinMm >= 0) return null;
  return leanMm > 0 ? 'right' : 'left';
}

function sideBounds(mask: LungMask): Pick<LungLayout, 'rightBelowMm' | 'leftAboveMm'> {
  const midline = midlineMm(mask);
  if (midline !== null) {
    return { rightBelowMm: midline - MIDLINE_DOUBT_MM, leftAboveMm: midline + MIDLINE_DOUBT_MM };
  }
  // A crop may keep a sliver of the other lung, so the most medial part gets no side.
  const xs = Float64Array.from(mask.voxels, (voxel) => pointOf(mask.grid, voxel)[0]).sort();
  const side = loneLungSide(mask);
  return {
    rightBelowMm: side === 'right' ? xs[Math.floor(0.97 * xs.length)] : -Infinity,
    leftAboveMm: side === 'left' ? xs[Math.floor(0.03 * xs.length)] : Infinity,
  };
}

/** The mask must hold some lung. */
export function lungLayout(mask: LungMask): LungLayout {
  const areas = profile(mask, 2);
  const widest = Math.max(...areas);
  // The trachea goes on above the apex, with a far smaller area.
  const isLung = (area: number) => area > 0.04 * widest;
  const [nx, ny] = mask.grid.size;
  const heightOf = (k: number) => pointOf(mask.grid, (nx >> 1) + nx * ((ny >> 1) + ny * k))[2];
  return {
    ...sideBounds(mask),
    bottomMm: heightOf(areas.findIndex(isLung)),
    topMm: heightOf(areas.findLastIndex(isLung)),
    whole: Math.max(areas[0], areas[areas.length - 1]) < 0.35 * widest,
  };
}

export const lungHeightMm = ({ bottomMm, topMm }: LungLayout): number => topMm - bottomMm;

/** Zones are thirds of the lung's height. They are not lobes, which would need the fissures. */
export function placeInLung(layout: LungLayout, [x, , z]: Vec3): LungPlace {
  const height = (z - layout.bottomMm) / lungHeightMm(layout);
  const zone = height > 2 / 3 ? 'upper' : height > 1 / 3 ? 'middle' : 'lower';
  return {
    side: x < layout.rightBelowMm ? 'right' : x > layout.leftAboveMm ? 'left' : null,
    zone: layout.whole ? zone : null,
  };
}
