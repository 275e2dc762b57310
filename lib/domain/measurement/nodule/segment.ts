import { centroidMm, median, pointOf, regionsAbove, volumeMm3 } from '../../deltamed/regions';
import { voxelCount, type Grid } from '../../imaging/grid';
import { sampleHu } from '../../imaging/resample';
import { add, distance, dot, scale, subtract, type Vec3 } from '../../imaging/vector';
import type { Volume } from '../../imaging/volume';
import { InputError } from '../../input-error';
import type { LabelMap } from '../../viewing/label-map';
import type { Figure } from '../evidence';
import { contrastAround, DIRECTIONS, edgePoints, shellHu, type Contrast } from './rays';
import { sectionAxes } from './section-axes';

/** Saved with each volume. It must change whenever the same click would give another outline. */
export const NODULE_METHOD = 'half-maximum/1';

export interface Nodule {
  figure: Extract<Figure, { tool: 'volume' }>;
  mask: LabelMap;
}

const NOT_FOUND = 'No nodule with a clear edge was found there. Click its middle, or measure its axes.';
const CUT_OFF = 'The nodule runs past the scan’s end or into a missing slice, so it has no volume.';
/** Of all rays. Fewer means that most of it is joined to tissue of its own density. */
const LEAST_FREE_SHARE = 0.4;
/** Cells from the middle of the mask's grid to its side. */
const HALF_CELLS = 28;

function halfMaximum({ insideHu, outsideHu }: Contrast): (hu: number) => boolean {
  return (hu) => (hu - (insideHu + outsideHu) / 2) * (insideHu - outsideHu) > 0;
}

interface Outline extends Contrast {
  centreMm: Vec3;
  edgeMm: Vec3[];
}

/** Not the points' mean: on the pleura there are points on one side only, and it would creep out to the surface. */
function middleOfExtent(pointsMm: Vec3[]): Vec3 {
  const trimmed = Math.floor(0.03 * pointsMm.length);
  return [0, 1, 2].map((axis) => {
    const sorted = Float64Array.from(pointsMm, (point) => point[axis]).sort();
    return (sorted[trimmed] + sorted[sorted.length - 1 - trimmed]) / 2;
  }) as Vec3;
}

/** Moves to the lesion's middle and takes its density there, so that the result hardly depends on the click. */
function settle(volume: Volume, seedMm: Vec3): Outline {
  const contrast = contrastAround(volume, seedMm);
  if (!contrast) throw new InputError(NOT_FOUND);
  let outline: Outline = { ...contrast, centreMm: seedMm, edgeMm: [] };
  for (let round = 0; round < 4; round++) {
    const edgeMm = edgePoints(volume, outline.centreMm, halfMaximum(outline));
    if (edgeMm.length < LEAST_FREE_SHARE * DIRECTIONS.length) throw new InputError(NOT_FOUND);
    const centreMm = middleOfExtent(edgeMm);
    const radiusMm = median(edgeMm.map((point) => distance(point, centreMm)));
    outline = { ...outline, centreMm, edgeMm, insideHu: shellHu(volume, centreMm, 0.4 * radiusMm) };
  }
  return outline;
}

/** Whether a point is within the edge points' convex hull, which cuts off the chest wall and vessels. */
function hullOf({ centreMm, edgeMm }: Outline, marginMm: number): (pointMm: Vec3) => boolean {
  const offsets = edgeMm.map((point) => subtract(point, centreMm));
  const faces = DIRECTIONS.map((normal) => ({
    normal,
    awayMm: marginMm + Math.max(...offsets.map((offset) => dot(offset, normal))),
  })).sort((a, b) => a.awayMm - b.awayMm);
  return (pointMm) => {
    const offset = subtract(pointMm, centreMm);
    return (
      distance(pointMm, centreMm) <= faces[0].awayMm ||
      faces.every((face) => dot(offset, face.normal) <= face.awayMm)
    );
  };
}

/** All that is joined to the click and nearer to the lesion's density than to its surroundings', on a fine grid. */
export function segmentNodule(volume: Volume, seedMm: Vec3): Nodule {
  // The surroundings are first judged from the click, so all is done again from the middle that this led to.
  const outline = settle(volume, settle(volume, settle(volume, seedMm).centreMm).centreMm);
  const reachMm = Math.max(...outline.edgeMm.map((point) => distance(point, outline.centreMm)));
  if (distance(seedMm, outline.centreMm) > reachMm) throw new InputError(NOT_FOUND);
  const stepMm = (1.1 * reachMm) / HALF_CELLS;
  const { axes } = volume.grid;
  const side = 2 * HALF_CELLS + 1;
  const originMm = subtract(outline.centreMm, scale(axes.reduce(add), HALF_CELLS * stepMm));
  const grid: Grid = { size: [side, side, side], spacingMm: [stepMm, stepMm, stepMm], originMm, axes };

  const [isDense, isInHull] = [halfMaximum(outline), hullOf(outline, 0.02 * reachMm)];
  const hu = new Float32Array(voxelCount(grid));
  const candidates = new Uint8Array(hu.length).map((_, cell) => {
    const pointMm = pointOf(grid, cell);
    hu[cell] = sampleHu(volume, pointMm);
    return Number(isDense(hu[cell]) && isInHull(pointMm));
  });
  const [region] = regionsAbove(candidates, grid.size, 0.5).sort((a, b) => b.length - a.length);
  if (!region || volumeMm3(grid, region) < 4 * Math.min(...volume.grid.spacingMm) ** 3)
    throw new InputError(NOT_FOUND);
  const steps = [1, side, side * side].flatMap((step) => [step, -step]);
  if (region.some((cell) => steps.some((step) => Number.isNaN(hu[cell + step]))))
    throw new InputError(CUT_OFF);

  const mask = { grid, values: new Uint8Array(hu.length) };
  for (const cell of region) mask.values[cell] = 1;
  const figure: Nodule['figure'] = {
    tool: 'volume',
    seedMm,
    centreMm: centroidMm(grid, region),
    volumeMm3: volumeMm3(grid, region),
    ...sectionAxes(mask),
    meanHu: region.reduce((sum, cell) => sum + hu[cell], 0) / region.length,
    method: NODULE_METHOD,
  };
  return { figure, mask };
}
