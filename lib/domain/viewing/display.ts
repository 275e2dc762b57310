import { TIMEPOINTS, type Timepoint } from '../imaging/volume';
import type { MeasuringTool } from '../measurement/evidence';
import type { Comparison } from './comparison';
import { PLANES, type Plane } from './plane';
import type { Projection } from './section';

export const LAYOUTS = ['pair', 'planes', 'single'] as const;
export type Layout = (typeof LAYOUTS)[number];

const NAVIGATING_TOOLS = ['window', 'pan', 'zoom', 'crosshair'] as const;
const PAINTING_TOOLS = ['brush', 'eraser'] as const;
export type PaintingTool = (typeof PAINTING_TOOLS)[number];
/** What the left button does. The middle one always pans, and the right one zooms. */
export type Tool = (typeof NAVIGATING_TOOLS)[number] | MeasuringTool | PaintingTool;
export const isNavigating = (tool: Tool): boolean => NAVIGATING_TOOLS.some((each) => each === tool);
export const isPainting = (tool: Tool): tool is PaintingTool => PAINTING_TOOLS.some((each) => each === tool);
export const isMeasuring = (tool: Tool): tool is MeasuringTool => !isNavigating(tool) && !isPainting(tool);

export const SLAB_RANGE_MM = [2, 40] as const;

/** What a reader keeps from case to case and from computer to computer. */
export interface Preferences {
  baselineSide: 'left' | 'right';
  openingLayout: Layout;
  /** Null chooses lung or soft tissue by what the first slice shows. */
  openingWindow: { widthHu: number; levelHu: number } | null;
  slabMm: number;
  wheelDown: 'feet' | 'head';
  reportsOpen: boolean;
  /** Whether a letter, digit or sign acts on its own. Dictation would set such keys off. */
  characterKeys: boolean;
}

export const DEFAULT_PREFERENCES: Preferences = {
  baselineSide: 'left',
  openingLayout: 'pair',
  openingWindow: null,
  slabMm: 8,
  wheelDown: 'feet',
  reportsOpen: true,
  characterKeys: true,
};

/** How the case is laid out and drawn. */
export interface Display {
  layout: Layout;
  /** The plane on show, or among three the one that keys act on. */
  plane: Plane;
  /** The side that keys act on, and the one on show when only one is. */
  side: Timepoint;
  /** The pane of that side and plane fills the room. */
  enlarged: boolean;
  projection: Projection | null;
  /** Shown in the baseline's place. */
  comparison: Comparison | null;
  tool: Tool;
  overlays: boolean;
}

export const openingDisplay = (layout: Layout, side: Timepoint): Display => ({
  layout,
  plane: 'axial',
  side,
  enlarged: false,
  projection: null,
  comparison: null,
  tool: 'window',
  overlays: true,
});

/** Sizes, HU and outlines are true only on a thin slice of original voxels, so drawing and derived images exclude each other. */
export function changeDisplay(display: Display, change: Partial<Display>): Display {
  const next = { ...display, ...(change.layout && { enlarged: false }), ...change };
  if (change.tool && !isNavigating(change.tool))
    return { ...next, projection: null, comparison: null, overlays: true };
  const isDerived = change.projection ?? change.comparison;
  const tool =
    (isDerived && !isNavigating(next.tool)) || (!next.overlays && isPainting(next.tool))
      ? 'window'
      : next.tool;
  const isAlone = next.layout === 'single' || next.enlarged;
  return { ...next, tool, side: change.comparison && isAlone ? 'baseline' : next.side };
}

export interface PanePlace {
  side: Timepoint;
  plane: Plane;
}

/** In reading order. Three planes make a row for each date. */
export function panesOf(display: Display, present: Timepoint[], baselineSide: 'left' | 'right'): PanePlace[] {
  const { layout, plane, side, enlarged } = display;
  if (enlarged || layout === 'single') return [{ side, plane }];
  const sides = TIMEPOINTS.filter((each) => present.includes(each));
  if (baselineSide === 'right') sides.reverse();
  return sides.flatMap((each) =>
    (layout === 'planes' ? PLANES : [plane]).map((shown) => ({ side: each, plane: shown })),
  );
}
