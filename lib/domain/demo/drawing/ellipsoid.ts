import { cross, normalize, scale, type Vec3 } from '@/lib/domain/imaging/vector';
import type { Canvas } from './canvas';
import { clamp01 } from './curve';

export interface Ellipsoid {
  centreMm: Vec3;
  /** Along `axis`, level across it, and upright. */
  radiiMm: Vec3;
  /** The patient's left, unless given. */
  axis?: Vec3;
  /** Nothing is painted further back than this from the centre, which makes a level of gas on fluid. */
  levelMm?: number;
}

/** Paints with the loaded brush. */
export function fillEllipsoid(
  canvas: Canvas,
  { centreMm, radiiMm, axis = [1, 0, 0], levelMm = Infinity }: Ellipsoid,
): void {
  const { size, originMm, spacingMm } = canvas.grid;
  const long = normalize(axis);
  const across = normalize(cross([0, 0, 1], long));
  const axes = [long, across, cross(long, across)];
  const [u, v, w] = axes.map((direction, n) => scale(direction, 1 / radiiMm[n]));
  const [[i0, i1], [j0, j1], [k0, k1]] = [0, 1, 2].map((n) => {
    const reach = Math.hypot(...axes.map((direction, m) => direction[n] * radiiMm[m])) + spacingMm[n];
    return canvas.span(n, centreMm[n] - reach, centreMm[n] + (n === 1 ? Math.min(reach, levelMm) : reach));
  });

  for (let k = k0; k <= k1; k++) {
    const z = originMm[2] + k * spacingMm[2] - centreMm[2];
    for (let j = j0; j <= j1; j++) {
      const y = originMm[1] + j * spacingMm[1] - centreMm[1];
      for (let i = i0; i <= i1; i++) {
        const x = originMm[0] + i * spacingMm[0] - centreMm[0];
        const a = x * u[0] + y * u[1] + z * u[2];
        const b = x * v[0] + y * v[1] + z * v[2];
        const c = x * w[0] + y * w[1] + z * w[2];
        const radius = Math.sqrt(a * a + b * b + c * c);
        // How much the radius changes across one voxel gives the distance to the surface in voxels.
        const change = Math.sqrt(
          ((a * u[0] + b * v[0] + c * w[0]) * spacingMm[0]) ** 2 +
            ((a * u[1] + b * v[1] + c * w[1]) * spacingMm[1]) ** 2 +
            ((a * u[2] + b * v[2] + c * w[2]) * spacingMm[2]) ** 2,
        );
        const coverage = radius === 0 ? 1 : clamp01(0.5 + ((1 - radius) * radius) / change);
        if (coverage > 0) canvas.blend((k * size[1] + j) * size[0] + i, coverage);
      }
    }
  }
}

export const swollen = (shape: Ellipsoid, byMm: number): Ellipsoid => ({
  ...shape,
  radiiMm: shape.radiiMm.map((radius) => radius + byMm) as Vec3,
});
