import { clamp01, mix, spaced, type Point } from '../drawing/curve';
import { swollen, type Ellipsoid } from '../drawing/ellipsoid';
import type { Painter } from '../drawing/painter';
import type { Build } from '../story';
import { fascia, pleura, ring, SIDES } from './thorax';
import { FAT, MUSCLE, SOFT_TISSUE } from './tissues';

const INTERCOSTAL_MM = 7;
const TOP_OF_RIBS_MM = 108;

/** A sheet of tissue that wraps the rib cage and thins towards its edges. */
export interface Sheet {
  /** Its lowest and highest level. */
  zMm: [number, number];
  /** Its first and last bearing at the lowest level, then at the highest. */
  bearings: [number, number, number, number];
  /** Its inner and outer face, from 0 at the ribs to 1 under the fat of the skin. */
  depth: [number, number];
}

const MUSCLES: Record<string, Sheet> = {
  pectoralisMajor: { zMm: [-75, 112], bearings: [0.4, 2.5, 0.15, 3.9], depth: [0.42, 1.1] },
  pectoralisMinor: { zMm: [-35, 95], bearings: [1.4, 2.7, 2.1, 3.4], depth: [0.06, 0.42] },
  serratus: { zMm: [-130, 105], bearings: [3, 5.6, 4, 7], depth: [0, 0.38] },
  latissimus: { zMm: [-260, 30], bearings: [5.2, 8.2, 4.4, 6.2], depth: [0.42, 1.05] },
  teres: { zMm: [-5, 95], bearings: [4.9, 6, 3.9, 5.3], depth: [0.5, 1.02] },
  subscapularis: { zMm: [-30, 118], bearings: [5.7, 7, 4.6, 7.1], depth: [0.3, 0.62] },
  infraspinatus: { zMm: [-25, 128], bearings: [5.7, 7.1, 4.9, 7.4], depth: [0.6, 1] },
  deltoid: { zMm: [45, 150], bearings: [3.9, 5.4, 2.9, 6], depth: [0.66, 1.04] },
  supraspinatus: { zMm: [88, 150], bearings: [5, 7.3, 4.8, 7], depth: [0.3, 0.72] },
  trapezius: { zMm: [-120, 190], bearings: [8, 8.95, 6.2, 8.95], depth: [0.72, 1.04] },
  rhomboid: { zMm: [-30, 170], bearings: [7, 8, 6.6, 8.4], depth: [0.2, 0.72] },
  erectorSpinae: { zMm: [-300, 220], bearings: [7.1, 8.95, 8, 8.95], depth: [-0.15, 0.72] },
  scalenes: { zMm: [88, 190], bearings: [3, 6.5, 3, 6.5], depth: [0, 0.14] },
  sternomastoid: { zMm: [72, 200], bearings: [0.1, 0.9, 0.5, 1.6], depth: [0.72, 1.08] },
  rectus: { zMm: [-300, -80], bearings: [0.1, 1.9, 0.3, 1.9], depth: [-0.3, 1.1] },
  oblique: { zMm: [-300, -85], bearings: [2, 5.6, 2.2, 4.6], depth: [0.15, 1] },
};

/** Points between the ribs and the skin's fat at one level, on the patient's left. */
export function wallAt(zMm: number): (bearing: number, depth: number) => Point {
  const [inner, outer] = [pleura(zMm), fascia(zMm)];
  return (bearing, depth) => {
    const [from, to] = [inner(bearing, INTERCOSTAL_MM + 1), outer(bearing, 0)];
    return [mix(from[0], to[0], depth), mix(from[1], to[1], depth)];
  };
}

export const onBothSides = (left: Point[]): Point[][] =>
  SIDES.map((side) => left.map(([x, y]) => [side * x, y]));

function sheetOutlines({ zMm: [low, high], bearings, depth }: Sheet, zMm: number): Point[][] {
  const rise = (zMm - low) / (high - low);
  if (rise <= 0 || rise >= 1) return [];
  const wall = wallAt(zMm);
  const fullness = Math.sqrt(clamp01(4 * Math.min(rise, 1 - rise)));
  const [first, last] = [mix(bearings[0], bearings[2], rise), mix(bearings[1], bearings[3], rise)];
  return onBothSides(
    spaced(0, 2 * Math.PI, 33).map((angle) => {
      const thickness = Math.sign(Math.sin(angle)) * Math.abs(Math.sin(angle)) ** 0.8 * fullness;
      const along = Math.cos(angle) * (0.6 + 0.4 * fullness);
      return wall(mix(first, last, 0.5 + along / 2), mix(depth[0], depth[1], 0.5 + thickness / 2));
    }),
  );
}

/** Skin, fat and muscle, with the cavity left full of fat for the organs to be painted on. */
export function paintBodyWall(painter: Painter, { fatMm, breastMm }: Build): void {
  // Fat is thickest on the flanks and thinnest over the sternum and the spine.
  const fatAt = (bearing: number) => fatMm * (0.62 + 0.45 * Math.sin((Math.PI * bearing) / 9));
  const breasts = (breastMm > 0 ? SIDES : []).map((side): Ellipsoid => ({
    centreMm: [side * 88, -68 - breastMm, -58],
    radiiMm: [62, 34, 56],
    axis: [1, side * 0.62, 0],
  }));
  painter.loft(SOFT_TISSUE, (z) => [ring(fascia(z), (bearing) => fatAt(bearing) + 1.8)]);
  painter.ellipsoids(
    SOFT_TISSUE,
    breasts.map((breast) => swollen(breast, 1.8)),
  );
  painter.loft(FAT, (z) => [ring(fascia(z), fatAt)]);
  painter.ellipsoids(FAT, breasts);
  for (const insetMm of [10, 15, 20]) {
    painter.ellipsoids(
      { hu: 10, grainHu: 60, opacity: breastMm / 70 },
      breasts.map((breast) => swollen(breast, -insetMm)),
    );
  }

  painter.loft({ hu: 22, grainHu: 22 }, (z) =>
    z < TOP_OF_RIBS_MM ? [ring(pleura(z), () => INTERCOSTAL_MM)] : [],
  );
  painter.loft(MUSCLE, (z) => Object.values(MUSCLES).flatMap((sheet) => sheetOutlines(sheet, z)));
  painter.loft({ hu: -88, grainHu: 14 }, (z) => [ring(pleura(z), () => 0)]);
}
