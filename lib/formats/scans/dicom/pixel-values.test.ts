import { describe, expect, it } from 'vitest';
import { isPadding, type Volume } from '@/lib/domain/imaging/volume';
import { encodeFrame, FRAME_TRANSFER_SYNTAX } from '@/lib/formats/frames/frame-codec';
import { makePhantom, PHANTOM } from '@/lib/testing/phantom';
import { expectSameVolume } from '@/lib/testing/phantom-checks';
import { dicomFiles, enhancedDicomFile, type DicomOptions } from '@/lib/testing/write-dicom';
import { temporaryFile, temporaryFolder } from '@/lib/testing/write-temporary';
import { readScan } from '../read-scan';
import { DEFLATED, EXPLICIT_BIG, EXPLICIT_LITTLE, IMPLICIT_LITTLE } from './transfer-syntax';

const phantom = makePhantom();
const [columns, rows, count] = phantom.grid.size;
const sliceOf = (k: number) => phantom.hu.slice(k * columns * rows, (k + 1) * columns * rows);
const read = (options: DicomOptions, volume = phantom) =>
  readScan(temporaryFolder(dicomFiles(volume, options)));
const replacing = (from: number, to: number): Volume => ({
  ...phantom,
  hu: phantom.hu.map((hu) => (hu === from ? to : hu)),
});

describe('DICOM encodings', () => {
  it.each([IMPLICIT_LITTLE, EXPLICIT_LITTLE, EXPLICIT_BIG, DEFLATED])('reads %s', async (transferSyntax) => {
    const { volume, facts } = await read({ transferSyntax });
    expectSameVolume(volume, phantom);
    expect(facts).toMatchObject({ date: '2024-01-15', description: 'Phantom', lossy: false, warnings: [] });
  });

  it('reads HTJ2K, also as frames in several fragments with no offset table', async () => {
    const frames = await Promise.all(
      Array.from({ length: count }, (_, k) => encodeFrame(sliceOf(k), columns, rows)),
    );
    const [transferSyntax, tags] = [FRAME_TRANSFER_SYNTAX, { RescaleIntercept: 0 }];
    const series = await read({
      transferSyntax,
      tags,
      sliceTags: (k) => ({ PixelData: { fragments: [frames[k]] } }),
    });
    expectSameVolume(series.volume, phantom);
    const fragments = frames.flatMap((frame) => [frame.subarray(0, 100), frame.subarray(100)]);
    const file = enhancedDicomFile(phantom, { transferSyntax, tags: { ...tags, PixelData: { fragments } } });
    expectSameVolume((await readScan(temporaryFile('a.dcm', file))).volume, phantom);
  });

  it('refuses a codestream that ends early inside a whole file', async () => {
    const frame = await encodeFrame(sliceOf(10), columns, rows);
    const tags = { PixelData: { fragments: [frame.subarray(0, -200)] } };
    await expect(read({ transferSyntax: FRAME_TRANSFER_SYNTAX, tags })).rejects.toThrow(
      /slice-0000\.dcm.*truncated/,
    );
  });

  it.each([IMPLICIT_LITTLE, EXPLICIT_LITTLE])(
    'reads %s with no preamble, or no file header',
    async (transferSyntax) => {
      const files = Object.entries(dicomFiles(phantom, { transferSyntax }));
      for (const start of [() => 132, (bytes: Uint8Array) => 144 + Buffer.from(bytes).readUInt32LE(140)]) {
        const bare = Object.fromEntries(files.map(([name, bytes]) => [name, bytes.subarray(start(bytes))]));
        expectSameVolume((await readScan(temporaryFolder(bare))).volume, phantom);
      }
    },
  );

  it('reads a header longer than the first read, in its character set', async () => {
    const tags = {
      ImageComments: 'x'.repeat(40_000),
      SpecificCharacterSet: 'ISO_IR 192',
      SeriesDescription: 'Göğüs',
    };
    const { volume, facts } = await read({ tags });
    expectSameVolume(volume, phantom);
    expect(facts.description).toBe('Göğüs');
  });
});

describe('DICOM values', () => {
  it('applies a fractional slope, and a rescale that differs by slice @faults', async () => {
    const sliceTags = (k: number) => ({
      RescaleSlope: [0.5, 0.25, 1][k % 3],
      RescaleIntercept: -1000 - 10 * k,
    });
    expectSameVolume((await read({ sliceTags })).volume, phantom);
    expectSameVolume(
      (await readScan(temporaryFile('a', enhancedDicomFile(phantom, { sliceTags })))).volume,
      phantom,
    );
  });

  it('keeps negative values when the first slice has none and is unsigned @faults', async () => {
    const volume = { ...phantom, hu: phantom.hu.slice().fill(20, 0, columns * rows) };
    const sliceTags = (k: number) => ({ RescaleIntercept: 0, PixelRepresentation: k === 0 ? 0 : 1 });
    expectSameVolume((await read({ sliceTags }, volume)).volume, volume);
  });

  it('keeps metal above 3071 HU, and clamps what 16 bits cannot hold @faults', async () => {
    const metal = replacing(PHANTOM.marker.hu, 32000);
    expectSameVolume((await read({ tags: { PixelRepresentation: 0 } }, metal)).volume, metal);
    const stored = (k: number) =>
      new Uint16Array(sliceOf(k).map((hu) => (hu === PHANTOM.marker.hu ? 60000 : hu + 1024)));
    const { volume, facts } = await read({
      sliceTags: (k) => ({ PixelRepresentation: 0, PixelData: new Uint8Array(stored(k).buffer) }),
    });
    expectSameVolume(volume, replacing(PHANTOM.marker.hu, 32767));
    expect(facts.warnings.join()).toContain('clamped');
  });

  it.each([
    [1, 0, 0],
    [0, -1024, 0x8000],
  ])(
    'reads 12 stored bits (signed: %i), whatever the other four hold',
    async (PixelRepresentation, RescaleIntercept, overlay) => {
      const stored = (k: number) => sliceOf(k).map((hu) => ((hu - RescaleIntercept) & 0xfff) | overlay);
      const tags = { BitsStored: 12, PixelRepresentation, RescaleIntercept };
      expectSameVolume(
        (await read({ tags, sliceTags: (k) => ({ PixelData: new Uint8Array(stored(k).buffer) }) })).volume,
        phantom,
      );
    },
  );

  it.each([-2048, -3024, -8192])('keeps padding of %i recognisable @faults', async (padding) => {
    const padded = { ...phantom, hu: phantom.hu.map((hu, n) => (n % columns === 0 ? padding : hu)) };
    const { volume, facts } = await read({}, padded);
    expectSameVolume(volume, padded);
    expect(isPadding(volume.hu[0])).toBe(true);
    expect(facts.warnings).toEqual([]);
  });

  it('does not show declared padding at the top of the unsigned range as metal', async () => {
    const padded = { ...phantom, hu: phantom.hu.slice().fill(-3024, 0, 5) };
    const { volume, facts } = await read(
      { tags: { PixelRepresentation: 0, PixelPaddingValue: 63536 } },
      padded,
    );
    expect(volume.hu.subarray(0, 5).every(isPadding)).toBe(true);
    expect(facts.warnings).toEqual([]);
  });

  it('warns when no rescale is stated', async () => {
    const { facts } = await read({ tags: { RescaleSlope: null, RescaleIntercept: null } });
    expect(facts.warnings.join()).toContain('state no rescale');
  });

  it.each([
    [{ RescaleSlope: '1.0x' }, 'rescale slope'],
    [{ PixelSpacing: null }, 'Pixel Spacing'],
    [{ PixelSpacing: [0, 1] }, 'Pixel Spacing'],
    [{ ImagePositionPatient: null }, 'Image Position'],
    [{ ImageOrientationPatient: [1, 0, 0, 1, 0, 0] }, 'Image Orientation'],
    [{ Columns: columns - 1 }, 'its rows and columns need'],
    [{ BitsStored: 12, HighBit: 15 }, 'High Bit'],
    [{ Rows: 60000 }, 'over the limit'],
  ])('refuses the series when one slice has %o', async (tags, cause) => {
    await expect(read({ sliceTags: (k) => (k === 0 ? tags : {}) })).rejects.toThrow(
      new RegExp(`slice-0000.dcm.*${cause}`),
    );
  });
});
