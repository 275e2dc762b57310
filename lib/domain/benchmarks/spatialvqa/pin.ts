import { median } from '@/lib/domain/agreement/means';
import { indexToPatient, type Grid } from '@/lib/domain/imaging/grid';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { organsOf } from './judge/contradictions';
import { openingOf } from './judge/yes-or-no';
import { sidesOf } from './places/keys';
import { affirmedIn, readPlaces } from './places/read-places';

/** Here "left" and "right" name a chamber, a lobe or a vessel, and not the side of the body that it is on. */
export const NAMED_BY_SIDE = [
  'heart',
  'coronary artery',
  'liver',
  'hepatic vein',
  'portal vein',
  'hepatic artery',
];

const TISSUE_HU = -400;
/** The mediastinum is not symmetrical, and the midline is only an estimate. */
const MIDLINE_MARGIN_MM = 20;

/**
 * The body's midline in one axial slice, as LPS x: the median over its rows of the point halfway between the skin
 * on either side. A patient often lies off the centre of the image. Null for an empty slice.
 */
export function midlineMm(hu: Int16Array, grid: Grid, k: number): number | null {
  const [columns, rows] = grid.size;
  const middles = Array.from({ length: rows }, (_, j) => {
    const row = hu.subarray(j * columns, (j + 1) * columns);
    const [first, last] = [
      row.findIndex((value) => value > TISSUE_HU),
      row.findLastIndex((value) => value > TISSUE_HU),
    ];
    return first < 0 ? [] : indexToPatient(grid, [(first + last) / 2, j, k])[0];
  });
  return median(middles.flat());
}

/** In LPS, x grows towards the patient's left. Null near the midline. */
export function sideOfPin(xMm: number, midlineXMm: number): 'left' | 'right' | null {
  if (Math.abs(xMm - midlineXMm) < MIDLINE_MARGIN_MM) return null;
  return xMm > midlineXMm ? 'left' : 'right';
}

/** The one side of the body that an answer gives, or that its yes or no to a question about a side implies. */
export function sideAnswered(question: string, answer: string, lexicon: Lexicon): string | null {
  const { says, rest } = openingOf(answer);
  const [asked, answered] = [question.replaceAll('?', ''), rest].map((text) => readPlaces(text, lexicon));
  const organs = organsOf([asked, answered].flatMap(affirmedIn), lexicon);
  if (organs.some((organ) => NAMED_BY_SIDE.includes(organ)) || answered.dominant) return null;
  const own = sidesOf(answered.places.flat());
  const sides = own.length === 0 && says ? sidesOf(asked.places.flat()) : own;
  return sides.length === 1 ? sides[0] : null;
}
