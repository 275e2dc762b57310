import type { Timepoint } from '@/lib/domain/imaging/volume';
import { denialOf } from './cues';
import { hasRole, isContent, isEarlier, isFinding, isNo, isTime, type Piece } from './piece';
import type { Segment } from './segments';

/** What a statement says of whether the finding is there on each scan. */
export interface Presence {
  /** "No effusion", "an effusion is not seen". */
  absentNow: boolean;
  absentThen: boolean;
  presentThen: boolean;
  /** The statement names the current scan, in a part that it does not deny. */
  presentNow: boolean;
  /** "Not seen today", which implies an earlier sighting as "not seen" does not. */
  goneNow: boolean;
  /** "No" stands before the finding. */
  isDenied: boolean;
}

const isDating = (piece: Piece): boolean => piece.role === 'time' && piece.value !== 'versus';

/** The denial that is about the finding being there, and not about a change in it. */
function absenceIn(pieces: Piece[], isFirst: boolean): number {
  const spent = pieces.flatMap((piece, at) => {
    const denial = piece.role === 'cue' && denialOf(pieces, at);
    return denial &&
      (!isNo(denial) || (piece.isNoun ? piece.value !== 'NEW' : pieces.slice(0, at).some(isFinding)))
      ? denial
      : [];
  });
  return pieces.findIndex((piece, at) => {
    if (piece.role !== 'denial' || spent.includes(piece)) return false;
    const ahead = pieces.slice(at + 1);
    if (isNo(piece))
      return isFirst
        ? ahead.some(isContent) && (ahead.some(isFinding) || !pieces.some(isFinding))
        : !ahead.some(isContent) && !hasRole(ahead, 'cue') && pieces.some(isDating);
    const next = ahead.find(({ role }) => role !== 'filler' && role !== 'hedge');
    if (!next || !/^(?:not|cannot)$/.test(piece.text)) return true;
    if (next.role === 'verb')
      return /^(?:show|have|appear|contain|demonstrate|reveal|remain)/.test(next.text);
    return hasRole([next], 'seen', 'time', 'preposition');
  });
}

/** The word of time that dates a denial, if one does. */
function dateOf(pieces: Piece[], at: number): Piece | undefined {
  const [before, ahead] = [pieces.slice(0, at), pieces.slice(at + 1)];
  const earlier = before.findLast(isDating);
  const front = earlier ? before.slice(0, before.indexOf(earlier)) : [];
  const setsScene =
    earlier && !isTime(earlier, 'formerly') && !front.some(isFinding) && !hasRole(front, 'seen');
  const isAdjacent = earlier === before.at(-1) && earlier?.text === 'previously';
  const later = ahead.find(isDating);
  if (later) {
    const [between, rest] = [ahead.slice(0, ahead.indexOf(later)), ahead.slice(ahead.indexOf(later))];
    // In "no trace of the previous effusion" and "does not show the nodule seen before", the word dates the finding.
    const datesFinding =
      (isTime(later, 'formerly') && rest.some(isFinding) && !hasRole(between, 'seen')) ||
      (between.some(isFinding) &&
        (hasRole(between.slice(0, between.findIndex(isFinding)), 'article') || setsScene));
    if (!datesFinding) return later;
  }
  return setsScene || isAdjacent || (earlier && !isEarlier(earlier)) ? earlier : undefined;
}

export function presenceOf(segments: Segment[]): Presence {
  const found = {
    absentNow: false,
    absentThen: false,
    presentThen: false,
    presentNow: false,
    goneNow: false,
    isDenied: false,
  };
  segments.forEach(({ pieces }, index) => {
    const at = absenceIn(pieces, index === 0);
    const date = at < 0 ? undefined : dateOf(pieces, at);
    if (at >= 0) {
      found.isDenied ||= index === 0 && isNo(pieces[at]);
      found.absentThen ||= date !== undefined && !isTime(date, 'now');
      found.absentNow ||= !date || !isEarlier(date);
      found.goneNow ||= date !== undefined && isTime(date, 'now') && !isNo(pieces[at]);
    }
    for (const [place, piece] of pieces.entries()) {
      if (piece === date || !isDating(piece)) continue;
      // In "prior surgery, with no mass" the word of time is not about the mass.
      const isElsewhere = at > place && isNo(pieces[at]) && !pieces.slice(0, at).some(isFinding);
      if (!isTime(piece, 'now') && !isElsewhere) found.presentThen = true;
      if (!isEarlier(piece)) found.presentNow = true;
      const isSole =
        hasRole(pieces.slice(Math.max(0, place - 4), place + 2), 'only') &&
        !pieces.some(({ text }) => /report|mention|describ/.test(text));
      if (isSole && isTime(piece, 'now')) found.absentThen = true;
      if (isSole && isTime(piece, 'then')) found.absentNow = true;
    }
  });
  return found;
}

export function scanNamedIn(pieces: Piece[]): Timepoint | null {
  const [then, now] = [pieces.some(isEarlier), pieces.some((piece) => isTime(piece, 'now'))];
  if (then === now || pieces.some((piece) => isTime(piece, 'both'))) return null;
  return now ? 'followup' : 'baseline';
}

/** "There is now an effusion" and "unlike before, there is an effusion". */
export function isNewlyThere(pieces: Piece[]): boolean {
  const front = pieces.slice(0, pieces.findIndex(isFinding));
  const wording = pieces.map(({ text }) => text).join(' ');
  if (/\b(?:unlike|contrast to|previously normal)\b/.test(wording)) return true;
  if (pieces.at(0)?.text === 'interval' && pieces.slice(1).every(isContent)) return true;
  const isKnown =
    pieces.some(isEarlier) || /\b(?:residual|known|only)\b/.test(wording) || front.at(0)?.text === 'the';
  return (
    !isKnown &&
    /\b(?:there (?:is|are) now|now (?:contains?|shows?|present|seen|visible|evident|noted|identified))\b/.test(
      wording,
    )
  );
}
