import type { Vec3 } from '../imaging/vector';
import type { Timepoint } from '../imaging/volume';
import type { Plane } from '../viewing/plane';

export type Segment = [Vec3, Vec3];

/** What was drawn, in its own scan's LPS millimetres, with the figures that the reader saw. */
export type Figure =
  | { tool: 'point'; pointMm: Vec3 }
  | { tool: 'length'; endsMm: Segment; lengthMm: number }
  | { tool: 'axes'; longEndsMm: Segment; shortEndsMm: Segment; longMm: number; shortMm: number }
  /** The corners are those of the box around the ellipse. */
  | {
      tool: 'ellipse';
      cornersMm: Segment;
      areaMm2: number;
      meanHu: number;
      sdHu: number;
      minHu: number;
      maxHu: number;
    }
  /** The axes are those of the nodule's largest axial section. */
  | {
      tool: 'volume';
      seedMm: Vec3;
      centreMm: Vec3;
      volumeMm3: number;
      longMm: number;
      shortMm: number;
      meanHu: number;
      /** The segmentation's name and version: a program drew this outline, not the reader. */
      method: string;
    };
export type MeasuringTool = Figure['tool'];

export type Measurement = Figure & {
  plane: Plane;
  /** Set if it was made on another of the patient's scans than the case's own. `day` counts from the baseline. */
  otherScan?: { id: string; day: number | null };
};

/** One lesion or spot, as measured on either date or on both. */
export interface Evidence extends Record<Timepoint, Measurement | null> {
  kind: 'lesion';
  id: string;
  /** The reader's "Lesion 2" of this case. */
  number: number;
  source: 'reader' | 'deltamed';
}
