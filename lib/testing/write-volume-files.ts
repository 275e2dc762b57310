import { deflateSync, gzipSync } from 'node:zlib';
import { scale, type Vec3 } from '@/lib/domain/imaging/vector';
import type { Volume } from '@/lib/domain/imaging/volume';
import { NiftiFields } from '@/lib/formats/scans/nifti/nifti-fields';
import { niftiHeader, type NiftiOptions } from '@/lib/formats/scans/nifti/write-nifti';

type Voxels =
  Int16Array | Uint16Array | Int32Array | Float32Array | Float64Array | BigInt64Array | Uint8Array;

export function voxelBytes(voxels: Voxels, littleEndian = true): Buffer {
  const bytes = Buffer.from(new Uint8Array(voxels.buffer, voxels.byteOffset, voxels.byteLength));
  const width = voxels.BYTES_PER_ELEMENT;
  if (littleEndian || width === 1) return bytes;
  return width === 2 ? bytes.swap16() : width === 4 ? bytes.swap32() : bytes.swap64();
}

/** A NIfTI file whose header fields and voxels may be replaced. */
export function niftiFile(
  volume: Volume,
  fields: Partial<Record<Parameters<NiftiFields['set']>[0], number[]>> = {},
  { voxels = volume.hu, ...options }: NiftiOptions & { voxels?: Voxels } = {},
): Buffer {
  const header = niftiHeader(volume.grid, options);
  const editor = new NiftiFields(header, options.version ?? 1, options.littleEndian ?? true);
  editor.set('bitpix', [8 * voxels.BYTES_PER_ELEMENT]);
  for (const [name, values] of Object.entries(fields)) editor.set(name as keyof typeof fields, values);
  return Buffer.concat([header, voxelBytes(voxels, options.littleEndian)]);
}

/** A field set to null is left out. */
type Fields = Record<string, string | null>;

const lines = (fields: Fields, separator: string) =>
  Object.entries(fields)
    .map(([name, value]) => (value === null ? '' : `${name}${separator}${value}\n`))
    .join('');

/** A MetaImage file; only its header if `ElementDataFile` is given. */
export function metaImageFile(
  { grid, hu }: Volume,
  { ElementDataFile = 'LOCAL', ...fields }: Fields = {},
): Buffer {
  const header = {
    ObjectType: 'Image',
    NDims: '3',
    BinaryData: 'True',
    TransformMatrix: grid.axes.flat().join(' '),
    Offset: grid.originMm.join(' '),
    ElementSpacing: grid.spacingMm.join(' '),
    DimSize: grid.size.join(' '),
    ElementType: 'MET_SHORT',
    ...fields,
    ElementDataFile,
  };
  const raw = voxelBytes(hu, fields.BinaryDataByteOrderMSB !== 'True');
  const data = ElementDataFile === 'LOCAL' ? [fields.CompressedData === 'True' ? deflateSync(raw) : raw] : [];
  return Buffer.concat([Buffer.from(lines(header, ' = ')), ...data]);
}

/** An NRRD file in LPS, or in RAS if `space` says so; only its header if `data file` is given. */
export function nrrdFile({ grid, hu }: Volume, fields: Fields = {}): Buffer {
  const sign = fields.space === 'right-anterior-superior' ? -1 : 1;
  const vector = ([x, y, z]: Vec3) => `(${sign * x},${sign * y},${z})`;
  const header = {
    type: 'short',
    dimension: '3',
    space: 'left-posterior-superior',
    sizes: grid.size.join(' '),
    'space directions': grid.axes.map((axis, a) => vector(scale(axis, grid.spacingMm[a]))).join(' '),
    'space origin': vector(grid.originMm),
    endian: 'little',
    encoding: 'raw',
    ...fields,
  };
  const raw = voxelBytes(hu, header.endian !== 'big');
  const data = fields['data file'] ? [] : [header.encoding === 'gzip' ? gzipSync(raw) : raw];
  return Buffer.concat([Buffer.from(`NRRD0004\n# A phantom\n${lines(header, ': ')}\n`), ...data]);
}
