import type { Grid } from '@/lib/domain/imaging/grid';
import { Canvas, OPEN } from '../drawing/canvas';
import { clamp01 } from '../drawing/curve';
import { Painter } from '../drawing/painter';
import type { Pose } from '../pose';
import { diaphragmZ, mediastinumOutline, pleura, ring } from './thorax';

/** Masks of the cavity: the pleural spaces, the diaphragm, and what lies below it. */
export interface Spaces {
  lungs: Canvas;
  diaphragm: Canvas;
  abdomen: Canvas;
}

const DIAPHRAGM_MM = 3;
const ABOVE_APEX_MM = 106;

export function carveSpaces(grid: Grid, { wall, organs }: Pose): Spaces {
  const [lungs, diaphragm, abdomen] = [new Canvas(grid), new Canvas(grid), new Canvas(grid)];
  const painter = new Painter(lungs, wall);
  painter.loft({ hu: OPEN }, (z) => (z < ABOVE_APEX_MM ? [ring(pleura(z), () => 0)] : []));

  const [width, height, depth] = grid.size;
  const middle = organs.toField([0, 0, 0]);
  const domeMm = new Float32Array(width * height).map((_, at) =>
    diaphragmZ(
      (grid.originMm[0] + (at % width) * grid.spacingMm[0] - middle[0]) / organs.stretch[0],
      (grid.originMm[1] + Math.floor(at / width) * grid.spacingMm[1] - middle[1]) / organs.stretch[1],
    ),
  );
  const topMm = domeMm.reduce((a, b) => Math.max(a, b));
  const blurMm = 1.3 * grid.spacingMm[2];
  for (let k = 0; k < depth; k++) {
    const z = organs.heightAt(grid.originMm[2] + k * grid.spacingMm[2]);
    if (z > topMm + blurMm) break;
    for (let column = 0, at = k * domeMm.length; column < domeMm.length; column++, at++) {
      const cavity = lungs.values[at];
      lungs.values[at] = cavity * clamp01(0.5 + (z - domeMm[column]) / blurMm);
      abdomen.values[at] = cavity * clamp01(0.5 + (domeMm[column] - DIAPHRAGM_MM - z) / blurMm);
      diaphragm.values[at] = cavity - lungs.values[at] - abdomen.values[at];
    }
  }
  painter.loft({ hu: 0 }, (z) => [mediastinumOutline(z)]);
  return { lungs, diaphragm, abdomen };
}
