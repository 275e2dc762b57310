import type { ChangeType, Report } from '../benchmarks/delta/change-event';
import type { Grid } from '../imaging/grid';
import type { Vec3 } from '../imaging/vector';
import type { Timepoint } from '../imaging/volume';
import type { LungPlace } from './lung-place';

/** A lesion as measured in one scan's own patient space, so that registration cannot change its size. */
export interface LesionMeasurement {
  point: Vec3;
  /** The diameter of a sphere of the same volume. */
  diameterMm: number;
}

export interface DeltaMedEvent extends LungPlace {
  type: ChangeType;
  text: string;
  /** The chance that the type and place are right. From a model without calibration, only a score. */
  confidence: number;
  /** Null where the lesion is absent. */
  baseline: LesionMeasurement | null;
  followup: LesionMeasurement | null;
  /** Where to take each pane, also in the scan that lacks the lesion. */
  locationMm: Record<Timepoint, Vec3>;
}

/** The strength of predicted change, 0 to 255, on a grid in one scan's patient space. */
export interface HeatMap {
  grid: Grid;
  values: Uint8Array;
}

export interface NotAssessable {
  lungFraction: number;
  /** Lesions at the edge of a scan or on a missing slice, each by its place in both scans. */
  lesions: { text: string; locationMm: Record<Timepoint, Vec3> }[];
}

export interface DeltaMedResult {
  /** Changes first, the most confident leading; then stable lesions. */
  events: DeltaMedEvent[];
  report: Report;
  /** Why the model cannot judge this pair. When set, the empty list of events does not mean "no change". */
  outOfScope: string | null;
  /** What only one of the scans shows. None of it is ever called new or resolved. */
  notAssessable: NotAssessable | null;
  heatMaps: Record<Timepoint, HeatMap> | null;
}

export interface DeltaMedProgress {
  stage: string;
  /** Of the whole run, 0 to 1. */
  fraction: number;
}
