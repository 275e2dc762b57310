import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import type { Scan } from '@/lib/domain/imaging/scan';
import { isInputError } from '@/lib/domain/input-error';
import { hasRealData, realData } from '@/lib/testing/optional';
import { makePhantom } from '@/lib/testing/phantom';
import { expectSameVolume } from '@/lib/testing/phantom-checks';
import { dicomFiles, enhancedDicomFile, type Files } from '@/lib/testing/write-dicom';
import { temporaryFolder } from '@/lib/testing/write-temporary';
import { metaImageFile, nrrdFile } from '@/lib/testing/write-volume-files';
import { DEFLATED, IMPLICIT_LITTLE } from './dicom/transfer-syntax';
import { findScans } from './find-scans';
import { writeNifti } from './nifti/write-nifti';
import { readScan } from './read-scan';
import fixture from './real-scans.fixture.json';

const phantom = makePhantom({ size: [10, 12, 4], spacingMm: [7, 6, 9] });

/** The first file is the one that is damaged. `checksum`: the format can tell any change. */
const SOURCES: { name: string; files: Files; checksum?: boolean }[] = [
  { name: 'the end slice of a DICOM series', files: dicomFiles(phantom) },
  { name: 'implicit DICOM', files: dicomFiles(phantom, { transferSyntax: IMPLICIT_LITTLE }) },
  { name: 'deflated DICOM', files: dicomFiles(phantom, { transferSyntax: DEFLATED }) },
  { name: 'enhanced DICOM', files: { 'a.dcm': enhancedDicomFile(phantom) } },
  { name: 'NIfTI', files: { 'a.nii': writeNifti(phantom) } },
  { name: 'gzipped NIfTI', files: { 'a.nii.gz': gzipSync(writeNifti(phantom)) }, checksum: true },
  { name: 'MetaImage', files: { 'a.mha': metaImageFile(phantom, { CompressedData: 'True' }) } },
  { name: 'NRRD', files: { 'a.nrrd': nrrdFile(phantom, { encoding: 'gzip' }) } },
  {
    name: 'a zip',
    files: { 'a.zip': zipSync(dicomFiles(phantom), { mtime: '2024-01-01' }) },
    checksum: true,
  },
];

/** Null if the files are refused, which must be with a cause and not with a crash. */
async function readOrRefuse(files: Files): Promise<Scan | null> {
  try {
    return await readScan(temporaryFolder(files));
  } catch (error) {
    expect(isInputError(error), String(error)).toBe(true);
    expect(String(error)).not.toMatch(/undefined|cannot be read \(/);
    return null;
  }
}

function flipped(bytes: Uint8Array, at: number, mask: number): Uint8Array {
  const copy = new Uint8Array(bytes);
  copy[at] ^= mask;
  return copy;
}

describe.each(SOURCES)('$name', ({ files, checksum }) => {
  const [[name, bytes]] = Object.entries(files);
  const places = fc.noBias(fc.nat(bytes.length - 1));

  it('is refused by name when cut anywhere @faults', async () => {
    const property = fc.asyncProperty(places, async (length) => {
      const reading = readScan(temporaryFolder({ ...files, [name]: bytes.subarray(0, length) }));
      await expect(reading).rejects.toMatchObject({
        name: 'InputError',
        message: expect.stringContaining(name),
      });
    });
    await fc.assert(property, { seed: 5, numRuns: 80 });
  });

  it(`is refused or read ${checksum ? 'unchanged' : 'as a sound volume'} when a byte changes`, async () => {
    const property = fc.asyncProperty(places, fc.integer({ min: 1, max: 255 }), async (at, mask) => {
      const changed = { ...files, [name]: flipped(bytes, at, mask) };
      const scan = await readOrRefuse(changed);
      if (!scan) return;
      if (checksum) expectSameVolume(scan.volume, phantom);
      const { size, spacingMm, originMm, axes } = scan.volume.grid;
      expect([...spacingMm, ...originMm, ...axes.flat()].every(Number.isFinite)).toBe(true);
      expect(scan.volume.hu).toHaveLength(size[0] * size[1] * size[2]);
      // A slice is never lost without a word.
      if (size[2] === phantom.grid.size[2]) return;
      const { skipped } = await findScans(temporaryFolder(changed));
      expect([...scan.facts.warnings, ...skipped]).not.toEqual([]);
    });
    await fc.assert(property, { seed: 7, numRuns: 150 });
  });
});

describe.runIf(hasRealData())('real compressed slices', () => {
  const paths = fixture.scans.map(({ path }) => path).filter((path) => /Lossless|Process14/.test(path));

  it.each(paths)('%s is refused when cut, and its codec survives damage', async (path) => {
    const bytes = readFileSync(realData(path));
    const intact = await readScan(realData(path));
    for (const length of [bytes.length >> 1, bytes.length - 20]) {
      await expect(readScan(temporaryFolder({ 'a.dcm': bytes.subarray(0, length) }))).rejects.toThrow(
        /a\.dcm.*truncated/,
      );
    }
    await readOrRefuse({ 'a.dcm': Buffer.from(bytes).fill(0xff, 20_000, 20_100) });
    expectSameVolume((await readScan(realData(path))).volume, intact.volume);
  });
});
