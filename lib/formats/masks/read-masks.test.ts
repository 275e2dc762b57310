import path from 'node:path';
import { decode } from 'fast-png';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { reorient } from '@/lib/domain/imaging/reorient';
import { add, type Vec3 } from '@/lib/domain/imaging/vector';
import type { MaskSet } from '@/lib/domain/masks/mask-set';
import { measureMasks } from '@/lib/domain/masks/measure';
import { regridMasks } from '@/lib/domain/masks/regrid';
import { countVoxels } from '@/lib/domain/masks/runs';
import { box, maskPhantom, type PhantomStructure } from '@/lib/testing/mask-phantom';
import { hasRealData, realData } from '@/lib/testing/optional';
import { dicomFiles, type Files } from '@/lib/testing/write-dicom';
import { atlasFiles, labelMap, segFile } from '@/lib/testing/write-masks';
import { inFolder, temporaryFolder } from '@/lib/testing/write-temporary';
import { niftiFile, nrrdFile } from '@/lib/testing/write-volume-files';
import { decodeMasks, encodeMasks } from './mask-file';
import { readScanAndMasks } from './read-masks';
import fixture from './real-masks.fixture.json';
import { slicePng } from './slice-png';

const STRUCTURES: PhantomStructure[] = [
  { name: 'liver', hu: 60, shapes: [box([-15, -1, 0], [20, 20, 24])] },
  { name: 'kidney_left', hu: 150, shapes: [box([17, 5, -6], [8, 8, 4]), box([17, 5, 10], [8, 8, 4])] },
  { name: 'liver_lesion', shapes: [] },
];
// An odd number of voxels a slice, so that a SEG's frames start within a byte.
const { volume, masks } = maskPhantom({ sizeMm: [62, 42, 40], spacingMm: [2, 2, 4], structures: STRUCTURES });
const map = labelMap(masks.grid, masks.structures);
const text = (content: string): Uint8Array => Buffer.from(content);
const TABLE = text('value,name\n0,background\n1,liver\n2,kidney_left\n3,liver_lesion\n');

const byName = ({ structures }: MaskSet) =>
  Object.fromEntries(structures.map(({ name, runs }) => [name, [...runs]]));
const moved = (offsetMm: Vec3) => ({
  ...map,
  grid: { ...map.grid, originMm: add(map.grid.originMm, offsetMm) },
});

function read(files: Files, at = 'masks'): ReturnType<typeof readScanAndMasks> {
  const scan = dicomFiles(volume, { tags: { FrameOfReferenceUID: '2.25.7', SeriesInstanceUID: '2.25.8' } });
  const folder = temporaryFolder({ ...inFolder('ct', scan), ...inFolder('masks', files) });
  return readScanAndMasks(path.join(folder, 'ct'), path.join(folder, at));
}

describe('reading masks', () => {
  const turned = reorient(map, { from: [2, 0, 1], flip: [true, false, true] });
  const fine = maskPhantom({
    sizeMm: [62, 42, 40],
    spacingMm: [2 / 3, 2 / 3, 4 / 3],
    structures: STRUCTURES,
  });
  const crop = regridMasks(masks, {
    ...masks.grid,
    size: [27, 15, 8],
    originMm: add(masks.grid.originMm, [2, 8, 8]),
  });
  const slicer = ['liver', 'kidney_left', 'liver_lesion'].map(
    (name, n) => `Segment${n}_Name:=${name}\nSegment${n}_LabelValue:=${n + 1}`,
  );

  it.each<[string, Files]>([
    [
      'an AbdomenAtlas folder',
      { ...atlasFiles(masks), 'ct.nii': niftiFile(volume), 'combined_labels.nii': niftiFile(map) },
    ],
    ['a zip of one', { 'case.zip': zipSync(atlasFiles(masks)) }],
    ['a label map with a table', { 'map.nii': niftiFile(map), 'labels.csv': TABLE }],
    [
      'a table without a header',
      { 'map.nii': niftiFile(map), 'labels.tsv': text('1\tliver\n2\tkidney_left\n3\tliver_lesion') },
    ],
    [
      'nnU-Net’s names',
      {
        'a/map.nii': niftiFile(map),
        'dataset.json': text('{"labels":{"background":0,"liver":1,"kidney_left":2,"liver_lesion":3}}'),
      },
    ],
    ['3D Slicer’s names', { 'x.seg.nrrd': nrrdFile(map, { content: `masks\n${slicer.join('\n')}` }) }],
    ['axes in another order', { 'map.nii': niftiFile(turned), 'labels.csv': TABLE }],
    ['a finer grid', atlasFiles(fine.masks)],
    ['a cropped grid', atlasFiles(crop)],
    [
      'a DICOM SEG with a gap between its frames',
      { 'seg.dcm': segFile(masks, { FrameOfReferenceUID: '2.25.7' }) },
    ],
    [
      'a SEG of the series, in a frame of its own',
      {
        'seg.dcm': segFile(masks, {
          FrameOfReferenceUID: '2.25.9',
          ReferencedSeriesSequence: [{ SeriesInstanceUID: '2.25.8' }],
        }),
      },
    ],
  ])('gives the same voxels from %s', async (_, files) => {
    expect(byName((await read(files)).masks)).toEqual(byName(masks));
  });

  it('undoes the scaling with which some writers store 0 and 1', async () => {
    const voxels = Uint8Array.from(map.hu, (label) => (label === 1 ? 127 : 128));
    const file = niftiFile(map, { datatype: [256], scaling: [1 / 255, 128 / 255] }, { voxels });
    expect(byName((await read({ 'liver_mask.nii': file })).masks)).toEqual({ liver: byName(masks).liver });
  });

  it('takes a segment’s side from its codes', async () => {
    const coded = {
      CodeMeaning: 'Kidney',
      SegmentedPropertyTypeModifierCodeSequence: [{ CodeMeaning: 'Left' }],
    };
    const SegmentSequence = [
      { SegmentNumber: 1, SegmentLabel: 'Segment 1', SegmentedPropertyTypeCodeSequence: [coded] },
    ];
    const loaded = await read({
      'seg.dcm': segFile({ ...masks, structures: [masks.structures[1]] }, { SegmentSequence }),
    });
    expect(measureMasks(volume, loaded.masks).structures).toMatchObject([
      { canonical: 'kidney_left', components: 2 },
    ]);
  });

  it('numbers the labels that nothing names, and says so', async () => {
    const loaded = await read({ 'map.nii': niftiFile(map) });
    expect(Object.keys(byName(loaded.masks))).toEqual(['label_1', 'label_2']);
    expect(loaded.warnings).toEqual([expect.stringContaining('without a name: 1, 2')]);
  });

  it('names a file’s several values after the file, and warns of a lesion without an organ', async () => {
    const loaded = await read({
      'liver_segments.nii': niftiFile(map),
      'liver_lesions.nii': niftiFile(map),
      'tumor.nii': niftiFile(labelMap(map.grid, [masks.structures[1]])),
    });
    const { structures } = measureMasks(volume, loaded.masks);
    expect(structures.map(({ canonical }) => canonical)).toEqual([
      'liver_lesion',
      'liver_segment_1',
      'liver_segment_2',
      null,
    ]);
    expect(loaded.warnings.join()).toMatch(
      /2 values of liver_lesions were taken for one.*"tumor" names no organ/,
    );
  });

  it('straightens a tilted label map as its scan is straightened', async () => {
    const tilted = { 'space directions': '(2,0,0) (0,2,0) (0,2,4)' };
    const folder = temporaryFolder({
      'ct.nrrd': nrrdFile(volume, tilted),
      'map.nrrd': nrrdFile(map, tilted),
    });
    const loaded = await readScanAndMasks(path.join(folder, 'ct.nrrd'), path.join(folder, 'map.nrrd'));
    expect(measureMasks(loaded.scan.volume, loaded.masks).structures[0].region).toMatchObject({
      volumeCm3: expect.closeTo(9.6, 6),
      hu: { meanHu: 60, sdHu: 0 },
    });
  });

  it('declares a table’s labels for a map with one value, also beside its scan', async () => {
    const scan = niftiFile({ ...volume, hu: volume.hu.map((hu) => hu - 900) });
    const loaded = await read({
      'ct.nii': scan,
      'pred.nii': niftiFile(labelMap(map.grid, [masks.structures[0]])),
      'labels.csv': TABLE,
    });
    expect(byName(loaded.masks)).toEqual({ ...byName(masks), kidney_left: [] });
  });

  const shifted = regridMasks({ ...masks, grid: moved([-2, 10, 0]).grid }, crop.grid);
  it.each<[string, Files, RegExp]>([
    [
      'lies elsewhere',
      { 'map.nii': niftiFile(moved([0, 0, 300])) },
      /map.nii: it does not fit the scan: 100%/,
    ],
    ['has the scan’s size at another place', { 'map.nii': niftiFile(moved([4, 0, 0])) }, /lies elsewhere/],
    ['puts the liver on fat', atlasFiles(shifted), /does not fit the scan.*on fat or air/],
    ['has no geometry', { 'map.nii': niftiFile(map, { formCodes: [0, 0] }) }, /no voxel size or orientation/],
    [
      'is of another frame of reference',
      { 'seg.dcm': segFile(masks, { FrameOfReferenceUID: '2.25.9' }) },
      /drawn on another scan/,
    ],
    ['is cut short', { 'seg.dcm': segFile(masks).slice(0, -40) }, /truncated/],
    [
      'has one damaged file',
      { ...atlasFiles(masks), 'segmentations/spleen.nii.gz': text('') },
      /spleen.nii.gz.*damaged/,
    ],
    ['holds probabilities', { 'liver.nii': niftiFile(map, { scaling: [0.3, 0] }) }, /not whole numbers/],
    [
      'is a scan',
      { 'ct.nii': niftiFile({ ...volume, hu: volume.hu.map((hu) => hu - 900) }) },
      /is a scan, not a mask/,
    ],
    [
      'holds two sets',
      { ...inFolder('a', atlasFiles(masks)), ...inFolder('b', atlasFiles(masks)) },
      /both hold/,
    ],
  ])('refuses a set that %s', async (_, files, cause) => {
    await expect(read(files)).rejects.toThrow(cause);
  });

  it('stores a set without loss', () => {
    expect(decodeMasks(encodeMasks(masks))).toEqual(masks);
  });

  it('draws a slice true to scale, with the patient’s right on the left', () => {
    const view = { slice: 3, window: { levelHu: 50, widthHu: 400 }, sidePx: 62 };
    const { width, height, data } = decode(slicePng(volume, view));
    expect([width, height, data[20 * 62 + 16], data[26 * 62 + 48], data[0]]).toEqual([62, 42, 134, 191, 32]);
    const liver = measureMasks(volume, masks).anatomy.liver;
    expect(decode(slicePng(volume, { ...view, box: liver?.box }))).toMatchObject({ width: 62, height: 62 });
  });
});

describe.runIf(hasRealData())('real masks', () => {
  it('measures TotalSegmentator’s abdomen as SimpleITK does', async () => {
    const { scan, masks, warnings } = await readScanAndMasks(
      realData('abdomen/ct.nii.gz'),
      realData('abdomen/labels.nii.gz'),
    );
    const drawn = measureMasks(scan.volume, masks).structures.filter(({ region }) => region);
    expect(warnings).toEqual([]);
    expect(drawn.map(({ name }) => name)).toEqual(Object.keys(fixture.rows));
    for (const [at, [volumeCm3, meanHu, sdHu, components, onBorder]] of Object.values(
      fixture.rows,
    ).entries()) {
      expect(drawn[at]).toMatchObject({
        components,
        region: {
          volumeCm3: expect.closeTo(volumeCm3, 3),
          hu: { meanHu: expect.closeTo(meanHu, 3), sdHu: expect.closeTo(sdHu, 3) },
          cutByEdge: onBorder === 1,
        },
      });
    }
  });

  it('gives the same liver from dcmqi’s SEG and its NRRD', async () => {
    const [seg, nrrd] = await Promise.all(
      ['dcm', 'nrrd'].map((type) =>
        readScanAndMasks(realData('formats/seg/ct'), realData(`formats/seg/liver-seg.${type}`)),
      ),
    );
    expect([seg, nrrd].map(({ masks }) => masks.structures.map(({ name }) => name))).toEqual([
      ['Liver'],
      ['liver'],
    ]);
    expect(countVoxels(seg.masks.structures[0].runs)).toBeGreaterThan(100_000);
    expect(seg.masks.structures[0].runs).toEqual(nrrd.masks.structures[0].runs);
  });
});
