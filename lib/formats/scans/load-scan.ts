import type { Scan } from '@/lib/domain/imaging/scan';
import { loadSeries } from './dicom/load-series';
import type { FoundScan } from './found-scan';
import { naming } from './refusal';
import { withOverride, type ScanOverride } from './scan-override';
import { loadVolume } from './volume-file/load-volume';

/** Raise it whenever the same source would give other voxels or another grid. */
export const IMPORTER_VERSION = 1;

export interface LoadedScan extends Scan {
  /** Of the file that holds the voxels; for DICOM, of the files' own hashes in slice order. */
  sourceSha256: string;
}

/** Reads the voxels into a canonical volume of Hounsfield units. */
export async function loadScan(
  found: FoundScan,
  options: { override?: ScanOverride } = {},
): Promise<LoadedScan> {
  const { path, source, facts } = options.override ? withOverride(found, options.override) : found;
  const { volume, warnings, sourceSha256 } = await naming(path, () =>
    source.format === 'dicom' ? loadSeries(source) : loadVolume(source),
  );
  return { volume, facts: { ...facts, warnings: [...facts.warnings, ...warnings] }, sourceSha256 };
}
