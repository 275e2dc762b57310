import type { Comparison } from '@/lib/domain/viewing/comparison';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import type { Projection } from '@/lib/domain/viewing/section';
import type { Window } from '@/lib/domain/viewing/windows';

/** What a pane's readouts say. */
export interface PaneStatus {
  /** Of the slice that was asked for. Unless it is `shown`, the canvas must be covered. */
  state: 'loading' | 'shown' | 'failed' | 'missing';
  slice: number;
  /** Null until something has been drawn. */
  shownSlice: number | null;
  /** The other side shows anatomy that this scan does not reach. */
  beyond: boolean;
  window: Window | null;
  thicknessMm: number;
  projection: Projection | null;
  /** A flicker is named by the date that it shows at this moment. */
  comparison: Exclude<Comparison, 'flicker'> | Timepoint | null;
  isCoarse: boolean;
  isComplete: boolean;
  loadedPercent: number;
  huUnderPointer: number | null;
}

export const OPENING_STATUS: PaneStatus = {
  state: 'loading',
  slice: 0,
  shownSlice: null,
  beyond: false,
  window: null,
  thicknessMm: 0,
  projection: null,
  comparison: null,
  isCoarse: false,
  isComplete: true,
  loadedPercent: 0,
  huUnderPointer: null,
};
