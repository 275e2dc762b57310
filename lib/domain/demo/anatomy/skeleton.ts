import {
  clamp01,
  mirrored,
  mix,
  oval,
  profile,
  smoothLoop,
  smoothPath,
  spaced,
  type Point,
} from '../drawing/curve';
import type { Ellipsoid } from '../drawing/ellipsoid';
import type { Painter } from '../drawing/painter';
import { widened, type Knot, type Tube } from '../drawing/tubes';
import { onBothSides, wallAt } from './body-wall';
import { cavityAt, pleura, SIDES, spineAt } from './thorax';
import { CARTILAGE, CORTEX, FAT, MARROW, MUSCLE } from './tissues';

/** The height of a vertebra's middle, counted from 0 at the first thoracic; they grow towards the foot. */
const vertebraZ = (level: number) => 112 - 20.5 * level - 0.42 * level ** 2;
const levelAt = (zMm: number) => (Math.sqrt(20.5 ** 2 + 1.68 * (112 - zMm)) - 20.5) / 0.84;

/** One side lies a little higher, so that no slice cuts both alike. */
const pairedTubes = (left: Tube[]): Tube[] =>
  SIDES.flatMap((side) =>
    left.map((tube) => tube.map(([x, y, z, radius]): Knot => [side * x, y, z + 0.025 * side * x, radius])),
  );

function paintBone(painter: Painter, tubes: Tube[], tall: number): void {
  painter.tubes(CORTEX, tubes, tall);
  painter.tubes(MARROW, widened(tubes, -1.1), tall);
}

/** Pedicle, lamina, transverse process and half of the spinous process, on the left. */
function neuralArch(level: number): Tube[] {
  const z = vertebraZ(level);
  const [y, halfWidth, halfDepth] = spineAt(z);
  const wall = y + halfDepth;
  const reachMm = level > 9 ? 21 : 30;
  // prettier-ignore
  return [
    [[halfWidth - 5, wall - 4, z + 3, 3.2], [11, wall + 6, z + 3, 2.8], [10, wall + 13, z, 3.6], [0, wall + 19, z - 5, 3.6], [0, wall + 30, z - 14, 2.4], [0, wall + 38, z - 22, 3.2]],
    [[11, wall + 12, z + 2, 3.6], [reachMm, wall + 23, z + 3, 3.6]],
    [[10, wall + 13, z, 3], [9, wall + 14, z - 12, 2.6]],
  ];
}

function paintSpine(painter: Painter): void {
  const fromMiddle = (z: number) => Math.abs(levelAt(z) - Math.round(levelAt(z)));
  const isDisc = (z: number) => fromMiddle(z) > 0.41;
  const body = (z: number, insetMm: number) => {
    const [y, halfWidth, halfDepth] = spineAt(z);
    const waistMm = 1.6 * Math.cos(Math.PI * fromMiddle(z)) + insetMm;
    const [w, d] = [halfWidth + 1 - waistMm, halfDepth + 1 - waistMm];
    // prettier-ignore
    const half: Point[] = [[0, y - d], [0.65 * w, y - 0.72 * d], [w, y + 0.1 * d], [0.75 * w, y + 0.9 * d], [0, y + 0.85 * d]];
    return [smoothLoop(mirrored(half))];
  };
  const canal = (halfWidthMm: number, halfDepthMm: number) => (z: number) => {
    const [y, , halfDepth] = spineAt(z);
    return [oval([0, y + halfDepth + 7], halfWidthMm, halfDepthMm)];
  };
  painter.loft(MUSCLE, (z) => [oval([0, spineAt(z)[0] + spineAt(z)[2] + 23], 25, 13)]);
  paintBone(painter, pairedTubes(spaced(-1, 14, 16).flatMap(neuralArch)), 1.6);
  painter.loft({ hu: 78, grainHu: 6 }, (z) => (isDisc(z) ? body(z, 0) : []));
  painter.loft({ ...CORTEX, hu: 560 }, (z) => (isDisc(z) ? [] : body(z, 0)));
  painter.loft(MARROW, (z) => (isDisc(z) ? [] : body(z, 1.3)));
  painter.loft({ hu: 380, grainHu: 60 }, (z) => (!isDisc(z) && fromMiddle(z) > 0.32 ? body(z, 1.3) : []));
  painter.loft(FAT, canal(8, 7.6));
  painter.loft({ hu: 14 }, canal(7, 6.6));
  painter.loft({ hu: 38 }, canal(4.2, 3.6));
}

/** A rib on the left, sloping down from its vertebra, and the cartilage that rises from its end. */
function rib(level: number): { bone: Tube; cartilage: Tube } {
  const headZ = vertebraZ(level) + 5;
  const [y, halfWidth, halfDepth] = spineAt(headZ);
  const dropMm = Math.min(92, 50 + 8 * level);
  const endBearing = [1.7, 1.4, 1.3, 1.4, 1.6, 1.9, 2.3, 2.8, 3.3, 3.9, 4.8, 6][level];
  const at = (bearing: number, z: number, radiusMm: number): Knot => [
    ...pleura(z)(bearing, radiusMm + 1.2),
    z,
    radiusMm,
  ];
  const heightAt = (bearing: number) => headZ - dropMm * clamp01((8 - bearing) / 6.6) ** 1.15;
  const shaft = spaced(7.75, endBearing, 22).map((bearing) =>
    at(bearing, heightAt(bearing), 3.3 + 0.03 * (bearing - 3.5) ** 2),
  );
  const head: Knot = [halfWidth + 2, y + halfDepth - 4, headZ, 3.8];
  const neck: Knot = [halfWidth + 10, y + halfDepth + 10, headZ, 3];
  const riseMm = clamp01((level - 2) / 5) * 42;
  const cartilage = spaced(0, 1, 8).map((t) =>
    at(mix(endBearing, level < 7 ? 0.45 : endBearing - 1.4, t), heightAt(endBearing) + riseMm * t * t, 3.8),
  );
  return { bone: [head, neck, ...shaft], cartilage: level < 10 ? cartilage : [] };
}

/** z, half the width and half the thickness. */
const sternumAt = profile([
  [72, 12, 4],
  [60, 26, 7],
  [28, 13, 5.5],
  [-50, 16, 5],
  [-85, 11, 4.5],
  [-112, 4, 2.5],
]);

function sternumOutlines(zMm: number, insetMm: number): Point[][] {
  if (zMm > 72 || zMm < -112) return [];
  const [w, d] = sternumAt(zMm).map((half) => half - insetMm);
  const y = cavityAt(zMm)[1] - sternumAt(zMm)[1] + 1;
  // prettier-ignore
  return [smoothLoop(mirrored([[0, y - d], [0.8 * w, y - 0.8 * d], [w, y], [0.8 * w, y + 0.8 * d], [0, y + d]]))];
}

/** A thin blade with a thick outer border, which widens into the socket. */
function scapulaOutlines(zMm: number, insetMm: number): Point[][] {
  const rise = (zMm + 28) / 138;
  if (rise <= 0 || rise >= 1) return [];
  const wall = wallAt(zMm);
  const blade = spaced(mix(6.35, 4.85, Math.min(1, rise * 1.15)), mix(6.6, 7.25, Math.sqrt(rise)), 20).map(
    (bearing) => wall(bearing, 0.61),
  );
  const face = (sign: number) =>
    blade.map(([x, y], n): Point => {
      const [from, to] = [blade[Math.max(0, n - 1)], blade[Math.min(19, n + 1)]];
      const halfMm =
        1.2 +
        (3.5 + 5 * rise ** 3) * Math.exp(-(((n - 1.5) / 3) ** 2)) +
        1.8 * Math.exp(-(((n - 18) / 2) ** 2));
      const gain =
        (sign * Math.max(0, halfMm * (n % 19 === 0 ? 0.5 : 1) - insetMm)) /
        Math.hypot(to[0] - from[0], to[1] - from[1]);
      return [x + (to[1] - from[1]) * gain, y - (to[0] - from[0]) * gain];
    });
  const trim = insetMm > 0 ? 1 : 0;
  return onBothSides([
    ...face(1).slice(trim, 20 - trim),
    ...face(-1)
      .slice(trim, 20 - trim)
      .reverse(),
  ]);
}

// prettier-ignore
const SHOULDER: Tube[] = [
  [[20, -41, 76, 9], [48, -42, 86, 6], [85, -22, 102, 5.5], [120, 6, 118, 5.5], [150, 22, 128, 6]],
  [[72, 76, 92, 2], [108, 76, 102, 3.2], [145, 64, 118, 4.5]],
];

export function paintSkeleton(painter: Painter): void {
  const ribs = spaced(0, 11, 12).map(rib);
  painter.tubes(CARTILAGE, pairedTubes(ribs.map(({ cartilage }) => cartilage)), 1.6);
  paintBone(painter, pairedTubes(ribs.map(({ bone }) => bone)), 1.9);
  paintBone(painter, pairedTubes(SHOULDER.map((tube) => smoothPath(tube))), 1.1);
  paintSpine(painter);
  for (const [brush, insetMm] of [
    [CORTEX, 0],
    [MARROW, 1.3],
  ] as const) {
    painter.loft(brush, (z) => [...sternumOutlines(z, insetMm), ...scapulaOutlines(z, insetMm)]);
    const radius = 22 - insetMm;
    painter.ellipsoids(
      brush,
      SIDES.map((side): Ellipsoid => ({
        centreMm: [side * 166, 18, 100],
        radiiMm: [radius, radius, radius],
      })),
    );
  }
}
