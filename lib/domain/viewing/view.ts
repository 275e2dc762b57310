import { centreMm } from '../imaging/grid';
import { add, scale, subtract, type Vec3 } from '../imaging/vector';
import { TIMEPOINTS, type Timepoint } from '../imaging/volume';
import { matchingPoint, nudgeBetween, otherThan, type Pair } from './link';
import { clampSlice, levelWith, onSlice, sliceAt, withinScan, type Plane } from './plane';
import type { Window } from './windows';

export interface SideView {
  /** The three planes cross here, and here the link is exact: breathing moves parts of a slice by different amounts. */
  cursorMm: Vec3;
  /** At the middle of each pane. */
  centreMm: Vec3;
  /** 1 fits the larger scan. At one zoom, both sides have the same millimetres to a pixel. */
  zoom: number;
  /** Null until the first slice shows whether this is a chest. */
  window: Window | null;
}

/** Where the reader is in both scans. A side is derived from the other and never stepped, so they cannot drift. */
export interface View {
  sides: Record<Timepoint, SideView>;
  /** The side that the reader last moved. */
  lead: Timepoint;
  linked: boolean;
  nudgeMm: Vec3;
}

const ZOOM_RANGE = [0.5, 30];
const NO_NUDGE: Vec3 = [0, 0, 0];
const isMagnified = (side: SideView): boolean => side.zoom > 1.05;

function withSide(view: View, side: Timepoint, change: Partial<SideView>): View {
  return { ...view, sides: { ...view.sides, [side]: { ...view.sides[side], ...change } } };
}

const match = (view: View, pair: Pair, pointMm: Vec3): Vec3 =>
  matchingPoint(pair, view.nudgeMm, view.lead, pointMm);

/** Brings the other side to the lead's cursor. Its picture stays put, since one that shifts on each slice is tiring. */
function follow(view: View, pair: Pair): View {
  if (!view.linked) return view;
  return withSide(view, otherThan(view.lead), {
    cursorMm: match(view, pair, view.sides[view.lead].cursorMm),
  });
}

/** Also frames the other side as the lead is framed, so that the cursors are at one place on screen. */
export function realign(view: View, pair: Pair): View {
  if (!view.linked) return view;
  const { cursorMm, centreMm: middle, zoom, window } = view.sides[view.lead];
  const matched = match(view, pair, cursorMm);
  const framing = { cursorMm: matched, centreMm: add(matched, subtract(middle, cursorMm)), zoom, window };
  return withSide(view, otherThan(view.lead), framing);
}

export function initialView(pair: Pair, lead: Timepoint): View {
  const middle = centreMm(pair.grids[lead]);
  const side = { cursorMm: middle, centreMm: middle, zoom: 1, window: null };
  return realign({ sides: { baseline: side, followup: side }, lead, linked: true, nudgeMm: NO_NUDGE }, pair);
}

export function toSlice(view: View, pair: Pair, lead: Timepoint, plane: Plane, slice: number): View {
  const grid = pair.grids[lead];
  const cursorMm = onSlice(grid, plane, view.sides[lead].cursorMm, clampSlice(grid, plane, slice));
  return follow(withSide({ ...view, lead }, lead, { cursorMm }), pair);
}

/** Positive is toward the feet, the back or the patient's left. */
export function scroll(view: View, pair: Pair, lead: Timepoint, plane: Plane, slices: number): View {
  const { slice } = sliceAt(pair.grids[lead], plane, view.sides[lead].cursorMm);
  return toSlice(view, pair, lead, plane, slice + (plane === 'axial' ? -slices : slices));
}

/** A click. The other picture moves only if it is magnified, when the spot might be out of sight. */
export function toSpot(view: View, pair: Pair, lead: Timepoint, spotMm: Vec3): View {
  const moved = withSide({ ...view, lead }, lead, { cursorMm: withinScan(pair.grids[lead], spotMm) });
  return isMagnified(view.sides[lead]) ? realign(moved, pair) : follow(moved, pair);
}

export function centreOnCursors(view: View): View {
  return TIMEPOINTS.filter((side) => isMagnified(view.sides[side])).reduce(
    (next, side) => withSide(next, side, { centreMm: view.sides[side].cursorMm }),
    view,
  );
}

/** Shows a spot that is known in both scans, wherever the link would put it. */
export function toSpots(view: View, spotsMm: Record<Timepoint, Vec3>): View {
  return centreOnCursors(
    TIMEPOINTS.reduce((next, side) => withSide(next, side, { cursorMm: spotsMm[side] }), view),
  );
}

/** Pans by a step. With `anchor`, the link becomes exact where the reader now looks; both sides keep their slices. */
export function pan(view: View, pair: Pair, lead: Timepoint, stepMm: Vec3, anchor: Plane | null): View {
  const moved = view.linked ? TIMEPOINTS : [lead];
  let next = { ...view, lead };
  for (const side of moved) next = withSide(next, side, { centreMm: add(view.sides[side].centreMm, stepMm) });
  if (!anchor) return next;
  const { cursorMm, centreMm: middle } = next.sides[lead];
  if (!view.linked) return withSide(next, lead, { cursorMm: add(cursorMm, stepMm) });
  const other = otherThan(lead);
  const anchorMm = levelWith(pair.grids[lead], anchor, withinScan(pair.grids[lead], middle), cursorMm);
  const matched = match(next, pair, anchorMm);
  const level = (pointMm: Vec3, depthMm: Vec3): Vec3 =>
    levelWith(pair.grids[other], anchor, pointMm, depthMm);
  return withSide(withSide(next, lead, { cursorMm: anchorMm }), other, {
    cursorMm: level(matched, next.sides[other].cursorMm),
    centreMm: level(add(matched, subtract(middle, anchorMm)), next.sides[other].centreMm),
  });
}

function withShared(view: View, side: Timepoint, change: Partial<SideView>): View {
  const sides = view.linked ? [...TIMEPOINTS] : [side];
  return sides.reduce((next, each) => withSide(next, each, change), view);
}

export const toWindow = (view: View, side: Timepoint, { widthHu, levelHu }: Window): View =>
  withShared(view, side, { window: { widthHu, levelHu } });

export const toZoom = (view: View, side: Timepoint, zoom: number): View =>
  withShared(view, side, { zoom: Math.min(ZOOM_RANGE[1], Math.max(ZOOM_RANGE[0], zoom)) });

/** Zooms so that each cursor keeps its place on screen. */
export function zoomAtCursor(view: View, side: Timepoint, zoom: number): View {
  return TIMEPOINTS.reduce(
    (next, each) => {
      const { cursorMm, centreMm: middle, zoom: before } = view.sides[each];
      const offsetMm = scale(subtract(middle, cursorMm), before / next.sides[each].zoom);
      return withSide(next, each, { centreMm: add(cursorMm, offsetMm) });
    },
    toZoom(view, side, zoom),
  );
}

/** Linking again keeps the scans as the reader has lined them up, and gives both the lead's zoom and window. */
export function toggleLink(view: View, pair: Pair): View {
  if (view.linked) return { ...view, linked: false };
  const { baseline, followup } = view.sides;
  const nudgeMm = nudgeBetween(pair, { baseline: baseline.cursorMm, followup: followup.cursorMm });
  const { zoom, window } = view.sides[view.lead];
  return withShared({ ...view, linked: true, nudgeMm }, view.lead, { zoom, window });
}

/** Scrolls one side alone, and links the two as they then stand. */
export function nudge(view: View, pair: Pair, side: Timepoint, plane: Plane, slices: number): View {
  const scrolled = scroll({ ...view, linked: false }, pair, side, plane, slices);
  return view.linked ? toggleLink(scrolled, pair) : scrolled;
}

/** Undoes pan, zoom and nudge, and keeps the lead's slice and window. */
export function reset(view: View, pair: Pair, plane: Plane): View {
  const grid = pair.grids[view.lead];
  const middle = centreMm(grid);
  const cursorMm = levelWith(grid, plane, middle, view.sides[view.lead].cursorMm);
  const centred = withSide(view, view.lead, { centreMm: middle, cursorMm, zoom: 1 });
  return realign({ ...centred, nudgeMm: NO_NUDGE, linked: true }, pair);
}

/** After another scan was put on one side: it takes its place from the side that stayed. */
export const adoptScan = (view: View, pair: Pair, side: Timepoint): View =>
  realign({ ...view, lead: otherThan(side), linked: true, nudgeMm: NO_NUDGE }, pair);
