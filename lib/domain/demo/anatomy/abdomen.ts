import type { Vec3 } from '@/lib/domain/imaging/vector';
import { seededRandom } from '@/lib/domain/random';
import { profile, smoothLoop, smoothPath, spaced, type Point } from '../drawing/curve';
import { swollen, type Ellipsoid } from '../drawing/ellipsoid';
import type { Painter } from '../drawing/painter';
import { widened, type Tube } from '../drawing/tubes';
import type { Spaces } from './spaces';
import { pleura } from './thorax';
import { AIR, MUSCLE, type Perfusion } from './tissues';
import { growTree } from './vessel-tree';

/** z, the x of the left lobe's tip, and the x of the liver's inner face. */
const liverAt = profile([
  [-100, 20, 0],
  [-140, 58, 2],
  [-175, 46, -6],
  [-230, 10, -34],
]);

function liverOutlines(zMm: number): Point[][] {
  if (zMm > -90) return [];
  const [tipX, innerX] = liverAt(zMm);
  const wall = pleura(zMm);
  const flank = spaced(0.2, 7.2, 10).map((bearing): Point => [-wall(bearing, -2)[0], wall(bearing, -2)[1]]);
  // prettier-ignore
  return [smoothLoop([...flank, [-34, 48], [-20, 18], [innerX - 4, 0], [innerX + 4, -30], [tipX - 12, -54], [tipX, -74], [tipX * 0.5, -88]])];
}

/** A crescent against the left lower ribs. */
function spleenOutlines(zMm: number): Point[][] {
  const fullness = 1 - ((zMm + 180) / 56) ** 2;
  if (fullness <= 0) return [];
  const wall = pleura(zMm);
  const bearings = spaced(5.9 - 1.5 * Math.sqrt(fullness), 5.9 + 1.4 * Math.sqrt(fullness), 5);
  const depths = [20, 40, 36, 40, 22].map((depthMm) => -depthMm * (0.6 + 0.4 * fullness));
  return [
    smoothLoop([
      ...bearings.map((bearing) => wall(bearing, -4)),
      ...bearings.map((bearing, n) => wall(bearing, depths[n])).reverse(),
    ]),
  ];
}

const STOMACH: Ellipsoid = { centreMm: [55, -10, -172], radiiMm: [42, 30, 42], axis: [0.45, 0.85, 0.2] };
// prettier-ignore
const COLON: Tube = [[112, -8, -240, 13], [108, -26, -186, 14], [92, -52, -182, 13], [66, -68, -214, 14]];
// prettier-ignore
const CRURA: Tube[] = [[[-6, 22, -140, 3], [-11, 22, -180, 4.5], [-13, 18, -240, 5]], [[29, 30, -145, 2.5], [25, 26, -180, 3.5], [21, 20, -240, 4]]];

export function paintAbdomen(
  painter: Painter,
  { abdomen: within, diaphragm }: Spaces,
  perfused: Perfusion,
  seed: number,
): void {
  painter.canvas.load({ ...MUSCLE, within: diaphragm });
  painter.canvas.blendRun(0, diaphragm.values.length, 1);
  painter.loft({ hu: perfused.liver, grainHu: 3, within }, liverOutlines);
  painter.loft({ hu: perfused.spleen, grainHu: 4, within }, spleenOutlines);

  const random = seededRandom(seed);
  const sites = () =>
    Array.from({ length: 70 }, (): Vec3 => [
      -122 + 105 * random(),
      -68 + 125 * random(),
      -225 + 105 * random(),
    ]);
  const veins = [
    ...growTree([-28, 2, -128], sites(), 0.85, random),
    ...growTree([-36, -14, -196], sites(), 0.9, random),
  ];
  painter.tubes({ hu: perfused.vein - 5, within }, veins);

  const gutWall = { hu: perfused.myocardium - 15, grainHu: 8, within };
  const contents = swollen(STOMACH, -5);
  painter.ellipsoids(gutWall, [STOMACH]);
  painter.ellipsoids({ hu: 14, grainHu: 12, within }, [contents]);
  painter.ellipsoids({ ...AIR, within }, [{ ...contents, levelMm: -14 }]);
  const colon = [smoothPath(COLON)];
  painter.tubes(gutWall, colon);
  painter.tubes({ hu: -260, grainHu: 190, within }, widened(colon, -2.5));
  painter.tubes({ ...MUSCLE, within }, CRURA);
}
