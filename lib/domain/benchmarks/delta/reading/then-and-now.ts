import { attributeOf, isEarlier, isTime, type Piece } from './piece';
import type { Segment } from './segments';

export interface ThenAndNow<Value> {
  baseline: Value | null;
  followup: Value | null;
}
type When = keyof ThenAndNow<unknown>;

const whenOf = (marker: Piece): When => (isEarlier(marker) ? 'baseline' : 'followup');
const isMarker = (piece: Piece): boolean => isEarlier(piece) || isTime(piece, 'now');
const ARROW = /^(?:-+>|→)$/;

/** From the word just before the value: "from 5 mm", "to 8 mm", "measures 8 mm". */
function byLead(pieces: Piece[], at: number): When | null {
  const lead =
    pieces.slice(0, at).findLast(({ role }) => role !== 'filler' && role !== 'article')?.text ?? '';
  const isRange =
    pieces.some(({ text }) => /^rang/.test(text)) ||
    pieces.some(({ text }) => /^var(?:y|ies|ying)$/.test(text));
  if (isRange) return null;
  if (/^(?:from|versus|vs|as against|compared .*)$/.test(lead) || ARROW.test(pieces[at + 1]?.text ?? ''))
    return 'baseline';
  if (lead === 'was' && at === 1) return 'baseline';
  const follows = lead === 'to' && pieces.some(({ text, role }) => text === 'from' || role === 'cue');
  return follows || ARROW.test(lead) ? 'followup' : null;
}

/** From the words of time in its segment: in order if each value has one, or else the nearest. */
function byMarker(pieces: Piece[], at: number, places: number[]): When | null {
  const markers = pieces.flatMap((piece, index) => (isMarker(piece) ? index : []));
  if (markers.length === places.length && places.length > 1)
    return whenOf(pieces[markers[places.indexOf(at)]]);
  const isPresent = (piece: Piece): boolean => /^(?:is|are|measures?|reaches)$/.test(piece.text);
  const near = markers
    .filter((marker) => places.every((other) => Math.abs(other - marker) >= Math.abs(at - marker)))
    // In "the nodule seen before measures 8 mm", the verb cuts the size off from "before".
    .filter(
      (marker) =>
        !isEarlier(pieces[marker]) ||
        !pieces.slice(Math.min(at, marker), Math.max(at, marker)).some(isPresent),
    )
    .sort((a, b) => Math.abs(a - at) - Math.abs(b - at));
  return near.length > 0 ? whenOf(pieces[near[0]]) : null;
}

/** The first value that is dated to each scan. An undated one is the current one, unless "now" dates a later one. */
function thenAndNow<Value>(
  segments: Segment[],
  valueOf: (piece: Piece) => Value | undefined,
): ThenAndNow<Value> {
  const dated = segments.flatMap(({ pieces }) => {
    const places = pieces.flatMap((piece, at) => (valueOf(piece) === undefined ? [] : at));
    return places.map((at) => ({
      value: valueOf(pieces[at]) ?? null,
      when: byLead(pieces, at) ?? byMarker(pieces, at, places),
    }));
  });
  const first = (when: When | null) => dated.find((entry) => entry.when === when);
  const [then, now, undated] = [first('baseline'), first('followup'), first(null)];
  const precedes = undated && now && dated.indexOf(undated) < dated.indexOf(now);
  return {
    baseline: (then ?? (precedes ? undated : undefined))?.value ?? null,
    followup: (now ?? undated)?.value ?? null,
  };
}

export const sizesOf = (segments: Segment[]): ThenAndNow<number[]> =>
  thenAndNow(segments, (piece) => (piece.role === 'size' ? piece.sizeMm : undefined));

export const severitiesOf = (segments: Segment[]): ThenAndNow<string> =>
  thenAndNow(segments, (piece) => attributeOf(piece, 'severity'));

export type Direction = 'INCREASED' | 'DECREASED' | 'STABLE';

/** By the mean of the axes, or by the longest where their number differs. A change reaches both limits. */
export function sizeDirection(
  then: number[],
  now: number[],
  least: { mm: number; share: number },
): Direction {
  const [before, after] = [then, now].map((axes) =>
    then.length === now.length ? axes.reduce((sum, axis) => sum + axis) / axes.length : Math.max(...axes),
  );
  if (Math.abs(after - before) < Math.max(least.mm, least.share * before) - 1e-9) return 'STABLE';
  return after > before ? 'INCREASED' : 'DECREASED';
}

/** `grades` runs from least to most. */
export function gradeDirection(then: string, now: string, grades: string[]): Direction {
  if (then === now) return 'STABLE';
  return grades.indexOf(now) > grades.indexOf(then) ? 'INCREASED' : 'DECREASED';
}
