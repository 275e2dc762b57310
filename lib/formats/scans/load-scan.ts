import type { Grid } from '@/lib/domain/imaging/grid';
import type { Scan } from '@/lib/domain/imaging/scan';
import { axialSlices, stackSlices } from '@/lib/domain/imaging/stack-slices';
import { openSeries } from './dicom/load-series';
import type { FoundScan, OpenVoxels } from './found-scan';
import { inputError, naming } from './refusal';
import { withOverride, type ScanOverride } from './scan-override';
import { openVolume } from './volume-file/load-volume';

/** Raise it whenever the same source would give other voxels or another grid. */
export const IMPORTER_VERSION = 1;

export interface LoadedScan extends Scan {
  /** Of the file that holds the voxels; for DICOM, of the files' own hashes in slice order. */
  sourceSha256: string;
}

export interface ScanStream {
  grid: Grid;
  /** Axial, from the feet up. Each may be overwritten by the next. */
  slices: AsyncIterable<Int16Array>;
  /** After the last slice. */
  finish(): Omit<LoadedScan, 'volume'>;
}

async function open({
  path,
  source,
  facts,
}: FoundScan): Promise<Omit<OpenVoxels, 'finish'> & Pick<ScanStream, 'finish'>> {
  const voxels = await naming(path, () =>
    source.format === 'dicom' ? openSeries(source) : openVolume(source),
  );
  return {
    ...voxels,
    finish() {
      const { warnings, sourceSha256 } = voxels.finish();
      return { facts: { ...facts, warnings: [...facts.warnings, ...warnings] }, sourceSha256 };
    },
  };
}

/** Reads the voxels into a canonical volume of Hounsfield units. */
export async function loadScan(
  found: FoundScan,
  options: { override?: ScanOverride } = {},
): Promise<LoadedScan> {
  const { plan, slices, finish } = await open(
    options.override ? withOverride(found, options.override) : found,
  );
  const volume = await naming(found.path, () => stackSlices(plan, slices));
  return { volume, ...finish() };
}

/** The same voxels as `loadScan` gives, a slice at a time. */
export async function streamScan(found: FoundScan): Promise<ScanStream> {
  const { plan, slices, finish } = await open(found);
  async function* named(): AsyncIterable<Int16Array> {
    try {
      yield* axialSlices(plan, slices);
    } catch (error) {
      throw inputError(found.path, error);
    }
  }
  return { grid: plan.placement.grid, slices: named(), finish };
}
