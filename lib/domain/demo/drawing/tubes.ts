import type { Canvas } from './canvas';

/** A point on a tube's centre line, and the radius there: x, y, z and r in millimetres. */
export type Knot = [number, number, number, number];
export type Tube = Knot[];

/** Gathers tubes' coverage before painting it, so that joints are not painted twice and do not show as beads. */
export class TubeStencil {
  private readonly coverage: Uint8Array;
  private touched: number[] = [];

  constructor(private readonly canvas: Canvas) {
    this.coverage = new Uint8Array(canvas.values.length);
  }

  /** `tall` stretches the cross-section from head to foot, as a rib's is. */
  add(a: Knot, b: Knot, tall: number): void {
    const { canvas, coverage, touched } = this;
    const { size, originMm, spacingMm } = canvas.grid;
    const [blurXy, blurZ] = [spacingMm[0], spacingMm[2] / tall];
    const widest = Math.max(a[3], b[3]);
    const [[i0, i1], [j0, j1], [k0, k1]] = [0, 1, 2].map((axis) => {
      const reach = widest * (axis === 2 ? tall : 1) + spacingMm[axis] / 2;
      return canvas.span(axis, Math.min(a[axis], b[axis]) - reach, Math.max(a[axis], b[axis]) + reach);
    });
    const [dx, dy, dz] = [b[0] - a[0], b[1] - a[1], (b[2] - a[2]) / tall];
    const perLength = 1 / (dx * dx + dy * dy + dz * dz + 1e-9);
    const farthest = (widest + Math.max(blurXy, blurZ) / 2) ** 2;

    for (let k = k0; k <= k1; k++) {
      const z = (originMm[2] + k * spacingMm[2] - a[2]) / tall;
      for (let j = j0; j <= j1; j++) {
        const y = originMm[1] + j * spacingMm[1] - a[1];
        for (let i = i0, at = (k * size[1] + j) * size[0] + i0; i <= i1; i++, at++) {
          if (coverage[at] === 255) continue;
          const x = originMm[0] + i * spacingMm[0] - a[0];
          const t = Math.max(0, Math.min(1, (x * dx + y * dy + z * dz) * perLength));
          const inPlane = (x - t * dx) ** 2 + (y - t * dy) ** 2 + 1e-6;
          const through = (z - t * dz) ** 2;
          if (inPlane + through > farthest) continue;
          const distance = Math.sqrt(inPlane + through);
          const radius = a[3] + t * (b[3] - a[3]);
          // The voxel's extent towards the tube, then the share of it that the tube fills.
          const extent = Math.sqrt(inPlane * blurXy * blurXy + through * blurZ * blurZ) / distance;
          const overlap = Math.min(distance + extent / 2, radius) - Math.max(distance - extent / 2, -radius);
          const sideways = Math.min(1, (1.57 * radius * extent) / (blurXy * blurZ));
          const covered = Math.round((255 * sideways * overlap) / extent);
          if (covered <= coverage[at]) continue;
          if (coverage[at] === 0) touched.push(at);
          coverage[at] = covered;
        }
      }
    }
  }

  /** Paints what was gathered with the loaded brush, and starts afresh. */
  paint(): void {
    for (const at of this.touched) {
      this.canvas.blend(at, this.coverage[at] / 255);
      this.coverage[at] = 0;
    }
    this.touched = [];
  }
}

export const widened = (tubes: Tube[], byMm: number): Tube[] =>
  tubes.map((tube) => tube.map(([x, y, z, radius]): Knot => [x, y, z, Math.max(0, radius + byMm)]));
