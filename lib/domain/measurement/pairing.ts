import { distance, type Vec3 } from '../imaging/vector';
import type { Timepoint } from '../imaging/volume';
import { otherThan } from '../viewing/link';
import type { Evidence, Figure, Measurement } from './evidence';
import { placeOf } from './figure-place';

/** How far a registration may be off, besides the lesion's own radius. */
const SLACK_MM = 10;

const kindOf = ({ tool }: Figure): string => (tool === 'point' || tool === 'ellipse' ? tool : 'size');
export const areComparable = (a: Figure, b: Figure): boolean => kindOf(a) === kindOf(b);

export interface Offer {
  evidence: Evidence;
  /** What was measured on the other date. */
  measured: Measurement;
  pointMm: Vec3;
  diameterMm: number;
}

/** The lesions that still lack this side, each at its matching spot there. */
export function offersOn(side: Timepoint, lesions: Evidence[], matchMm: (pointMm: Vec3) => Vec3): Offer[] {
  return lesions.flatMap((evidence) => {
    const measured = evidence[otherThan(side)];
    if (!measured || evidence[side]) return [];
    const { pointMm, diameterMm } = placeOf(measured);
    return [{ evidence, measured, pointMm: matchMm(pointMm), diameterMm }];
  });
}

/** The nearest offer that a new figure answers. */
export function offerTakenBy(figure: Figure, offers: Offer[]): Offer | undefined {
  const place = placeOf(figure);
  const awayMm = (offer: Offer): number => distance(offer.pointMm, place.pointMm);
  return offers
    .filter((offer) => areComparable(offer.measured, figure))
    .filter((offer) => awayMm(offer) <= SLACK_MM + Math.max(offer.diameterMm, place.diameterMm) / 2)
    .sort((a, b) => awayMm(a) - awayMm(b))[0];
}
