import type { Grid } from '../imaging/grid';
import type { Runs } from '../masks/mask-set';
import { seek } from '../masks/runs';
import { PLANE_AXES, type Plane } from './plane';

/** For each row of a plane's sheet, the columns at which the structure begins and ends, in turn. */
export function maskRows(runs: Runs, grid: Grid, plane: Plane, slice: number): number[][] {
  const [columns, rows, slices] = grid.size;
  const bounds = Array.from({ length: grid.size[PLANE_AXES[plane].down] }, (): number[] => []);
  const addRow = (sheetRow: number, first: number): void => {
    for (let r = seek(runs, first); runs[r] < first + columns; r += 2)
      bounds[sheetRow].push(runs[r] - first, runs[r + 1] - first);
  };
  if (plane === 'axial') for (let j = 0; j < rows; j++) addRow(j, columns * (j + rows * slice));
  if (plane === 'coronal')
    for (let k = 0; k < slices; k++) addRow(slices - 1 - k, columns * (slice + rows * k));
  if (plane !== 'sagittal') return bounds;
  for (let r = 0; r < runs.length; r += 2) {
    const row = Math.floor(runs[r] / columns);
    if (runs[r] > row * columns + slice || runs[r + 1] <= row * columns + slice) continue;
    const [j, own] = [row % rows, bounds[slices - 1 - Math.floor(row / rows)]];
    if (own.at(-1) === j) own[own.length - 1]++;
    else own.push(j, j + 1);
  }
  return bounds;
}

/** The pixel edges around those rows, as x and y of one end and then of the other. Pixel (0, 0) spans 0 to 1. */
export function edgesOf(rows: number[][]): number[] {
  const edges: number[] = [];
  for (let y = 0; y <= rows.length; y++) {
    if (!rows[y - 1]?.length && !rows[y]?.length) continue;
    const [above = [], own = []] = [rows[y - 1], rows[y]];
    for (const x of own) edges.push(x, y, x, y + 1);
    // Between two rows there is an edge wherever just one of them is inside.
    const turns = [...above, ...own].sort((a, b) => a - b);
    for (let at = 0; at < turns.length; at += 2)
      if (turns[at] < turns[at + 1]) edges.push(turns[at], y, turns[at + 1], y);
  }
  return edges;
}
