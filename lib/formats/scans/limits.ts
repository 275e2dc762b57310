import { COHORT_LIMITS } from '@/lib/domain/cohort/cohort';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import { Refusal } from './refusal';

export const SCAN_LIMITS = {
  voxels: 1_500_000_000,
  voxelsPerSide: 10_000,
  /** In one search, counting those inside zips. */
  files: COHORT_LIMITS.files,
  /** A DICOM file is held whole while it is read. */
  dicomFileBytes: 4_000_000_000,
  headerBytes: 128_000_000,
  zipEntryBytes: 16_000_000_000,
  zipUnpackedBytes: 2_000_000_000_000,
} as const;

/** No deflate stream expands further. */
export const MAX_DEFLATE_RATIO = 1032;

export const formatCount = (count: number): string => count.toLocaleString('en-US');

export function checkSize(size: Vec3): void {
  const shape = size.join(' × ');
  if (!size.every((side) => Number.isInteger(side) && side > 0)) {
    throw new Refusal(`its size, ${shape}, is not valid`);
  }
  if (Math.max(...size) > SCAN_LIMITS.voxelsPerSide || size[0] * size[1] * size[2] > SCAN_LIMITS.voxels) {
    throw new Refusal(
      `its size, ${shape}, is over the limit of ${formatCount(SCAN_LIMITS.voxels)} voxels ` +
        `and ${formatCount(SCAN_LIMITS.voxelsPerSide)} a side`,
    );
  }
}

/** From micro-CT to beyond any clinical slice; outside it, the header is corrupt. */
export const isVoxelSize = (mm: number): boolean => mm >= 1e-4 && mm <= 1000;
export const isPosition = (mm: number[]): boolean => mm.length === 3 && mm.every((x) => Math.abs(x) <= 1e6);
