import { CORTEX, FAT, MARROW, MUSCLE, SOFT_TISSUE } from '../anatomy/tissues';
import { spaced, type Point } from '../drawing/curve';
import type { Painter } from '../drawing/painter';
import type { Knot, Tube } from '../drawing/tubes';

const VERTEBRA_MM = 34;

/** Squarer than an ellipse, as a trunk is. */
function rounded([x, y]: Point, halfWidthMm: number, halfDepthMm: number): Point[] {
  const blunt = (share: number): number => Math.sign(share) * Math.abs(share) ** 0.9;
  return spaced(0, 2 * Math.PI, 64).map((angle) => [
    x + halfWidthMm * blunt(Math.cos(angle)),
    y + halfDepthMm * blunt(Math.sin(angle)),
  ]);
}

const rib = (side: number, topMm: number): Tube =>
  spaced(1.3, -0.5, 12).map((angle): Knot => [
    side * 150 * Math.cos(angle),
    103 * Math.sin(angle),
    topMm - 42 * (1.3 - angle),
    3.4,
  ]);

/** All that has no mask: the wall, the spine and the ribs. */
export function paintTrunk(painter: Painter): void {
  const bothSides = <Shape>(shape: (side: number) => Shape): Shape[] => [-1, 1].map(shape);
  painter.loft(SOFT_TISSUE, () => [rounded([0, 0], 168, 121)]);
  painter.loft(FAT, () => [rounded([0, 0], 166, 119)]);
  painter.loft(MUSCLE, () => [rounded([0, 0], 152, 105)]);
  painter.loft(FAT, () => [rounded([0, 0], 143, 96)]);
  painter.loft(MUSCLE, (z) => [
    ...bothSides((side) => rounded([28 * side, 89], 26, 18)),
    ...bothSides((side) => rounded([30 * side, 50], Math.max(2, 7 - z / 12), Math.max(4, 11 - z / 12))),
  ]);
  const inBone = (z: number): boolean => (z + 10 * VERTEBRA_MM) % VERTEBRA_MM < 26;
  painter.loft({ hu: 82 }, () => [rounded([0, 46], 21, 17)]);
  painter.loft(CORTEX, (z) =>
    inBone(z) ? [rounded([0, 46], 21, 17), rounded([0, 71], 15, 13), rounded([0, 92], 3, 12)] : [],
  );
  painter.loft(MARROW, (z) => (inBone(z) ? [rounded([0, 46], 19.5, 15.5)] : []));
  painter.loft({ hu: 25 }, () => [rounded([0, 71], 10, 8)]);
  painter.tubes(
    { hu: 480, grainHu: 60 },
    [50, 80, 110, 140, 170].flatMap((topMm) => bothSides((side) => rib(side, topMm))),
    1.6,
  );
}
