import { LPS_AXES, type Grid } from '@/lib/domain/imaging/grid';
import { scale, type Vec3 } from '@/lib/domain/imaging/vector';
import type { SourceFile } from '../files/source-file';
import type { SampleType } from '../samples';

/** Voxel (i, j, k) lies at `originMm + i * stepsMm[0] + j * stepsMm[1] + k * stepsMm[2]`, in LPS. */
export interface VolumeGeometry {
  stepsMm: [Vec3, Vec3, Vec3];
  originMm: Vec3;
  spacingKnown: boolean;
  orientationKnown: boolean;
}

/** What NIfTI, MetaImage and NRRD headers have in common. */
export interface VolumeHeader {
  size: Vec3;
  geometry: VolumeGeometry;
  sampleType: SampleType;
  littleEndian: boolean;
  slope: number;
  intercept: number;
  data: {
    file: SourceFile;
    /** Bytes of the file before the data, or before its compressed stream. */
    fileOffset: number;
    /** Bytes of the unpacked stream before the voxels; null if the data is not compressed. */
    unpackedOffset: number | null;
  };
  warnings: string[];
}

/** Finds the data file that a detached header names. */
export type FindData = (name: string) => Promise<SourceFile>;

export function stepsOf(spacingMm: number[], axes: Grid['axes'] = LPS_AXES): VolumeGeometry['stepsMm'] {
  return [scale(axes[0], spacingMm[0]), scale(axes[1], spacingMm[1]), scale(axes[2], spacingMm[2])];
}

export const toVec3 = (values: number[], start = 0): Vec3 => [
  values[start],
  values[start + 1],
  values[start + 2],
];
