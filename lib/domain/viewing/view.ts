import { centreMm, type Grid } from '../imaging/grid';
import type { Vec3 } from '../imaging/vector';
import { TIMEPOINTS, type Timepoint } from '../imaging/volume';
import type { Registration } from '../registration/registration';
import {
  clampSlice,
  linkOf,
  matchingPoint,
  nudgeBetween,
  onSlice,
  otherThan,
  sliceAt,
  type Link,
} from './link';
import type { Window } from './windows';

export interface PaneView {
  slice: number;
  /** At the middle of the pane. Only its place within the slice matters. */
  centreMm: Vec3;
  /** Where the link is exact. Breathing moves parts of one slice by different amounts. */
  anchorMm: Vec3;
  /** The other pane shows anatomy that this scan does not reach. */
  beyond: boolean;
}

/** All that the two panes show. Each change is a pure function, so the panes cannot drift apart. */
export interface View {
  panes: Record<Timepoint, PaneView>;
  /** The pane that the reader last moved. */
  lead: Timepoint;
  /** 1 fits the larger scan. Both panes have the same millimetres to a pixel. */
  zoom: number;
  /** Null until the first slice shows whether this is a chest. */
  window: Window | null;
  linked: boolean;
  nudgeMm: number;
}

export interface Pair {
  grids: Record<Timepoint, Grid>;
  registration: Registration | null;
}

const linkFor = (view: View, pair: Pair): Link => linkOf(pair.grids, pair.registration, view.nudgeMm);
const anchorOf = (view: View, pair: Pair, timepoint: Timepoint): Vec3 =>
  onSlice(pair.grids[timepoint], view.panes[timepoint].anchorMm, view.panes[timepoint].slice);

function withPane(view: View, timepoint: Timepoint, change: Partial<PaneView>): View {
  return { ...view, panes: { ...view.panes, [timepoint]: { ...view.panes[timepoint], ...change } } };
}

/** Brings the other pane to the lead's slice. Its picture stays put, since one that shifts on each slice is tiring. */
function follow(view: View, pair: Pair): View {
  const other = otherThan(view.lead);
  if (!view.linked) return withPane(view, other, { beyond: false });
  const anchorMm = matchingPoint(linkFor(view, pair), view.lead, anchorOf(view, pair, view.lead));
  return withPane(view, other, { anchorMm, ...sliceAt(pair.grids[other], anchorMm) });
}

/** Brings the other pane to the lead's slice and to its place within the slice. */
export function realign(view: View, pair: Pair): View {
  if (!view.linked) return view;
  const { lead } = view;
  const middle = onSlice(pair.grids[lead], view.panes[lead].centreMm, view.panes[lead].slice);
  return withPane(follow(view, pair), otherThan(lead), {
    centreMm: matchingPoint(linkFor(view, pair), lead, middle),
  });
}

export function initialView(pair: Pair): View {
  const paneOf = (grid: Grid): PaneView => {
    const middle = centreMm(grid);
    return { ...sliceAt(grid, middle), centreMm: middle, anchorMm: middle };
  };
  const panes = { baseline: paneOf(pair.grids.baseline), followup: paneOf(pair.grids.followup) };
  return realign({ panes, lead: 'followup', zoom: 1, window: null, linked: true, nudgeMm: 0 }, pair);
}

export function toSlice(view: View, pair: Pair, lead: Timepoint, k: number): View {
  return follow(
    withPane({ ...view, lead }, lead, { slice: clampSlice(pair.grids[lead], k), beyond: false }),
    pair,
  );
}

export function toCamera(
  view: View,
  pair: Pair,
  lead: Timepoint,
  camera: { centreMm: Vec3; zoom: number },
): View {
  const { centreMm: middle, zoom } = camera;
  const moved = withPane({ ...view, lead, zoom }, lead, { centreMm: middle, anchorMm: middle });
  if (!view.linked) return moved;
  // Both keep their slices: a pan that changed the other slice would look like a jump.
  const other = otherThan(lead);
  const matched = matchingPoint(linkFor(view, pair), lead, anchorOf(moved, pair, lead));
  return withPane(moved, other, { centreMm: matched, anchorMm: matched });
}

/** Shows a spot that is known in both scans. The picture moves only if it is magnified. */
export function toSpot(view: View, pair: Pair, spotMm: Record<Timepoint, Vec3>): View {
  return TIMEPOINTS.reduce((next, timepoint) => {
    const anchorMm = spotMm[timepoint];
    const middle = view.zoom > 1.05 ? { centreMm: anchorMm } : {};
    return withPane(next, timepoint, { ...sliceAt(pair.grids[timepoint], anchorMm), anchorMm, ...middle });
  }, view);
}

/** Linking again keeps the slices as the reader has lined them up. */
export function toggleLink(view: View, pair: Pair): View {
  if (view.linked) return follow({ ...view, linked: false }, pair);
  const other = otherThan(view.lead);
  const relinked = follow({ ...view, linked: true }, pair);
  if (relinked.panes[other].slice === view.panes[other].slice) return relinked;
  const pointsMm = { baseline: anchorOf(view, pair, 'baseline'), followup: anchorOf(view, pair, 'followup') };
  return { ...view, linked: true, nudgeMm: nudgeBetween(linkFor(view, pair), pointsMm) };
}

/** Undoes pan, zoom and nudge, and keeps the lead's slice and the window. */
export function reset(view: View, pair: Pair): View {
  const middle = centreMm(pair.grids[view.lead]);
  const centred = withPane(view, view.lead, { centreMm: middle, anchorMm: middle });
  return realign({ ...centred, zoom: 1, nudgeMm: 0, linked: true }, pair);
}

export interface Length {
  timepoint: Timepoint;
  endsMm: [Vec3, Vec3];
}
