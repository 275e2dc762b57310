import { patientToIndex, type Grid } from '../imaging/grid';
import { cornersMm } from '../imaging/resample';
import { subtract } from '../imaging/vector';
import { patientToPixel, pixelToPatient, type Sheet, type Vec2 } from './plane';

/** A byte for each voxel of a grid in one scan's patient space: a mask, a map of labels or a heat map. 0 is nothing. */
export interface LabelMap {
  grid: Grid;
  values: Uint8Array;
}

export interface LabelSection {
  sheet: Sheet;
  values: Uint8Array;
}

/** The map's nearest values on the part of a sheet that it spans, at the map's own resolution. Null if all are 0. */
export function labelSection({ grid, values }: LabelMap, on: Sheet): LabelSection | null {
  const corners = cornersMm(grid).map((corner) => patientToPixel(on, corner));
  const [low, high] = [Math.min, Math.max].map((end) =>
    [0, 1].map((a) => end(...corners.map((at) => at[a]))),
  );
  const stepMm = Math.min(...grid.spacingMm);
  const size = [0, 1].map((a) => Math.round(((high[a] - low[a]) * on.spacingMm[a]) / stepMm) + 1) as Vec2;
  const sheet: Sheet = {
    ...on,
    originMm: pixelToPatient(on, low as Vec2),
    size,
    spacingMm: [stepMm, stepMm],
  };
  const origin = patientToIndex(grid, sheet.originMm);
  const perX = subtract(patientToIndex(grid, pixelToPatient(sheet, [1, 0])), origin);
  const perY = subtract(patientToIndex(grid, pixelToPatient(sheet, [0, 1])), origin);
  const [nx, ny, nz] = grid.size;
  const cut = new Uint8Array(size[0] * size[1]);
  for (let y = 0, at = 0; y < size[1]; y++) {
    for (let x = 0; x < size[0]; x++, at++) {
      const i = Math.round(origin[0] + x * perX[0] + y * perY[0]);
      const j = Math.round(origin[1] + x * perX[1] + y * perY[1]);
      const k = Math.round(origin[2] + x * perX[2] + y * perY[2]);
      if (i >= 0 && j >= 0 && k >= 0 && i < nx && j < ny && k < nz) cut[at] = values[(k * ny + j) * nx + i];
    }
  }
  return cut.some((value) => value > 0) ? { sheet, values: cut } : null;
}

/** The pixel edges around each label, as x and y of one end and then of the other. */
export function outlinesOf({ sheet, values }: LabelSection): Map<number, number[]> {
  const [width, height] = sheet.size;
  const outlines = new Map<number, number[]>();
  values.forEach((label, at) => {
    if (label === 0) return;
    const [x, y] = [at % width, Math.floor(at / width)];
    const edges = outlines.get(label) ?? [];
    outlines.set(label, edges);
    if (x === 0 || values[at - 1] !== label) edges.push(x - 0.5, y - 0.5, x - 0.5, y + 0.5);
    if (x === width - 1 || values[at + 1] !== label) edges.push(x + 0.5, y - 0.5, x + 0.5, y + 0.5);
    if (y === 0 || values[at - width] !== label) edges.push(x - 0.5, y - 0.5, x + 0.5, y - 0.5);
    if (y === height - 1 || values[at + width] !== label) edges.push(x - 0.5, y + 0.5, x + 0.5, y + 0.5);
  });
  return outlines;
}
