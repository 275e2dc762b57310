import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { makePhantom } from '@/lib/testing/phantom';
import { expectSameVolume } from '@/lib/testing/phantom-checks';
import { dicomFiles, writeFiles } from '@/lib/testing/write-dicom';
import { inFolder, temporaryFile, temporaryFolder } from '@/lib/testing/write-temporary';
import { niftiFile } from '@/lib/testing/write-volume-files';
import { findScans, type FoundScan } from './find-scans';
import { checkSize } from './limits';
import { loadScan } from './load-scan';
import { writeNifti } from './nifti/write-nifti';
import { readScan } from './read-scan';

const phantom = makePhantom({ size: [12, 13, 8], spacingMm: [6, 5, 6] });
const nifti = writeNifti(phantom);
const series = (PatientID: string) => dicomFiles(phantom, { tags: { PatientID } });

/** A zip of one file, with a 32-bit field of its directory entry replaced. */
function forgedZip(content: Uint8Array, fieldAt: number, value: number): Buffer {
  const zip = Buffer.from(zipSync({ 'a.nii': content }));
  zip.writeUInt32LE(value, zip.lastIndexOf('PK\x01\x02') + fieldAt);
  return zip;
}

describe('a cohort', () => {
  const cohort = {
    ...inFolder('p1/ct', series('1')),
    'p2.zip': zipSync(inFolder('export/ct', series('2'))),
    'more.zip': zipSync({ ...inFolder('p3', series('3')), 'p4.nii.gz': gzipSync(nifti) }, { level: 0 }),
    'p5.nii': nifti,
    'p5-mask.nii': niftiFile(phantom, { datatype: [2] }, { voxels: new Uint8Array(phantom.hu.length) }),
    'cut.zip': zipSync(series('6')).subarray(0, 2000),
    'reports.xlsx': zipSync({ 'xl/workbook.xml': Buffer.from('<a/>') }),
  };

  it('is found across folders, zips and volumes, past a truncated zip @faults', async () => {
    const progress: number[][] = [];
    const { scans, skipped } = await findScans(temporaryFolder(cohort), {
      onProgress: (...step) => progress.push(step),
    });
    expect(scans.map((scan) => scan.path)).toEqual([
      'more.zip/p3',
      'more.zip/p4.nii.gz',
      'p1/ct',
      'p2.zip',
      'p5.nii',
    ]);
    expect(skipped).toEqual([
      { path: 'cut.zip', reason: 'The zip is truncated or damaged.', damaged: true },
      { path: 'p5-mask.nii', reason: expect.stringContaining('mask'), damaged: false },
      { path: 'reports.xlsx', reason: 'It is not a scan.', damaged: false },
    ]);
    expect(progress.at(-1)).toEqual([31, 31]);
  });

  it('loads from stored JSON, onto the grid that the preview showed', async () => {
    const { scans } = await findScans(temporaryFolder(cohort));
    for (const found of JSON.parse(JSON.stringify(scans)) as FoundScan[]) {
      const { volume } = await loadScan(found);
      expectSameVolume(volume, phantom);
      expect(volume.grid).toEqual(found.grid);
    }
  });

  it('gives a series the same id and hash in a folder and in a zip', async () => {
    const roots = [
      temporaryFolder(series('1')),
      temporaryFile('a.zip', zipSync(series('1'))),
      temporaryFolder(series('2')),
    ];
    const [loose, zipped, other] = await Promise.all(
      roots.map(async (root) => {
        const [found] = (await findScans(root)).scans;
        return [found.id, (await loadScan(found)).sourceSha256];
      }),
    );
    expect(zipped).toEqual(loose);
    expect(other.filter((value) => loose.includes(value))).toEqual([]);
  });

  it('lists the scans when none is chosen', async () => {
    const folder = temporaryFolder(cohort);
    const { scans } = await findScans(folder);
    await expect(readScan(folder)).rejects.toThrow(new RegExp(`5 scans[^]*${scans[4].id}.*p5.nii`));
    await expect(readScan(folder, { scanId: 'x' })).rejects.toThrow('no scan with the id x');
    expectSameVolume((await readScan(folder, { scanId: scans[2].id })).volume, phantom);
  });

  it('does not pass off the sound scan for a damaged one', async () => {
    const folder = temporaryFolder({ 'a.nii': nifti, 'b.nii': nifti.subarray(0, 500) });
    await expect(readScan(folder)).rejects.toThrow(/b\.nii.*truncated/);
  });

  it('refuses a file that changed after the preview', async () => {
    const folder = temporaryFolder(series('1'));
    const [found] = (await findScans(folder)).scans;
    writeFiles(folder, { 'slice-0003.dcm': series('2')['slice-0003.dcm'] });
    await expect(loadScan(found)).rejects.toThrow('slice-0003.dcm: the file has changed');
  });

  it('names a path that does not exist', async () => {
    await expect(findScans('no/such/folder')).rejects.toThrow(
      'no/such/folder: there is no such file or folder.',
    );
  });
});

describe('limits', () => {
  it('allow 1024 × 1024 × 1000', () => {
    expect(() => checkSize([1024, 1024, 1000])).not.toThrow();
    expect(() => checkSize([1024, 1024, 2000])).toThrow('over the limit');
  });

  it('refuse a series whose gap would be filled with millions of slices', async () => {
    const sliceTags = (k: number) => (k === 7 ? { ImagePositionPatient: [-30, -45, 900_000] } : {});
    await expect(readScan(temporaryFolder(dicomFiles(phantom, { sliceTags })))).rejects.toThrow(
      'over the limit',
    );
  });

  it('refuse paths that leave a zip, and read the rest', async () => {
    const names = ['../a.nii', '/b.nii', 'c/../../c.nii', '..\\d.nii', 'sound.nii'];
    const zip = zipSync(Object.fromEntries(names.map((name) => [name, nifti])));
    const { scans, skipped } = await findScans(temporaryFile('a.zip', zip));
    expect(scans.map((scan) => scan.path)).toEqual(['a.zip/sound.nii']);
    expect(skipped.map(({ reason }) => reason)).toEqual(Array(4).fill('Its path leaves the zip.'));
  });

  it.each([
    [
      'more than the size that its zip declares',
      forgedZip(Buffer.concat([nifti, Buffer.alloc(5e6)]), 24, nifti.length),
    ],
    ['impossible size', forgedZip(nifti, 24, 4e9)],
    ['zip bomb', forgedZip(nifti, 20, 1e9)],
    ['checksum', forgedZip(nifti, 16, 1)],
    ['encrypted', forgedZip(nifti, 8, 0x00080001)],
    ['zip inside a zip', zipSync({ 'inner.zip': zipSync({ 'a.nii': nifti }) })],
  ])('refuse a zip with: %s', async (cause, zip) => {
    await expect(readScan(temporaryFile('a.zip', zip))).rejects.toThrow(cause);
  });

  it('follow a link out of the folder only when asked to, and never in a circle', async () => {
    const folder = temporaryFolder();
    symlinkSync(temporaryFile('a.nii', nifti), path.join(folder, 'out.nii'));
    symlinkSync(folder, path.join(folder, 'circle'));
    expect(await findScans(folder)).toMatchObject({
      scans: [],
      skipped: [{ path: 'circle' }, { path: 'out.nii', reason: 'It is a link that leaves the folder.' }],
    });
    expect((await findScans(folder, { followLinks: true })).scans).toHaveLength(1);
  });
});
