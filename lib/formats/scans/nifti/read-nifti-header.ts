import path from 'node:path';
import { createGunzip } from 'node:zlib';
import { fileChunks, firstBytes, readStart, through, type SourceFile } from '../files/source-file';
import { Refusal, SetAside } from '../refusal';
import { bytesPerSample, type SampleType } from '../samples';
import type { FindData, VolumeHeader } from '../volume-file/volume-header';
import { volumeSize } from '../volume-file/volume-size';
import { NIFTI_HEADER_BYTES, NIFTI_MAGIC_AT, NiftiFields } from './nifti-fields';
import { niftiGeometry } from './nifti-geometry';

export const NIFTI_DATATYPES: Record<number, SampleType> = {
  2: 'uint8',
  4: 'int16',
  8: 'int32',
  16: 'float32',
  64: 'float64',
  256: 'int8',
  512: 'uint16',
  768: 'uint32',
  1024: 'int64',
  1280: 'uint64',
};

const isGzip = (start: Buffer) => start[0] === 0x1f && start[1] === 0x8b;

/** `x.hdr` keeps its voxels in `x.img`; either may be gzipped. */
function findImage(header: SourceFile, findData: FindData): Promise<SourceFile> {
  const name = path.posix
    .basename(header.path)
    .replace(/\.(hdr)(\.gz)?$/i, (_, extension) => (extension === 'HDR' ? '.IMG' : '.img'));
  return findData(`${name}.gz`).catch(() => findData(name));
}

/** Null if the file is not NIfTI. */
export async function readNiftiHeader(
  file: SourceFile,
  start: Buffer,
  findData: FindData,
): Promise<VolumeHeader | null> {
  const bytes = isGzip(start)
    ? await firstBytes(through(fileChunks(file, 4096), createGunzip()), NIFTI_HEADER_BYTES[2])
    : start;
  const fields = NiftiFields.detect(bytes);
  if (!fields) return null;
  const { version, littleEndian } = fields;
  const magic = bytes.toString('latin1', NIFTI_MAGIC_AT[version], NIFTI_MAGIC_AT[version] + 3);
  const detached = magic === `ni${version}`;
  if (!detached && magic !== `n+${version}`) {
    if (!/\.hdr(\.gz)?$/i.test(file.path)) return null;
    throw new SetAside('it is Analyze 7.5, which does not say which side is left; convert it to NIfTI');
  }

  const [rank, ...dim] = fields.get('dim', 8);
  if (rank < 1 || rank > 7) throw new Refusal(`its header declares ${rank} dimensions`);
  const [datatype] = fields.get('datatype');
  const sampleType = NIFTI_DATATYPES[datatype];
  if (!sampleType) throw new Refusal(`its data type (${datatype}) is not one real number a voxel`);
  if (![0, 8 * bytesPerSample(sampleType)].includes(fields.get('bitpix')[0])) {
    throw new Refusal('its data type and its bits per voxel disagree');
  }
  const [declaredOffset] = fields.get('voxOffset');
  // Some writers leave the offset at 0 and put the voxels straight after the header.
  const offset = declaredOffset === 0 && !detached ? NIFTI_HEADER_BYTES[version] + 4 : declaredOffset;
  if (!Number.isInteger(offset) || offset < (detached ? 0 : NIFTI_HEADER_BYTES[version])) {
    throw new Refusal(`its voxel offset (${declaredOffset}) is not valid`);
  }

  const dataFile = detached ? await findImage(file, findData) : file;
  const packed = detached
    ? /\.gz$/i.test(dataFile.path) && isGzip(await readStart(dataFile, 2))
    : isGzip(start);
  const [slope, intercept] = fields.get('scaling', 2);
  const scaled = Number.isFinite(slope) && slope !== 0;
  return {
    size: volumeSize(dim.slice(0, rank)),
    ...niftiGeometry(fields),
    sampleType,
    littleEndian,
    slope: scaled ? slope : 1,
    intercept: scaled && Number.isFinite(intercept) ? intercept : 0,
    data: { file: dataFile, fileOffset: packed ? 0 : offset, unpackedOffset: packed ? offset : null },
  };
}
