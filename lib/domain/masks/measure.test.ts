import { describe, expect, it } from 'vitest';
import {
  ball,
  box,
  ellipsoid,
  maskPhantom,
  sleeve,
  tube,
  type MaskPhantomOptions,
} from '@/lib/testing/mask-phantom';
import { AXIS_PERMUTATIONS } from '../imaging/reorient';
import type { Vec3 } from '../imaging/vector';
import { measureMasks } from './measure';
import type { Measurements } from './measurements';
import { canonicalName } from './names';

function measure(options: MaskPhantomOptions): Measurements {
  const { volume, masks } = maskPhantom(options);
  return measureMasks(volume, masks);
}

const ABDOMEN: MaskPhantomOptions = {
  sizeMm: [160, 100, 100],
  spacingMm: [1, 2, 2.5],
  structures: [
    { name: 'liver', hu: 60, shapes: [box([-40, 0, 0], [60, 60, 50])] },
    { name: 'liver_segment_7', shapes: [box([-55, 0, 0], [30, 60, 50])] },
    { name: 'liver_segment_8', shapes: [box([-25, 0, 0], [30, 60, 50])] },
    { name: 'liver_lesion', hu: 20, shapes: [box([-35, 0, 0], [20, 8, 10]), box([-14, 20, 0], [8, 4, 5])] },
    { name: 'stomach', hu: 0, shapes: [box([0, 20, 0], [20, 20, 20])] },
    { name: 'Left kidney', hu: 150, shapes: [box([50, 0, 0], [20, 20, 40])] },
    { name: 'kidney_cyst_left', hu: 5, shapes: [box([65, 0, 0], [10, 8, 10])] },
    { name: 'spleen', hu: 50, shapes: [box([50, 30, 40], [20, 20, 40])] },
    { name: 'pancreas', shapes: [] },
  ],
};

describe('measureMasks', () => {
  const { anatomy, lesions, structures, lesionLabels } = measure(ABDOMEN);

  it('gives an organ its volume with its lesions, and its HU without them', () => {
    expect(anatomy.liver).toMatchObject({
      volumeCm3: 180,
      tissueHu: { meanHu: 60, sdHu: 0 },
      cutByEdge: false,
    });
    expect(structures[0].region?.hu?.meanHu).toBeCloseTo(60 - (40 * 1.76) / 180, 9);
    expect(anatomy.kidney_left?.volumeCm3).toBeCloseTo(16.8, 9);
    expect(anatomy.kidney_left?.tissueHu?.meanHu).toBe(150);
  });

  it('tells absent from unknown, and flags what the edge cuts', () => {
    expect(anatomy.pancreas).toBeNull();
    expect(anatomy.colon).toBeUndefined();
    expect(lesionLabels).toEqual(['liver_lesion', 'kidney_cyst']);
    expect(anatomy.spleen).toMatchObject({ volumeCm3: 12, cutByEdge: true });
  });

  it('places each lesion', () => {
    expect(lesions).toMatchObject([
      {
        volumeCm3: 1.6,
        host: 'liver',
        centroidMm: [-35, 0, 0],
        parts: [
          { name: 'liver_segment_8', share: 0.75 },
          { name: 'liver_segment_7', share: 0.25 },
        ],
        neighbours: [],
      },
      { type: 'cyst', host: 'kidney_left', side: 'left', hu: { meanHu: 5 } },
      { host: 'liver', neighbours: [{ name: 'stomach', contactMm2: 20 }] },
    ]);
    expect(lesions[0].axialDiameter.lengthMm).toBeCloseTo(Math.hypot(19, 6), 9);
    expect(lesions[0].diameter3dMm).toBeCloseTo(Math.hypot(19, 6, 7.5), 9);
  });

  it.each(AXIS_PERMUTATIONS)('is the same when stored in the order %i %i %i', (...from) => {
    const stored = measure({
      ...ABDOMEN,
      order: { from: from.slice(0, 3) as Vec3, flip: [true, false, true] },
    });
    expect(stored).toEqual(measure(ABDOMEN));
  });

  it('measures the diameter in the axial plane, however long the lesion is across it', () => {
    const shapes = [ellipsoid([0, 0, 0], [20, 30, 60])];
    const [lesion] = measure({
      sizeMm: [50, 50, 70],
      spacingMm: [0.5, 0.5, 1],
      structures: [{ name: 'liver_tumor', shapes }],
    }).lesions;
    expect(Math.abs(lesion.axialDiameter.lengthMm - 30)).toBeLessThanOrEqual(0.5);
    expect(Math.abs(lesion.diameter3dMm - 60)).toBeLessThanOrEqual(1);
  });

  it('joins voxels that meet at a corner, and never across the end of a row', () => {
    const count = (...centres: Vec3[]): number =>
      measure({ sizeMm: [8, 8, 8], structures: [{ name: 'x', shapes: centres.map((at) => ball(at, 1)) }] })
        .structures[0].components;
    expect(count([-1, -1, -1], [1, 1, 1])).toBe(1);
    expect(count([1, 1, -1], [-1, -1, 1])).toBe(1);
    expect(count([-1, -1, -1], [3, 1, 1])).toBe(2);
    expect(count([3, -1, 1], [-3, 1, 1])).toBe(2);
    expect(count([1, 3, -1], [1, -3, 1])).toBe(2);
  });

  it('counts once a lesion that two labels hold, and keeps apart two types that only touch', () => {
    const [first, second] = [box([0, 0, 0], [20, 20, 20]), box([14, 0, 0], [8, 8, 8])];
    const found = measure({
      structures: [
        { name: 'pancreatic_lesion', shapes: [first] },
        { name: 'pancreatic_pdac', shapes: [first] },
        { name: 'pancreatic_cyst', shapes: [second] },
      ],
    }).lesions;
    expect(found).toMatchObject([
      { type: 'pdac', labels: ['pancreatic_pdac', 'pancreatic_lesion'], volumeCm3: 8 },
      { type: 'cyst' },
    ]);
  });

  it('leaves padding out of the HU, and takes it for an edge', () => {
    const { spleen } = measure({
      structures: [
        { name: 'spleen', hu: 50, shapes: [box([0, 0, 0], [40, 40, 40])] },
        { name: 'outside the circle', hu: -2048, shapes: [box([30, 0, 0], [28, 80, 80])] },
      ],
    }).anatomy;
    expect(spleen).toMatchObject({ hu: { meanHu: 50 }, cutByEdge: true });
  });

  describe.each<[string, Vec3, number]>([
    ['an upright artery', [0, 0, 1], 8],
    ['an oblique artery', [0.3, 0.7, 0.65], 8],
    ['an artery in the axial plane', [0, 1, 0], 8],
    ['an aorta', [0, 0.2, 1], 22],
  ])('the contact with %s', (_, axis, diameterMm) => {
    it.each([90, 160, 200, 360])('is %i° where the lesion wraps that far', (angleDeg) => {
      const at = (mm: number): Vec3 => axis.map((share) => share * mm) as Vec3;
      const [lesion] = measure({
        sizeMm: [60, 80, 80],
        spacingMm: [0.8, 0.8, 1],
        structures: [
          { name: 'SMA', shapes: [tube(at(-38), at(38), diameterMm)] },
          { name: 'pdac', shapes: [sleeve(at(-8), at(8), diameterMm, diameterMm + 16, angleDeg)] },
        ],
      }).lesions;
      expect(lesion.vesselContacts).toHaveLength(1);
      expect(Math.abs(lesion.vesselContacts[0].angleDeg - angleDeg)).toBeLessThanOrEqual(15);
    });
  });
});

it.each([
  ['inferior_vena_cava', 'postcava'],
  ['Right Kidney', 'kidney_right'],
  ['kidney_cyst_left', 'kidney_cyst'],
  ['pancreas_tumor', 'pancreatic_tumor'],
  ['Hepatic tumour 2', 'liver_tumor'],
  ['Liver segment IV', 'liver_segment_4'],
  ['liver_segment_4b', 'liver_segment_4'],
  ['liver_segment_9', null],
  ['rib_left_7', null],
  ['constructor', null],
])('takes %s for %s', (name, canonical) => {
  expect(canonicalName(name)).toBe(canonical);
});
