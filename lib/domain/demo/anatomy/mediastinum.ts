import { add, scale, subtract, type Vec3 } from '@/lib/domain/imaging/vector';
import { smoothPath } from '../drawing/curve';
import { swollen, type Ellipsoid } from '../drawing/ellipsoid';
import type { Painter } from '../drawing/painter';
import { widened, type Tube } from '../drawing/tubes';
import { AIR, FAT, SOFT_TISSUE, type Perfusion } from './tissues';

const TO_APEX: Vec3 = [0.7, -0.62, -0.33];
const HEART_BASE_MM: Vec3 = [6, -10, -60];

const HEART = {
  leftVentricle: { centreMm: [41, -28, -85], radiiMm: [52, 34, 33], axis: TO_APEX },
  rightVentricle: { centreMm: [14, -52, -84], radiiMm: [47, 25, 33], axis: [0.9, -0.36, -0.15] },
  rightAtrium: { centreMm: [-26, -25, -79], radiiMm: [23, 28, 33] },
  leftAtrium: { centreMm: [5, 6, -53], radiiMm: [33, 19, 26] },
  rightAppendage: { centreMm: [-23, -38, -48], radiiMm: [19, 9, 17], axis: [0.55, -0.8, 0] },
  leftAppendage: { centreMm: [35, -16, -41], radiiMm: [18, 8, 11], axis: [0.5, -0.85, 0] },
} satisfies Record<string, Ellipsoid>;

// prettier-ignore
const PAPILLARY_MUSCLES: Tube[] = [
  [[47, -19, -78, 2.5], [66, -32, -86, 5]],
  [[34, -22, -94, 2.5], [48, -36, -104, 5]],
  [[30, -58, -90, 2], [36, -74, -94, 2.5]],
];

// prettier-ignore
const AORTA: Tube[] = [
  [[24, -20, -74, 10], [7, -22, -54, 15], [-6, -31, -30, 15], [-8, -33, 0, 15], [0, -27, 23, 14], [17, -4, 33, 12.5], [24, 24, 26, 12], [26, 41, 0, 12], [24, 42, -60, 11.5], [15, 27, -130, 11], [7, 9, -240, 10]],
];
// prettier-ignore
const ARCH_BRANCHES: Tube[] = [
  [[0, -26, 28, 7], [-5, -21, 56, 6], [-17, -13, 80, 5], [-19, -8, 160, 3.5]],
  [[-17, -13, 80, 4.5], [-42, -6, 102, 4.2], [-85, -2, 92, 4], [-135, 2, 62, 3.6]],
  [[11, -14, 36, 4.5], [14, -13, 66, 4], [19, -8, 160, 3.5]],
  [[20, 3, 36, 5.5], [22, 5, 70, 4.8], [42, -4, 102, 4.2], [85, -2, 92, 4], [135, 2, 62, 3.6]],
];
// prettier-ignore
const CORONARIES: Tube[] = [
  [[14, -18, -42, 2.2], [36, -28, -42, 2], [52, -52, -54, 1.7], [66, -68, -80, 1.3]],
  [[-2, -38, -48, 2], [-16, -50, -58, 1.9], [-27, -52, -84, 1.8], [-18, -42, -112, 1.5]],
];
// prettier-ignore
const PULMONARY_ARTERIES: Tube[] = [
  [[15, -53, -72, 17], [21, -47, -42, 14.5], [24, -33, -18, 13], [23, -14, -10, 12], [34, 10, -2, 9.5]],
  [[22, -16, -12, 11], [2, -5, -17, 9.6], [-22, -1, -19, 9.2], [-40, 2, -24, 8.5]],
];
// prettier-ignore
const VEINS: Tube[] = [
  [[-28, -22, -62, 11], [-32, -19, -14, 8.8], [-28, -17, 30, 8.8], [-27, -20, 62, 7], [-30, -16, 90, 6], [-30, -11, 160, 6]],
  [[-27, -18, 34, 6], [-6, -38, 48, 5.5], [20, -29, 64, 6], [30, -17, 90, 5.5], [30, -11, 160, 5]],
  [[-26, -8, -92, 13], [-28, 2, -120, 12], [-28, 4, -240, 11]],
  [[-26, -12, 14, 3.4], [-19, 10, 16, 3.4], [-8, 35, 8, 3.2], [-3, 40.5, -50, 2.8], [-3, 35, -120, 2.6]],
];
// prettier-ignore
const OESOPHAGUS: Tube = [[4, 2, 160, 5], [6, 11, 90, 5.5], [5, 22, 48, 6], [5, 32, 0, 6], [4, 33, -50, 6], [4, 24, -100, 6.5], [14, 4, -132, 7.5], [34, -8, -152, 9]];
// prettier-ignore
const SWALLOWED_AIR: Tube[] = [[[5.5, 17, 66, 1], [5, 22, 48, 2.2], [5, 28, 24, 0.8]], [[4, 33, -42, 0.8], [4, 32, -60, 1.8]]];

const THYROID = [-13, 13].map((x): Ellipsoid => ({ centreMm: [x, -14, 118], radiiMm: [7, 10, 22] }));

const smoothed = (tubes: Tube[]) => tubes.map((tube) => smoothPath(tube));

export function paintMediastinum(
  painter: Painter,
  hilarVessels: Tube[],
  heartScale: number,
  perfused: Perfusion,
): void {
  const sized = (shape: Ellipsoid): Ellipsoid => ({
    ...shape,
    centreMm: add(HEART_BASE_MM, scale(subtract(shape.centreMm, HEART_BASE_MM), heartScale)),
    radiiMm: scale(shape.radiiMm, heartScale),
  });
  const chambers = Object.values(HEART).map(sized);
  const [leftVentricle, rightVentricle, rightAtrium, atrium, rightAppendage, appendage] = chambers;
  const leftAtrium = [atrium, appendage];
  const muscle = { hu: perfused.myocardium, grainHu: 4 };
  const [arterial, venous] = [{ hu: perfused.artery }, { hu: perfused.vein, grainHu: 3 }];
  const [aorta, pulmonary] = [smoothed(AORTA), smoothed(PULMONARY_ARTERIES)];

  // Fat first, so that whatever bulges into the lung carries a rim of it.
  const pericardium = sized({ centreMm: [18, -31, -79], radiiMm: [69, 49, 42], axis: [0.88, -0.42, -0.2] });
  painter.ellipsoids(FAT, [pericardium, ...chambers.map((chamber) => swollen(chamber, 2.5))]);
  painter.tubes(FAT, widened([...aorta, ...pulmonary, ...hilarVessels], 1.2));

  painter.ellipsoids(muscle, [rightVentricle, rightAtrium, ...leftAtrium]);
  painter.ellipsoids(venous, [
    swollen(rightVentricle, -3.5),
    swollen(rightAtrium, -1.5),
    swollen(rightAppendage, -1.5),
  ]);
  painter.tubes(venous, smoothed(VEINS));
  painter.tubes({ hu: (perfused.artery + perfused.vein) / 2 }, [...pulmonary, ...hilarVessels]);
  painter.ellipsoids(muscle, [leftVentricle]);
  // The cavity lies towards the base, where it opens into the atrium.
  const cavity = {
    ...swollen(leftVentricle, -10.5),
    centreMm: add(leftVentricle.centreMm, scale(TO_APEX, -4)),
  };
  painter.ellipsoids(arterial, [cavity, ...leftAtrium.map((part) => swollen(part, -1.5))]);
  painter.tubes(arterial, [
    [
      [8, 2, -60, 13],
      [28, -16, -76, 14],
    ],
  ]);
  painter.tubes(muscle, PAPILLARY_MUSCLES);
  painter.tubes(FAT, widened(smoothed(CORONARIES), 2.4));
  painter.tubes(arterial, [...aorta, ...smoothed([...ARCH_BRANCHES, ...CORONARIES])]);

  painter.ellipsoids({ hu: perfused.spleen + 35, grainHu: 5 }, THYROID);
  painter.tubes(SOFT_TISSUE, smoothed([OESOPHAGUS]));
  painter.tubes(AIR, SWALLOWED_AIR);
}
