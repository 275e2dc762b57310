import { indexToPatient, LPS_AXES, type Grid } from '@/lib/domain/imaging/grid';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import { seededRandom, type Random } from '@/lib/domain/random';
import { OPEN, type Canvas } from '../drawing/canvas';
import { smoothPath, spaced, type Point } from '../drawing/curve';
import { STANDARD_FRAME, type Painter } from '../drawing/painter';
import { widened, type Knot, type Tube } from '../drawing/tubes';
import type { Lobe, Side } from '../story';
import { carveSpaces } from './spaces';
import { AIR, SOFT_TISSUE, type Perfusion } from './tissues';
import { growTree } from './vessel-tree';

/** The major fissure runs from high at the back to the front of the diaphragm. */
const majorFissureY = (xMm: number, zMm: number) => 52 + 0.82 * zMm - 0.005 * (Math.abs(xMm) - 72) ** 2;
/** The minor fissure is nearly level, and so is written as the y at which it meets a slice. */
const minorFissureY = (xMm: number, zMm: number) => 5 * (zMm + 36) + 0.02 * (xMm + 76) ** 2;

export function lobeAt([x, y, z]: Vec3): Lobe {
  if (y > majorFissureY(x, z)) return 'lower';
  return x < 0 && y > minorFissureY(x, z) ? 'middle' : 'upper';
}

/** Each lobe's artery, vein and bronchus, from the mediastinum to where they begin to branch. */
// prettier-ignore
const HILA: { side: Side; lobe: Lobe; artery: Tube; vein: Tube; bronchus: Tube }[] = [
  { side: 'right', lobe: 'upper', artery: [[-20, -3, -16, 7], [-33, -4, -4, 5.5], [-43, -1, 6, 4.6]], vein: [[-14, 4, -42, 7], [-36, -9, -33, 6], [-47, -12, -16, 4.6]], bronchus: [[-18, 15, -8, 5.5], [-30, 12, 0, 4.6]] },
  { side: 'right', lobe: 'middle', artery: [[-42, 2, -26, 5], [-54, -10, -46, 3.4]], vein: [[-24, 2, -44, 5], [-50, -14, -58, 3.4]], bronchus: [[-32, 17, -30, 4], [-40, 6, -42, 3.2]] },
  { side: 'right', lobe: 'lower', artery: [[-40, 2, -24, 8.5], [-48, 14, -38, 6.6], [-51, 25, -52, 5.4]], vein: [[-14, 12, -52, 7], [-32, 22, -62, 6], [-44, 32, -70, 5]], bronchus: [[-18, 15, -8, 6], [-31, 19, -28, 5]] },
  { side: 'left', lobe: 'upper', artery: [[32, 6, -3, 7], [48, 0, 2, 5]], vein: [[20, 4, -42, 7], [40, -6, -30, 6], [51, -12, -20, 5]], bronchus: [[31, 15, -25, 5.4], [41, 8, -16, 4.4]] },
  { side: 'left', lobe: 'lower', artery: [[34, 10, -2, 9.5], [46, 23, -16, 8.4], [50, 29, -44, 5.6]], vein: [[22, 12, -52, 7], [38, 22, -60, 6], [50, 32, -68, 5]], bronchus: [[31, 15, -25, 5.4], [39, 25, -36, 4.6]] },
];

// prettier-ignore
const CENTRAL_AIRWAYS: Tube[] = [
  [[0, -14, 160, 8], [0, -7, 95, 8.2], [-3, 2, 50, 8.6], [-4, 11, 6, 8.8]],
  [[-5, 11, 6, 8], [-18, 15, -8, 6.4]],
  [[-2, 11, 5, 7.5], [14, 18, -13, 5.8], [31, 15, -25, 5.4]],
];

const SITE_GRID: Grid = {
  size: [56, 42, 62],
  spacingMm: [5, 5, 5],
  originMm: [-137.5, -102, -200],
  axes: LPS_AXES,
};
const TWIG_MM = 0.355;
const SMALLEST_BRONCHUS_MM = 1.05;

/** Scattered points of lung for the vessels to feed, taken from the standard chest so that both dates share them. */
function lungSites(random: Random): Vec3[] {
  const { lungs } = carveSpaces(SITE_GRID, { wall: STANDARD_FRAME, organs: STANDARD_FRAME });
  const [width, height] = SITE_GRID.size;
  const sites: Vec3[] = [];
  lungs.values.forEach((open, at) => {
    if (open < 0.6 * OPEN || random() > 0.42) return;
    const index = [at % width, Math.floor(at / width) % height, Math.floor(at / width / height)];
    sites.push(indexToPatient(SITE_GRID, index.map((whole) => whole + random() - 0.5) as Vec3));
  });
  return sites;
}

const endOf = (tube: Tube) => tube[tube.length - 1].slice(0, 3) as Vec3;

export interface LungTrees {
  /** The vessels of the hila, and those within the lungs. */
  trunks: Tube[];
  branches: Tube[];
  centralAirways: Tube[];
  bronchi: Tube[];
}

export function growLungTrees(seed: number): LungTrees {
  const random = seededRandom(seed);
  const sites = lungSites(random);
  const lobes = HILA.map(({ side, lobe, artery, vein, bronchus }) => {
    const sign = side === 'left' ? 1 : -1;
    const own = sites.filter((site) => sign * site[0] > 0 && lobeAt(site) === lobe);
    const arteries = growTree(
      endOf(artery),
      own.filter((_, n) => n % 2 === 0),
      TWIG_MM,
      random,
    );
    const veins = growTree(
      endOf(vein),
      own.filter((_, n) => n % 2 === 1),
      TWIG_MM,
      random,
    );
    // Each bronchus runs beside its artery and is about as wide.
    const beside = ([x, y, z, radius]: Knot): Knot => [
      x - sign * 1.3 * radius,
      y + 1.3 * radius,
      z - 0.4 * radius,
      0.72 * radius,
    ];
    return {
      trunks: [smoothPath(artery), smoothPath(vein)],
      branches: [...arteries, ...veins],
      lobar: smoothPath([...bronchus, beside(artery[artery.length - 1])]),
      bronchi: arteries.filter((tube) => tube[0][3] > SMALLEST_BRONCHUS_MM).map((tube) => tube.map(beside)),
    };
  });
  return {
    trunks: lobes.flatMap(({ trunks }) => trunks),
    branches: lobes.flatMap(({ branches }) => branches),
    centralAirways: [...CENTRAL_AIRWAYS.map((tube) => smoothPath(tube)), ...lobes.map(({ lobar }) => lobar)],
    bronchi: lobes.flatMap(({ bronchi }) => bronchi),
  };
}

export function paintParenchyma(painter: Painter, lungs: Canvas, breathMm: number): void {
  // More air makes the lung darker, and its own weight makes the back of it denser.
  const hu = -868 - 1.5 * breathMm;
  const { values, grid } = painter.canvas;
  for (let row = 0; row * grid.size[0] < values.length; row++) {
    painter.canvas.load({
      hu: hu + 60 * ((row % grid.size[1]) / grid.size[1] - 0.5),
      grainHu: 13,
      within: lungs,
    });
    painter.canvas.blendRun(row * grid.size[0], (row + 1) * grid.size[0], 1);
  }

  const band = (xs: number[], yAt: (x: number) => number, widthMm: number): Point[] => [
    ...xs.map((x): Point => [x, yAt(x)]),
    ...xs.toReversed().map((x): Point => [x, yAt(x) + widthMm]),
  ];
  painter.loft({ hu: hu + 90, within: lungs }, (z) => [
    band(spaced(-140, 140, 57), (x) => majorFissureY(x, z), 1.6),
  ]);
  painter.loft({ hu: hu + 45, within: lungs, opacity: 0.7 }, (z) => {
    const xs = spaced(-136, -20, 40).filter((x) => minorFissureY(x, z) + 9 < majorFissureY(x, z));
    return z < -22 && z > -70 ? [band(xs, (x) => minorFissureY(x, z), 9)] : [];
  });
}

export function paintLungVessels(
  painter: Painter,
  trees: LungTrees,
  lungs: Canvas,
  { artery }: Perfusion,
): void {
  painter.tubes({ hu: -120, within: lungs }, widened(trees.bronchi, 0.65));
  painter.tubes({ hu: 0.5 * artery, within: lungs }, trees.branches);
  painter.tubes({ ...AIR, within: lungs }, trees.bronchi);
}

export function paintAirways(painter: Painter, trees: LungTrees): void {
  painter.tubes(SOFT_TISSUE, widened(trees.centralAirways, 1.8));
  painter.tubes(AIR, trees.centralAirways);
}
