import { describe, expect, it } from 'vitest';
import { centreMm, indexToPatient, type Grid } from '@/lib/domain/imaging/grid';
import { reorient } from '@/lib/domain/imaging/reorient';
import { distance, dot, type Vec3 } from '@/lib/domain/imaging/vector';
import { isPadding, type Volume } from '@/lib/domain/imaging/volume';
import { makePhantom, measureBall, PHANTOM, phantomPointMm } from '@/lib/testing/phantom';
import { expectSameVolume } from '@/lib/testing/phantom-checks';
import { dicomFiles, enhancedDicomFile, type DicomOptions } from '@/lib/testing/write-dicom';
import { temporaryFile, temporaryFolder } from '@/lib/testing/write-temporary';
import { niftiFile } from '@/lib/testing/write-volume-files';
import { readScan } from '../read-scan';

const phantom = makePhantom();
const area = phantom.grid.size[0] * phantom.grid.size[1];
const read = (volume: Volume, options?: DicomOptions) =>
  readScan(temporaryFolder(dicomFiles(volume, options)));

function expectTrueSphere(volume: Volume, source: Grid, toleranceMm = 0.6): void {
  const { diameterMm, hu } = PHANTOM.sphere;
  const expectedMm = phantomPointMm(source, 'sphere');
  const measured = measureBall(volume, expectedMm, 0.75 * diameterMm, (hu + PHANTOM.bodyHu) / 2);
  expect(distance(measured.centreMm, expectedMm)).toBeLessThan(0.4);
  for (const mm of measured.diametersMm) expect(Math.abs(mm - diameterMm)).toBeLessThan(toleranceMm);
}

describe('the geometry of a series', () => {
  it('measures a sphere alike on both axes of non-square pixels @faults', async () => {
    const source = makePhantom({ size: [90, 40, 24], spacingMm: [0.7, 1.6, 2] });
    const { volume } = await read(source, { tags: { PixelSpacing: [1.6, 0.7] } });
    expectTrueSphere(volume, source.grid);
  });

  it('sorts by position, whatever the names and instance numbers @faults', async () => {
    const { volume, facts } = await read(phantom, {
      fileName: (k) => `IM${(k * 7) % 24}`,
      sliceTags: (k) => ({ InstanceNumber: (k * 5) % 24 }),
    });
    expectSameVolume(volume, phantom);
    expect(facts.warnings).toEqual([]);
  });

  it('accepts rounded positions without a warning @faults', async () => {
    const source = makePhantom({ spacingMm: [1.5, 1.25, 3] });
    const sliceTags = (k: number) => ({
      ImagePositionPatient: [-30, -45, -120 + 3 * k + (k % 2) * 0.000016],
    });
    const { volume, facts } = await read(source, { sliceTags });
    expectSameVolume(volume, source);
    expect(facts).toMatchObject({ resampled: false, warnings: [] });
  });

  it('names a gap, and leaves it open @faults', async () => {
    const { volume, facts } = await read(phantom, { omit: [5, 6, 7, 20] });
    const hu = phantom.hu.map((value, n) =>
      facts.missingSlices.includes(Math.floor(n / area)) ? -2048 : value,
    );
    expect(facts).toMatchObject({ missingSlices: [5, 6, 7, 20], resampled: false });
    expect(facts.warnings[0]).toContain('3 slices are missing between z = -112 and -104 mm');
    expectSameVolume(volume, { ...phantom, hu });
  });

  it('names a gap in a sagittal series, which no axial slice stands for', async () => {
    const { volume, facts } = await read(reorient(phantom, { from: [1, 2, 0], flip: [false, true, false] }), {
      omit: [9],
    });
    expect(facts.missingSlices).toEqual([]);
    expect(facts.warnings.join()).toContain('1 slice is missing between x = -18 and -15 mm');
    expect(isPadding(volume.hu[9])).toBe(true);
  });

  describe('with a spacing that changes', () => {
    const fine = makePhantom({ size: [48, 52, 97], spacingMm: [1.5, 1.25, 0.5] });
    const all = [...Array(97).keys()];
    const kept = all.filter((k) => (k <= 42 ? k % 3 === 0 : (k - 42) % 5 === 0));
    const readOnly = (source: Volume, slices: number[]) =>
      read(source, {
        omit: all.filter((k) => !slices.includes(k)),
        sliceTags: (k) => ({ InstanceNumber: kept.indexOf(k) }),
      });

    it('resamples from the true positions, and says so @faults', async () => {
      const { volume, facts } = await readOnly(fine, kept);
      expect(facts).toMatchObject({ resampled: true, missingSlices: [] });
      expect(facts.warnings.join()).toContain('from 1.5 to 2.5 mm');
      // Half the coarser step.
      expectTrueSphere(volume, fine.grid, 1.25);
    });

    it('interpolates a ramp exactly, but not across a gap', async () => {
      const ramp = { ...fine, hu: fine.hu.map((_, n) => 10 * Math.floor(n / area) - 1000) };
      const { volume, facts } = await readOnly(
        ramp,
        kept.filter((k) => k !== 67),
      );
      expect(facts.missingSlices).toEqual([22, 23]);
      for (let k = 0; k < volume.grid.size[2]; k++) {
        const expected = 20 * (indexToPatient(volume.grid, [0, 0, k])[2] + 120) - 1000;
        const besideGap = k === 21 || k === 24;
        if (facts.missingSlices.includes(k)) expect(isPadding(volume.hu[k * area])).toBe(true);
        else expect(Math.abs(volume.hu[k * area] - expected)).toBeLessThanOrEqual(besideGap ? 15 : 0.5);
      }
    });
  });

  it('takes the spacing of multi-frame CT from its positions, in any frame order @faults', async () => {
    const order = [...Array(24).keys()].map((n) => (n * 7) % 24);
    const file = enhancedDicomFile(phantom, { tags: { SliceThickness: 5 } }, order);
    const { volume, facts } = await readScan(temporaryFile('a.dcm', file));
    expectSameVolume(volume, phantom);
    expect(facts.sliceThicknessMm).toBe(5);
  });
});

describe.each([20, -15])('a gantry tilt of %i°', (degrees) => {
  const radians = (degrees * Math.PI) / 180;
  const down: Vec3 = [0, Math.cos(radians), -Math.sin(radians)];
  // The table still moves along z, so that the axes are not perpendicular.
  const tilted = makePhantom({ size: [48, 52, 32], axes: [[1, 0, 0], down, [0, 0, 1]] });
  const noQform = { formCodes: [0, 1] };

  it.each([
    ['DICOM', () => read(tilted)],
    ['NIfTI', () => readScan(temporaryFile('a.nii', niftiFile(tilted, noQform)))],
    [
      'NIfTI in sagittal order',
      () =>
        readScan(
          temporaryFile(
            'a.nii',
            niftiFile(reorient(tilted, { from: [1, 2, 0], flip: [false, true, false] }), noQform),
          ),
        ),
    ],
  ])('is undone in %s @faults', async (_, reading) => {
    const { volume, facts } = await reading();
    expect(facts.resampled).toBe(true);
    expect(facts.warnings.join()).toContain(`tilt of ${Math.abs(degrees)}.0°`);
    expect(dot(volume.grid.axes[1], volume.grid.axes[2])).toBeCloseTo(0, 9);
    expect(distance(centreMm(volume.grid), centreMm(tilted.grid))).toBeLessThan(1.25);
    expectTrueSphere(volume, tilted.grid);
    // Nothing lies between air and padding, as it would had the two been blended.
    expect(volume.hu.some((hu) => hu < -1000 && hu !== -2048)).toBe(false);
  });
});
