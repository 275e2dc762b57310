import type { Volume } from './volume';

/** What is kept of a scan besides its voxels. It holds no name, patient id or UID. */
export interface ScanFacts {
  /** YYYY-MM-DD. */
  date: string | null;
  description: string | null;
  kernel: string | null;
  contrast: string | null;
  sliceThicknessMm: number | null;
  /** The voxels were interpolated at import, to undo gantry tilt or uneven spacing. */
  resampled: boolean;
  /** The source had been through lossy compression. */
  lossy: boolean;
  /** Slices (k) that the source lacked. They hold padding, and must be shown as missing. */
  missingSlices: number[];
  /** The source gave no voxel size. The grid's spacing is a stand-in: show no millimetres. */
  spacingUnknown?: boolean;
  /** The source gave no orientation. The grid's axes are a guess: show no side letters. */
  orientationUnknown?: boolean;
  /** Sentences for the person who imports or reads the scan. */
  warnings: string[];
}

export interface Scan {
  volume: Volume;
  facts: ScanFacts;
}
