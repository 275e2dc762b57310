import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { reorient } from '@/lib/domain/imaging/reorient';
import { isPadding } from '@/lib/domain/imaging/volume';
import { makePhantom } from '@/lib/testing/phantom';
import { expectSameVolume } from '@/lib/testing/phantom-checks';
import { temporaryFile, temporaryFolder } from '@/lib/testing/write-temporary';
import { niftiFile } from '@/lib/testing/write-volume-files';
import { readScan } from '../read-scan';

const phantom = makePhantom();
const { hu, grid } = phantom;
const read = (...file: Parameters<typeof niftiFile>) => readScan(temporaryFile('a.nii', niftiFile(...file)));

describe('NIfTI voxels', () => {
  it.each<[string, Parameters<typeof niftiFile>[1], Parameters<typeof niftiFile>[2]]>([
    ['big-endian', {}, { littleEndian: false }],
    ['NIfTI-2', {}, { version: 2 }],
    [
      'big-endian NIfTI-2 doubles',
      { datatype: [64] },
      { version: 2, littleEndian: false, voxels: Float64Array.from(hu) },
    ],
    [
      'floats, rounded',
      { datatype: [16] },
      { voxels: Float32Array.from(hu, (value, n) => value + (n % 2 ? 0.4 : -0.4)) },
    ],
    ['int32', { datatype: [8] }, { voxels: Int32Array.from(hu) }],
    ['int64', { datatype: [1024] }, { voxels: BigInt64Array.from(hu, BigInt) }],
    [
      'scaled uint16',
      { datatype: [512], scaling: [0.05, -1024] },
      { voxels: Uint16Array.from(hu, (value) => 20 * (value + 1024)) },
    ],
    ['a slope of 0, which means none', { scaling: [0, -1024] }, {}],
    ['a slope that is no number', { scaling: [NaN, NaN] }, {}],
    ['4D with one frame', { dim: [4, ...grid.size, 1] }, {}],
    ['a voxel offset left at 0', { voxOffset: [0] }, {}],
  ])('reads %s @faults', async (_, fields, options) => {
    const { volume, facts } = await read(phantom, fields, options);
    expectSameVolume(volume, phantom);
    expect(facts.warnings).toEqual([]);
  });

  it('clamps and never wraps, and stores NaN as padding', async () => {
    const voxels = Float32Array.from(hu);
    voxels.set([70000, -70000, Infinity, NaN]);
    const { volume, facts } = await read(phantom, { datatype: [16] }, { voxels });
    expect([...volume.hu.subarray(0, 3), isPadding(volume.hu[3])]).toEqual([32767, -32768, 32767, true]);
    expect(facts.warnings.join()).toMatch(/3 voxels .* clamped.*1 voxels were not numbers/);
  });

  it('goes by content, not by name, and skips a header extension', async () => {
    const file = niftiFile(phantom, { voxOffset: [352 + 64] });
    const extended = Buffer.concat([file.subarray(0, 352), Buffer.alloc(64, 7), file.subarray(352)]);
    expectSameVolume((await readScan(temporaryFile('a.nii.gz', extended))).volume, phantom);
    expectSameVolume((await readScan(temporaryFile('a.nii', gzipSync(extended)))).volume, phantom);
  });

  it('reads a .hdr and .img pair, and refuses Analyze', async () => {
    const file = niftiFile(phantom, { voxOffset: [0] });
    const pair = (magic: string) => {
      file.write(magic, 344);
      return path.join(
        temporaryFolder({ 'a.hdr': file.subarray(0, 348), 'a.img.gz': gzipSync(file.subarray(352)) }),
        'a.hdr',
      );
    };
    expectSameVolume((await readScan(pair('ni1'))).volume, phantom);
    await expect(readScan(pair('\0\0\0'))).rejects.toThrow('Analyze');
  });

  it('warns of values that are not Hounsfield units', async () => {
    expect((await read(phantom, { scaling: [1, 1024] })).facts.warnings.join()).toContain('No air');
    expect((await read(phantom, { scaling: [1, -1024] })).facts.warnings.join()).toContain('rescaled twice');
  });

  it.each([
    [{ dim: [4, 48, 52, 12, 2] }, '2 volumes'],
    [{ datatype: [128] }, 'data type'],
    [{ dim: [3, 2048, 2048, 2048] }, 'over the limit'],
    [{ dim: [3, 1024, 1024, 1000] }, 'truncated'],
    [{ dim: [3, 48, -1, 24] }, 'not valid'],
  ])('refuses %o', async (fields, cause) => {
    await expect(read(phantom, fields)).rejects.toThrow(new RegExp(`a\\.nii: .*${cause}`));
  });
});

describe('NIfTI geometry', () => {
  it('reads the sform as RAS', async () => {
    const { volume } = await read(phantom, {
      formCodes: [0, 1],
      sform: [1.5, 0, 0, 10, 0, 1.25, 0, 20, 0, 0, 2, 30],
    });
    expect(volume.grid.originMm).toEqual([-10 - 47 * 1.5, -20 - 51 * 1.25, 30]);
    expect(volume.hu).toEqual(reorient(phantom, { from: [0, 1, 2], flip: [true, true, false] }).hu);
  });

  it.each([
    ['pixdim disagrees', { pixdim: [1, 1, 1, 1] }, 'disagrees with pixdim'],
    ['the qform is mirrored', { qform: [0, 1, 0] }, 'disagree on orientation'],
    ['there is no sform', { formCodes: [1, 0], sform: Array(12).fill(9) }, 'qform was used'],
    ['the sform is empty', { sform: Array(12).fill(0) }, 'qform was used'],
  ])('follows its precedence, with a warning, when %s @faults', async (_, fields, warning) => {
    const { volume, facts } = await read(phantom, fields);
    expectSameVolume(volume, phantom);
    expect(facts.warnings.join()).toContain(warning);
  });

  it('says that the orientation is unknown with neither form @faults', async () => {
    const { volume, facts } = await read(phantom, { formCodes: [0, 0] });
    expect(volume.grid.spacingMm).toEqual(grid.spacingMm);
    expect([facts.orientationUnknown, facts.spacingUnknown]).toEqual([true, undefined]);
    expect(facts.warnings.join()).toContain('orientation is unknown');
  });

  it('converts metres', async () => {
    const metres = {
      ...phantom,
      grid: { ...grid, spacingMm: [0.0015, 0.00125, 0.002], originMm: [-0.03, -0.045, -0.12] },
    } satisfies typeof phantom;
    expectSameVolume((await read(metres, { units: [1] })).volume, phantom);
  });
});
