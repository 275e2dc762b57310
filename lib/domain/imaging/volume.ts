import type { Grid } from './grid';

export interface Volume {
  grid: Grid;
  /** Hounsfield units, i fastest. Padding keeps the scanner's own value. */
  hu: Int16Array;
}

export function* slicesOf({ grid, hu }: Volume): Iterable<Int16Array> {
  const area = grid.size[0] * grid.size[1];
  for (let at = 0; at < hu.length; at += area) yield hu.subarray(at, at + area);
}

export const AIR_HU = -1000;

/** Scanners fill the corners outside the scan circle with values far below air, such as −2048 or −3024. */
export const isPadding = (hu: number): boolean => hu <= -1500;

/** The two dates of a case, in order. */
export const TIMEPOINTS = ['baseline', 'followup'] as const;
export type Timepoint = (typeof TIMEPOINTS)[number];
export const TIMEPOINT_LABELS: Record<Timepoint, string> = { baseline: 'Baseline', followup: 'Follow-up' };
