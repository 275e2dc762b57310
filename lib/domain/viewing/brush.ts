import { patientToIndex, type Grid } from '../imaging/grid';
import type { Vec3 } from '../imaging/vector';
import type { Runs } from '../masks/mask-set';
import { RunWriter } from '../masks/runs';
import { PLANE_AXES, type Plane } from './plane';

export interface Stroke {
  plane: Plane;
  slice: number;
  fromMm: Vec3;
  toMm: Vec3;
  diameterMm: number;
}

/** The voxels of one slice that a round brush passes over. The one under its tip is always among them. */
export function strokeRuns(grid: Grid, { plane, slice, fromMm, toMm, diameterMm }: Stroke): Runs {
  const { across, down, normal } = PLANE_AXES[plane];
  const { size, spacingMm } = grid;
  const [from, to] = [fromMm, toMm].map((point) => patientToIndex(grid, point));
  const [low, high] = [-1, 1].map((side) =>
    size.map((count, a) => {
      if (a === normal) return slice;
      const end = side * Math.ceil(Math.max(side * from[a], side * to[a]) + diameterMm / 2 / spacingMm[a]);
      return side < 0 ? Math.max(0, end) : Math.min(count - 1, end);
    }),
  );
  const [alongX, alongY] = [across, down].map((a) => (to[a] - from[a]) * spacingMm[a]);
  const isUnder = (index: Vec3): boolean => {
    const [x, y] = [across, down].map((a) => (index[a] - from[a]) * spacingMm[a]);
    const share = Math.max(0, Math.min(1, (x * alongX + y * alongY) / (alongX ** 2 + alongY ** 2) || 0));
    const [offX, offY] = [x - share * alongX, y - share * alongY];
    const isAtTip = Math.abs(offX) <= spacingMm[across] / 2 && Math.abs(offY) <= spacingMm[down] / 2;
    return isAtTip || Math.hypot(offX, offY) <= diameterMm / 2;
  };
  const writer = new RunWriter(size[0]);
  for (let k = low[2]; k <= high[2]; k++) {
    for (let j = low[1]; j <= high[1]; j++) {
      const row = size[0] * (j + size[1] * k);
      for (let i = low[0]; i <= high[0]; i++) if (isUnder([i, j, k])) writer.add(row + i, row + i + 1);
    }
  }
  return writer.finish();
}
