import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import type { Grid } from '@/lib/domain/imaging/grid';
import { hasRealData, realData } from '@/lib/testing/optional';
import { expectSameGrid } from '@/lib/testing/phantom-checks';
import { findScans } from './find-scans';
import { readScan } from './read-scan';
import fixture from './real-scans.fixture.json';

const encoded = (name: string) => realData('formats/transfer-syntaxes', `CTImage.dcm_${name}.dcm`);

const meanError = (a: Int16Array, b: Int16Array) =>
  a.reduce((sum, hu, n) => sum + Math.abs(hu - b[n]), 0) / a.length;

describe.runIf(hasRealData())('real scans', () => {
  it.each(fixture.scans)(
    '$path equals what SimpleITK or pydicom reads',
    async ({ path, sha256, ...grid }) => {
      const { volume, facts } = await readScan(realData(path));
      expectSameGrid(volume.grid, grid as Grid, 1e-4);
      expect(createHash('sha256').update(volume.hu).digest('hex')).toBe(sha256);
      expect(facts).toMatchObject({ resampled: false, lossy: false, missingSlices: [] });
    },
  );

  it.each([
    ['JPEG2000TransferSyntax_1.2.840.10008.1.2.4.91', 3],
    ['JPEGLSLossyTransferSyntax_1.2.840.10008.1.2.4.81', 3],
    ['JPEGProcess2_4TransferSyntax_1.2.840.10008.1.2.4.51', 8],
    ['JPEGProcess1TransferSyntax_1.2.840.10008.1.2.4.50', 32],
  ])('flags %s as lossy, and reads it close to the original', async (name, toleranceHu) => {
    const original = (await readScan(realData('formats/transfer-syntaxes/CTImage.dcm'))).volume.hu;
    const { volume, facts } = await readScan(encoded(name));
    expect(meanError(volume.hu, original)).toBeLessThan(toleranceHu);
    expect(facts.lossy).toBe(true);
    expect(facts.warnings.join()).toContain('lossy');
  });

  it.each([
    ['JPEGProcess6_8TransferSyntax_1.2.840.10008.1.2.4.53', 'retired JPEG Spectral Selection'],
    ['JPEGProcess10_12TransferSyntax_1.2.840.10008.1.2.4.55', 'retired JPEG Full Progression'],
  ])('refuses %s by name', async (name, cause) => {
    await expect(readScan(encoded(name))).rejects.toThrow(cause);
  });

  it('splits real fragments into frames with no offset table', async () => {
    const original = (await readScan(realData('formats/enhanced-ct.dcm'))).volume;
    const { volume } = await readScan(
      realData('formats/transfer-syntaxes/CT0012.fragmented_no_bot_jpeg_baseline.51.dcm'),
    );
    expectSameGrid(volume.grid, original.grid);
    // The tool that compressed this copy raised its stored values and kept the rescale.
    const raised = original.hu.map((hu) => hu + 1023);
    expect(meanError(volume.hu, raised)).toBeLessThan(8);
  });

  it('finds the CT of a DICOMDIR, and sets aside its scouts, MR and radiographs', async () => {
    const { scans, skipped } = await findScans(realData('formats/dicomdir/DICOMDIR'));
    expect(scans.map(({ path, facts }) => [path, facts.missingSlices.length])).toEqual([
      ['77654033/CT2', 161],
      ['98892001/CT5N', 0],
    ]);
    expect(skipped).toHaveLength(22);
    expect(skipped.some(({ damaged }) => damaged)).toBe(false);
  });

  it('undoes a real gantry tilt', async () => {
    const { volume, facts } = await readScan(realData('formats/gantry-tilt-phantom.zip'));
    expect(facts.resampled).toBe(true);
    expect(facts.warnings.join()).toContain('18.5°');
    expect(volume.grid.spacingMm[2]).toBeCloseTo(2.5 * Math.cos((18.5 * Math.PI) / 180), 4);
  });
});
