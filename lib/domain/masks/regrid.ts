import { indexToPatient, patientToIndex, type Grid } from '../imaging/grid';
import { cornersMm } from '../imaging/resample';
import { add, distance, scale, subtract, type Vec3 } from '../imaging/vector';
import type { MaskSet, Runs } from './mask-set';
import { boxOf, indexOfVoxel, RunWriter } from './runs';

/** Whether each voxel of one lies within a tenth of a voxel of the other's: headers round their numbers. */
export function sameGrid(a: Grid, b: Grid): boolean {
  if (a.size.some((count, axis) => count !== b.size[axis])) return false;
  const others = cornersMm(b);
  return cornersMm(a).every((corner, at) => distance(corner, others[at]) < 0.1 * Math.min(...b.spacingMm));
}

/** The same place in the patient, on another grid: each voxel is in the set if the nearest old one was. */
export function regrid(runs: Runs, from: Grid, to: Grid): Runs {
  if (runs.length === 0 || sameGrid(from, to)) return runs;
  const { min, max } = boxOf(runs, from);
  const [nx, ny, nz] = max.map((last, a) => last - min[a] + 1);
  const inBox = new Uint8Array(nx * ny * nz);
  for (let r = 0; r < runs.length; r += 2) {
    const [i, j, k] = subtract(indexOfVoxel(runs[r], from.size), min);
    const start = i + nx * (j + ny * k);
    inBox.fill(1, start, start + runs[r + 1] - runs[r]);
  }

  const around: Grid = {
    ...from,
    size: [nx + 2, ny + 2, nz + 2],
    originMm: indexToPatient(from, subtract(min, [1, 1, 1])),
  };
  const corners = cornersMm(around).map((corner) => patientToIndex(to, corner));
  const low = [0, 1, 2].map((a) => Math.max(0, Math.floor(Math.min(...corners.map((at) => at[a])))));
  const high = to.size.map((count, a) =>
    Math.min(count - 1, Math.ceil(Math.max(...corners.map((at) => at[a])))),
  );
  // A voxel half way between two old ones must fall the same way in every row.
  const corner = subtract(min, [0.5001, 0.5001, 0.5001]);
  const boxIndex = (index: Vec3): Vec3 => subtract(patientToIndex(from, indexToPatient(to, index)), corner);
  const step = subtract(boxIndex([1, 0, 0]), boxIndex([0, 0, 0]));
  const writer = new RunWriter(to.size[0]);
  for (let k = low[2]; k <= high[2]; k++) {
    for (let j = low[1]; j <= high[1]; j++) {
      const start = boxIndex([0, j, k]);
      const row = to.size[0] * (j + to.size[1] * k);
      for (let i = low[0]; i <= high[0]; i++) {
        const x = start[0] + i * step[0];
        const y = start[1] + i * step[1];
        const z = start[2] + i * step[2];
        if (x < 0 || y < 0 || z < 0 || x >= nx || y >= ny || z >= nz) continue;
        if (inBox[(x | 0) + nx * ((y | 0) + ny * (z | 0))]) writer.add(row + i, row + i + 1);
      }
    }
  }
  return writer.finish();
}

export function regridMasks({ grid, structures }: MaskSet, to: Grid): MaskSet {
  return {
    grid: to,
    structures: structures.map(({ name, runs }) => ({ name, runs: regrid(runs, grid, to) })),
  };
}

/** One slice of a stack, as a grid that reaches `belowMm` and `aboveMm` along its normal. */
export function slabGrid(slice: Grid, belowMm: number, aboveMm: number): Grid {
  const { size, spacingMm, originMm, axes } = slice;
  return {
    axes,
    size: [size[0], size[1], 1],
    spacingMm: [spacingMm[0], spacingMm[1], belowMm + aboveMm],
    originMm: add(originMm, scale(axes[2], (aboveMm - belowMm) / 2)),
  };
}
