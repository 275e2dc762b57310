import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Grid } from '@/lib/domain/imaging/grid';
import { AXIS_PERMUTATIONS, reorient, type AxisOrder } from '@/lib/domain/imaging/reorient';
import { add, cross, dot, normalize, scale, type Vec3 } from '@/lib/domain/imaging/vector';
import type { Volume } from '@/lib/domain/imaging/volume';
import { huAt, makePhantom, PHANTOM, phantomPointMm } from '@/lib/testing/phantom';
import { expectSameVolume } from '@/lib/testing/phantom-checks';
import { dicomFiles, enhancedDicomFile, type Files } from '@/lib/testing/write-dicom';
import { temporaryFolder } from '@/lib/testing/write-temporary';
import { metaImageFile, niftiFile, nrrdFile } from '@/lib/testing/write-volume-files';
import { writeNifti } from './nifti/write-nifti';
import { readScan } from './read-scan';

const WRITERS: Record<string, (volume: Volume) => Files> = {
  DICOM: dicomFiles,
  'enhanced DICOM': (volume) => ({ 'a.dcm': enhancedDicomFile(volume) }),
  'NIfTI by its sform': (volume) => ({ 'a.nii.gz': gzipSync(writeNifti(volume)) }),
  'NIfTI-2 by its qform': (volume) => ({ 'a.nii': niftiFile(volume, { formCodes: [1, 0] }, { version: 2 }) }),
  MetaImage: (volume) => ({ 'a.mha': metaImageFile(volume) }),
  NRRD: (volume) => ({ 'a.nrrd': nrrdFile(volume, { space: 'right-anterior-superior' }) }),
};

function turnedAxes(about: Vec3, radians: number): Grid['axes'] {
  const turn = (v: Vec3) =>
    [
      scale(v, Math.cos(radians)),
      scale(cross(about, v), Math.sin(radians)),
      scale(about, dot(about, v) * (1 - Math.cos(radians))),
    ].reduce(add);
  return [turn([1, 0, 0]), turn([0, 1, 0]), turn([0, 0, 1])];
}

const triple = <T>(one: fc.Arbitrary<T>) => fc.tuple(one, one, one);
const hundredths = (min: number, max: number) => fc.integer({ min, max }).map((value) => value / 100);
const orders = fc.record({ from: fc.constantFrom(...AXIS_PERMUTATIONS), flip: triple(fc.boolean()) });
const grids = fc.record({
  size: triple(fc.integer({ min: 2, max: 6 })),
  spacingMm: triple(hundredths(30, 500)),
  originMm: triple(hundredths(-50000, 50000)),
  axes: fc
    .tuple(triple(hundredths(10, 100)), fc.constantFrom(0, 0.05, -0.2, 0.4))
    .map(([about, radians]) => turnedAxes(normalize(about), radians)),
});

describe.each(Object.keys(WRITERS))('%s', (format) => {
  const read = async (volume: Volume) => (await readScan(temporaryFolder(WRITERS[format](volume)))).volume;

  it('round-trips any axis order, direction and obliquity @faults', async () => {
    const property = fc.asyncProperty(grids, orders, async (grid, order) => {
      const volume = {
        grid,
        hu: new Int16Array(grid.size[0] * grid.size[1] * grid.size[2]).map((_, n) => 7 * n - 1000),
      };
      expectSameVolume(await read(reorient(volume, order)), volume);
    });
    await fc.assert(property, { seed: 3, numRuns: 60 });
  });

  it.each<[string, AxisOrder]>([
    ['RAS, as when prone', { from: [0, 1, 2], flip: [true, true, false] }],
    ['LAS', { from: [0, 1, 2], flip: [false, true, false] }],
    ['feet first', { from: [0, 1, 2], flip: [true, false, true] }],
    ['sagittal order', { from: [1, 2, 0], flip: [false, true, false] }],
    ['coronal order', { from: [0, 2, 1], flip: [false, true, false] }],
  ])("keeps the marker on the patient's right when stored in %s @faults", async (_, order) => {
    const phantom = makePhantom();
    const stored = reorient(phantom, order);
    const markerMm = phantomPointMm(phantom.grid, 'marker');
    expect(huAt(stored, markerMm)).toBe(PHANTOM.marker.hu);
    const volume = await read(stored);
    expectSameVolume(volume, phantom);
    expect(volume.hu.indexOf(PHANTOM.marker.hu) % volume.grid.size[0]).toBeLessThan(volume.grid.size[0] / 2);
  });
});
