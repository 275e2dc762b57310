import { norm } from '@/lib/domain/imaging/vector';
import type { SourceFile } from '../files/source-file';
import type { VolumeSource } from '../found-scan';
import { readMetaImageHeader } from '../metaimage/read-metaimage-header';
import { readNiftiHeader } from '../nifti/read-nifti-header';
import { readNrrdHeader } from '../nrrd/read-nrrd-header';
import type { FindData, VolumeGeometry } from './volume-header';

const READERS = [
  ['nifti', readNiftiHeader],
  ['nrrd', readNrrdHeader],
  ['metaimage', readMetaImageHeader],
] as const;

/** Unit voxels along the axes, from the origin: what libraries write when they are given no geometry. */
const isDefaultGeometry = ({ stepsMm, originMm }: VolumeGeometry): boolean =>
  norm(originMm) === 0 && stepsMm.every((step, a) => Math.abs(step[a]) === 1 && norm(step) === 1);

/** Goes by the file's content, not its name. Null if it is in none of the formats. */
export async function findVolume(
  file: SourceFile,
  start: Buffer,
  findData: FindData,
): Promise<VolumeSource | null> {
  for (const [format, read] of READERS) {
    const header = await read(file, start, findData);
    if (!header) continue;
    if (isDefaultGeometry(header.geometry)) {
      header.geometry = { ...header.geometry, spacingKnown: false, orientationKnown: false };
    }
    return { format, header };
  }
  return null;
}
