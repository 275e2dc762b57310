import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { makePhantom } from '@/lib/testing/phantom';
import { expectSameVolume } from '@/lib/testing/phantom-checks';
import type { Files } from '@/lib/testing/write-dicom';
import { temporaryFile, temporaryFolder } from '@/lib/testing/write-temporary';
import { metaImageFile, nrrdFile, voxelBytes } from '@/lib/testing/write-volume-files';
import { findScans } from '../find-scans';
import { readScan } from '../read-scan';

const phantom = makePhantom();
const raw = voxelBytes(phantom.hu);
const prefixed = Buffer.concat([Buffer.alloc(33, 9), raw]);
const mha = (fields: Record<string, string | null>) => metaImageFile(phantom, fields);
const nrrd = (fields: Record<string, string | null>) => nrrdFile(phantom, fields);

describe('MetaImage and NRRD', () => {
  it.each<[string, Files]>([
    [
      'compressed, big-endian MetaImage',
      { a: mha({ CompressedData: 'True', BinaryDataByteOrderMSB: 'True' }) },
    ],
    ['detached MetaImage', { 'a.mhd': mha({ ElementDataFile: 'a b.raw' }), 'a b.raw': raw }],
    [
      'MetaImage at the end of its data file',
      { 'a.mhd': mha({ HeaderSize: '-1', ElementDataFile: 'd/1' }), 'd/1': prefixed },
    ],
    [
      'detached MetaImage in a zip',
      { 'a.zip': zipSync({ 'x/a.mhd': mha({ ElementDataFile: 'a.raw' }), 'x/a.raw': raw }) },
    ],
    ['gzipped, big-endian NRRD', { a: nrrd({ encoding: 'gzip', endian: 'big' }) }],
    [
      'detached NRRD with a byte skip',
      { 'a.nhdr': nrrd({ 'byte skip': '33', 'data file': './a.raw' }), 'a.raw': prefixed },
    ],
    [
      'NRRD in centimetres with an axis of one channel',
      {
        a: nrrd({
          dimension: '4',
          sizes: '1 48 52 24',
          'space directions': 'none (0.15,0,0) (0, 0.125, 0) (0,0,0.2)',
          'space origin': '(-3,-4.5,-12)',
          'space units': '"cm" "cm" "cm"',
        }),
      },
    ],
  ])('reads %s', async (_, files) => {
    const folder = temporaryFolder(files);
    const { volume, facts } = await readScan(folder);
    expectSameVolume(volume, phantom);
    expect([facts.warnings, (await findScans(folder)).skipped]).toEqual([[], []]);
  });

  it.each([mha({ TransformMatrix: null }), nrrd({ space: 'scanner-xyz' })])(
    'says when the orientation is unknown (%#)',
    async (file) => {
      expect((await readScan(temporaryFile('a', file))).facts.orientationUnknown).toBe(true);
    },
  );

  it('warns when the file is longer than its header says', async () => {
    const { facts } = await readScan(temporaryFile('a', mha({ DimSize: '47 52 24' })));
    expect(facts.warnings.join()).toContain('more than its header declares');
  });

  it.each([
    ['3 volumes or channels', mha({ ElementNumberOfChannels: '3' })],
    ['"ElementSpacing" in its header should hold 3 numbers', mha({ ElementSpacing: '1,5 1,25 2' })],
    ['several files', mha({ ElementDataFile: 'LIST' })],
    ['a.raw, is missing', mha({ ElementDataFile: 'a.raw' })],
    ['bzip2, is not supported', nrrd({ encoding: 'bzip2' })],
    ['lacks "endian"', nrrd({ endian: null })],
    ['orientation or position is not valid', nrrd({ 'space directions': '(1,0,0) (1,0,0) (0,0,1)' })],
  ])('refuses with: %s', async (cause, file) => {
    await expect(readScan(temporaryFile('a', file))).rejects.toThrow(cause);
  });

  it("refuses a data file outside the header's folder", async () => {
    const outside = path.join(temporaryFolder({ 'a.raw': raw }), 'a.raw');
    for (const name of ['../a.raw', '..\\a.raw', outside, 'link.raw']) {
      const folder = temporaryFolder({
        'a.raw': raw,
        'in/a.mhd': mha({ ElementDataFile: name }),
        'in/a.nhdr': nrrd({ 'data file': name }),
      });
      symlinkSync(outside, path.join(folder, 'in/link.raw'));
      for (const header of ['in/a.mhd', 'in/a.nhdr']) {
        await expect(readScan(path.join(folder, header))).rejects.toThrow("outside the header's folder");
      }
    }
  });
});
