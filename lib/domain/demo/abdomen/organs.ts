// An upper abdomen in the portal venous phase, in LPS millimetres around its own centre.
import type { Vec3 } from '@/lib/domain/imaging/vector';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import type { CanonicalName } from '@/lib/domain/masks/names';
import { AIR, FAT, FLUID } from '../anatomy/tissues';
import type { Brush } from '../drawing/canvas';
import { swollen, type Ellipsoid } from '../drawing/ellipsoid';
import type { Knot, Tube } from '../drawing/tubes';

export interface Shapes {
  /** Null takes the voxels from whatever was painted there before. */
  name: CanonicalName | null;
  brush: Brush;
  ellipsoids?: Ellipsoid[];
  tubes?: Tube[];
}

const blob = (centreMm: Vec3, radiiMm: Vec3, axis?: Vec3): Ellipsoid => ({ centreMm, radiiMm, axis });
const ball = (centreMm: Vec3, diameterMm: number): Ellipsoid =>
  swollen(blob(centreMm, [0, 0, 0]), diameterMm / 2);

/** From x, y, z and radius of each knot in turn. */
const tube = (...values: number[]): Tube =>
  Array.from({ length: values.length / 4 }, (_, n) => values.slice(4 * n, 4 * n + 4) as Knot);
const narrowed = (whole: Tube, byMm: number): Tube =>
  whole.map(([x, y, z, radius]) => [x, y, z, radius - byMm]);

const BOWEL_WALL = { hu: 78, grainHu: 8 };
const ARTERY = { hu: 190 };
const VEIN = { hu: 165 };

function hollow(name: CanonicalName, content: Brush, tubes: Tube[]): Shapes[] {
  return [
    { name, brush: BOWEL_WALL, tubes },
    { name, brush: content, tubes: tubes.map((each) => narrowed(each, 2.5)) },
  ];
}

function kidney(name: CanonicalName, side: 1 | -1): Shapes[] {
  const whole = blob([64 * side, 48, -36 + 4 * side], [30, 24, 52], [side, 0.7, 0]);
  const [x, y, z] = whole.centreMm;
  return [
    { name: null, brush: FAT, ellipsoids: [swollen(whole, 4)] },
    { name, brush: { hu: 178, grainHu: 6 }, ellipsoids: [whole] },
    { name, brush: { hu: 135, grainHu: 22 }, ellipsoids: [swollen(whole, -6)] },
    {
      name: null,
      brush: FAT,
      ellipsoids: [{ ...whole, centreMm: [x - 13 * side, y - 9, z], radiiMm: [19, 7, 20] }],
    },
  ];
}

const STOMACH = blob([56, -38, 54], [42, 30, 36], [0.8, 0.6, 0]);

export const ORGAN_SHAPES: Shapes[] = [
  {
    name: 'liver',
    brush: { hu: 108, grainHu: 5 },
    ellipsoids: [
      blob([-76, -2, 38], [58, 72, 56]),
      blob([-100, -4, 0], [34, 52, 50]),
      blob([-22, -56, 54], [62, 30, 32], [1, -0.15, 0]),
      blob([-14, -8, 52], [16, 13, 22]),
    ],
  },
  {
    name: 'spleen',
    brush: { hu: 122, grainHu: 5 },
    ellipsoids: [blob([93, 36, 40], [58, 27, 52], [-0.6, 0.8, 0])],
  },
  { name: 'gall_bladder', brush: FLUID, ellipsoids: [blob([-58, -52, -10], [22, 12, 15], [-0.4, -1, 0])] },
  {
    name: 'stomach',
    brush: BOWEL_WALL,
    ellipsoids: [STOMACH],
    tubes: [tube(48, -46, 36, 18, 16, -56, 16, 13, -22, -44, 10, 9)],
  },
  { name: 'stomach', brush: { hu: 18, grainHu: 6 }, ellipsoids: [swollen(STOMACH, -4)] },
  { name: 'stomach', brush: AIR, ellipsoids: [{ ...swollen(STOMACH, -4), levelMm: -12 }] },
  ...hollow('duodenum', { hu: 25 }, [
    tube(-22, -44, 10, 9, -38, -24, 0, 9, -39, -12, -26, 9, -26, -8, -52, 9, 26, -4, -54, 9),
  ]),
  ...hollow('intestine', { hu: 30, grainHu: 10 }, [
    tube(
      34,
      -8,
      -52,
      9,
      62,
      -16,
      -36,
      10,
      78,
      -28,
      -62,
      10,
      48,
      -42,
      -76,
      10,
      60,
      -6,
      -86,
      10,
      76,
      -30,
      -108,
      10,
    ),
    tube(-52, -20, -108, 10, -44, -38, -82, 10, -18, -52, -84, 10, 18, -56, -108, 10),
  ]),
  ...hollow('colon', { hu: -260, grainHu: 150 }, [
    tube(
      -104,
      0,
      -108,
      17,
      -88,
      -44,
      -66,
      16,
      -30,
      -72,
      -52,
      15,
      40,
      -72,
      -36,
      15,
      104,
      -40,
      -8,
      15,
      116,
      8,
      -36,
      13,
      110,
      24,
      -108,
      12,
    ),
  ]),
  ...kidney('kidney_right', -1),
  ...kidney('kidney_left', 1),
  {
    name: 'pancreas',
    brush: { hu: 98, grainHu: 14 },
    ellipsoids: [blob([-14, -16, -20], [16, 15, 23])],
    tubes: [tube(-12, -24, -8, 12, 2, -34, 0, 9, 30, -24, 5, 12, 54, -8, 8, 12, 76, 10, 12, 9)],
  },
];

export const VESSEL_SHAPES: Shapes[] = [
  {
    name: 'postcava',
    brush: { hu: 140 },
    tubes: [tube(-22, 16, -110, 10, -24, 16, 20, 11, -28, 12, 110, 11)],
  },
  {
    name: 'veins',
    brush: VEIN,
    tubes: [
      tube(
        -2,
        -34,
        -84,
        3,
        1,
        -30,
        -30,
        4.5,
        0,
        -20,
        2,
        6,
        -34,
        -12,
        28,
        6,
        -66,
        -4,
        36,
        4,
        -92,
        14,
        40,
        1.5,
      ),
      tube(0, -20, 2, 4, 30, -8, 6, 4, 56, 8, 12, 3.5, 82, 26, 26, 3),
    ],
  },
  { name: 'aorta', brush: ARTERY, tubes: [tube(6, 14, -110, 8.5, 8, 15, 0, 10, 12, 18, 110, 11)] },
  { name: 'celiac_trunk', brush: ARTERY, tubes: [tube(9, 3, 20, 3.5, 9, -12, 24, 3)] },
  {
    name: 'superior_mesenteric_artery',
    brush: ARTERY,
    tubes: [tube(9, 3, 0, 3.8, 11, -11, -10, 3.6, 12, -17, -28, 3.4, 12, -24, -84, 2.4)],
  },
];

/** One metastasis grows, one stays, one shrinks and one is new. The carcinoma grows around the mesenteric artery. */
export function lesionShapes(timepoint: Timepoint): Shapes[] {
  const lesion = (
    name: CanonicalName,
    hu: number,
    centreMm: Vec3,
    ...diametersMm: [number, number]
  ): Shapes => {
    const diameterMm = diametersMm[timepoint === 'baseline' ? 0 : 1];
    return {
      name,
      brush: { hu, grainHu: hu < 20 ? 0 : 8 },
      ellipsoids: diameterMm > 0 ? [ball(centreMm, diameterMm)] : [],
    };
  };
  return [
    lesion('liver_tumor', 52, [-98, -24, 56], 26, 38),
    lesion('liver_tumor', 58, [-84, 42, 54], 16, 16),
    lesion('liver_tumor', 55, [-110, 20, -8], 18, 12),
    lesion('liver_tumor', 56, [-2, -68, 60], 0, 14),
    lesion('kidney_cyst', 8, [84, 62, -44], 24, 24),
    lesion('kidney_tumor', 92, [-78, 60, -62], 22, 23),
    lesion('pancreatic_pdac', 48, [1, -13, -28], 22, 30),
    lesion('pancreatic_cyst', 10, [56, -8, 8], 14, 14),
  ];
}
