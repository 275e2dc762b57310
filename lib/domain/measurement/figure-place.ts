import { add, distance, scale, type Vec3 } from '../imaging/vector';
import type { Figure, Segment } from './evidence';

export const middleOf = ([from, to]: Segment): Vec3 => scale(add(from, to), 0.5);

/** The middle of what was measured, and how wide it is. */
export function placeOf(figure: Figure): { pointMm: Vec3; diameterMm: number } {
  switch (figure.tool) {
    case 'point':
      return { pointMm: figure.pointMm, diameterMm: 0 };
    case 'length':
      return { pointMm: middleOf(figure.endsMm), diameterMm: figure.lengthMm };
    case 'axes':
      return { pointMm: middleOf(figure.longEndsMm), diameterMm: figure.longMm };
    case 'ellipse':
      return { pointMm: middleOf(figure.cornersMm), diameterMm: distance(...figure.cornersMm) / Math.SQRT2 };
    case 'volume':
      return { pointMm: figure.centreMm, diameterMm: figure.longMm };
  }
}
