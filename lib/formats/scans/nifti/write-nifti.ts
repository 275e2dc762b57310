import { cross, dot, scale, type Vec3 } from '@/lib/domain/imaging/vector';
import type { Grid } from '@/lib/domain/imaging/grid';
import type { ScanFacts } from '@/lib/domain/imaging/scan';
import type { Volume } from '@/lib/domain/imaging/volume';
import { NIFTI_HEADER_BYTES, NIFTI_MAGIC_AT, NiftiFields } from './nifti-fields';
import { ORIENTATION_UNKNOWN, SPACING_UNKNOWN } from './nifti-geometry';
import { axesToQuaternion, swapRasLps } from './quaternion';

const [INT16, MILLIMETRES, SCANNER_SPACE] = [4, 2, 1];

export interface NiftiOptions {
  version?: 1 | 2;
  littleEndian?: boolean;
  /** What of the grid is a stand-in, so that a guess is not passed on as a fact. */
  unknown?: Pick<ScanFacts, 'spacingUnknown' | 'orientationUnknown'>;
}

/** All that precedes the voxels of a single-file, 16-bit NIfTI. */
export function niftiHeader(grid: Grid, options: NiftiOptions = {}): Buffer {
  const { version = 1, littleEndian = true, unknown = {} } = options;
  const bytes = Buffer.alloc(NIFTI_HEADER_BYTES[version] + 4);
  bytes[littleEndian ? 'writeInt32LE' : 'writeInt32BE'](NIFTI_HEADER_BYTES[version]);
  bytes.write(version === 1 ? 'n+1' : 'n+2\0\r\n\x1a\n', NIFTI_MAGIC_AT[version], 'latin1');

  const axes = grid.axes.map(swapRasLps);
  const origin = swapRasLps(grid.originMm);
  const handedness = Math.sign(dot(cross(axes[0], axes[1]), axes[2]));
  const columns: Vec3[] = [...axes.map((axis, a) => scale(axis, grid.spacingMm[a])), origin];
  const fields = new NiftiFields(bytes, version, littleEndian);
  fields.set('dim', [3, ...grid.size, 1, 1, 1, 1]);
  fields.set('datatype', [INT16]);
  fields.set('bitpix', [16]);
  fields.set('pixdim', [handedness, ...grid.spacingMm]);
  fields.set('voxOffset', [bytes.length]);
  fields.set('scaling', [1, 0]);
  fields.set('units', [MILLIMETRES]);
  fields.setDescription(
    [unknown.spacingUnknown && SPACING_UNKNOWN, unknown.orientationUnknown && ORIENTATION_UNKNOWN]
      .filter(Boolean)
      .join('; '),
  );
  fields.set('formCodes', [SCANNER_SPACE, SCANNER_SPACE]);
  fields.set('qform', [...axesToQuaternion([axes[0], axes[1], scale(axes[2], handedness)]), ...origin]);
  fields.set(
    'sform',
    [0, 1, 2].flatMap((row) => columns.map((column) => column[row])),
  );
  return bytes;
}

/** An uncompressed NIfTI-1 file. */
export function writeNifti({ grid, hu }: Volume): Uint8Array {
  const header = niftiHeader(grid);
  const bytes = new Uint8Array(header.length + hu.byteLength);
  bytes.set(header);
  bytes.set(new Uint8Array(hu.buffer, hu.byteOffset, hu.byteLength), header.length);
  return bytes;
}
