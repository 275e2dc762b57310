import { centreMm, type Grid } from '../imaging/grid';
import { add, type Vec3 } from '../imaging/vector';
import type { Timepoint } from '../imaging/volume';
import { sliceAt } from './plane';

interface Opened {
  scans: Record<Timepoint, { grid: Grid } | null>;
  /** `centreShiftMm` leads from the follow-up's centre to the same anatomy in the baseline. */
  registration: { grade: string; centreShiftMm?: Vec3 } | null;
}

/** The axial slices that a case opens on, known before the registration's file has arrived. */
export function openingSlices({ scans, registration }: Opened): Record<Timepoint, number | null> {
  const { baseline, followup } = scans;
  const shiftMm = registration?.grade === 'poor' ? undefined : registration?.centreShiftMm;
  const matchedMm = followup && shiftMm && add(centreMm(followup.grid), shiftMm);
  return {
    baseline: baseline && sliceAt(baseline.grid, 'axial', matchedMm ?? centreMm(baseline.grid)).slice,
    followup: followup && sliceAt(followup.grid, 'axial', centreMm(followup.grid)).slice,
  };
}
