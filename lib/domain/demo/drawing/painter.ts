import type { Vec3 } from '@/lib/domain/imaging/vector';
import type { Brush, Canvas } from './canvas';
import type { Point } from './curve';
import { fillEllipsoid, type Ellipsoid } from './ellipsoid';
import { fillPolygon } from './polygon';
import { TubeStencil, type Knot, type Tube } from './tubes';

/** Where the standard chest lies in the field of view. Level planes stay level, so slices are drawn whole. */
export interface Frame {
  toField: (standardMm: Vec3) => Vec3;
  /** The height in the standard chest that a slice of the field shows. */
  heightAt: (fieldZMm: number) => number;
  stretch: Vec3;
}

export const STANDARD_FRAME: Frame = { toField: (point) => point, heightAt: (z) => z, stretch: [1, 1, 1] };

/** Paints shapes of the standard chest where a frame puts them. */
export class Painter {
  private stencil: TubeStencil | null = null;

  constructor(
    readonly canvas: Canvas,
    readonly frame: Frame,
  ) {}

  /** A solid given by its outlines at each height. */
  loft(brush: Brush, outlinesAt: (zMm: number) => Point[][]): void {
    const { size, originMm, spacingMm } = this.canvas.grid;
    this.canvas.load(brush);
    for (let k = 0; k < size[2]; k++) {
      const z = this.frame.heightAt(originMm[2] + k * spacingMm[2]);
      for (const outline of outlinesAt(z)) {
        const placed = outline.map(([x, y]): Point => {
          const point = this.frame.toField([x, y, z]);
          return [point[0], point[1]];
        });
        fillPolygon(this.canvas, k, placed);
      }
    }
  }

  tubes(brush: Brush, tubes: Tube[], tall = 1): void {
    const stencil = (this.stencil ??= new TubeStencil(this.canvas));
    const { toField, stretch } = this.frame;
    for (const tube of tubes) {
      const knots = tube.map(([x, y, z, radius]): Knot => [...toField([x, y, z]), radius * stretch[0]]);
      for (let n = 1; n < knots.length; n++) stencil.add(knots[n - 1], knots[n], tall);
    }
    this.canvas.load(brush);
    stencil.paint();
  }

  ellipsoids(brush: Brush, shapes: Ellipsoid[]): void {
    const { toField, stretch } = this.frame;
    this.canvas.load(brush);
    for (const shape of shapes) {
      const radiiMm = shape.radiiMm.map((radius, n) => radius * stretch[n]) as Vec3;
      fillEllipsoid(this.canvas, { ...shape, centreMm: toField(shape.centreMm), radiiMm });
    }
  }
}
