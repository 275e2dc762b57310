import { describe, expect, it } from 'vitest';
import { binned } from '@/lib/domain/deltamed/sampling';
import type { Volume } from '@/lib/domain/imaging/volume';
import { ellipseFigure } from '@/lib/domain/measurement/figures';
import { toWorkingImage } from '@/lib/domain/registration/working-image';
import { paintComparison } from '@/lib/domain/viewing/comparison';
import { makePhantom } from '@/lib/testing/phantom';
import { dicomFiles } from '@/lib/testing/write-dicom';
import { temporaryFolder } from '@/lib/testing/write-temporary';
import { readScan } from './read-scan';

const phantom = makePhantom({ size: [48, 48, 4], spacingMm: [1.5, 1.5, 2], originMm: [0, 0, 0] });
const AREA = 48 * 48;

const withCorners = (value: number): Volume => ({
  grid: phantom.grid,
  hu: phantom.hu.map((hu, n) =>
    Math.hypot((n % 48) - 23.5, Math.floor((n % AREA) / 48) - 23.5) > 23 ? value : hu,
  ),
});

describe.each([-2048, -3024, -8192])('padding of %i, once imported, is left out of @faults', (padding) => {
  const imported = async () => (await readScan(temporaryFolder(dicomFiles(withCorners(padding))))).volume;

  it("a region's statistics", async () => {
    const sheet = {
      originMm: [0, 0, 0],
      right: [1, 0, 0],
      down: [0, 1, 0],
      size: [48, 48],
      spacingMm: [1.5, 1.5],
    };
    const section = { sheet, hu: (await imported()).hu.subarray(0, AREA) } as Parameters<
      typeof ellipseFigure
    >[1];
    expect(
      ellipseFigure(
        [
          [3, 3, 0],
          [16, 16, 0],
        ],
        section,
      ),
    ).toBeNull();
    expect(
      ellipseFigure(
        [
          [18, 30, 0],
          [26, 38, 0],
        ],
        section,
      ),
    ).toMatchObject({ meanHu: 40 });
  });

  it("registration's images", async () => {
    const { hu } = toWorkingImage(await imported(), [3, 3, 3], [3, 3, 3]);
    expect(hu[0]).toBeNaN();
    expect(Math.min(...hu.filter((value) => !Number.isNaN(value)))).toBeCloseTo(-1000, 1);
  });

  it('subtraction', async () => {
    const slices = {
      baseline: (await imported()).hu.subarray(0, AREA),
      followup: phantom.hu.subarray(0, AREA),
    };
    const rgba = paintComparison('subtraction', slices, 48, { widthHu: 400, levelHu: 40 });
    expect(rgba.filter((value, n) => n % 4 < 3 && Math.abs(value - 127.5) > 1)).toHaveLength(0);
  });

  it("the model's input", async () => {
    expect(binned(await imported(), 3)).toEqual(binned(withCorners(-1024), 3));
  });
});
