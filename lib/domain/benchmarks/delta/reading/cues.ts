import { hasRole, isContent, isFinding, isNo, isTime, type Cue, type Piece } from './piece';
import type { Segment } from './segments';

export interface Setting {
  isLesion: boolean;
  isCompared: boolean;
}

const SEES_THROUGH: Piece['role'][] = [
  'filler',
  'verb',
  'hedge',
  'property',
  'cue',
  'seen',
  'article',
  'preposition',
  'others',
];

/** The denial that governs the cue: "no significant change", "has not grown", "growth was not seen". */
export function denialOf(pieces: Piece[], at: number): Piece | undefined {
  const isDegree = ({ text }: Piece): boolean => /^(?:marked|major|minimal|suspicious)$/.test(text);
  const before = pieces
    .slice(0, at)
    .findLast(
      (piece) => !SEES_THROUGH.includes(piece.role) && !isDegree(piece) && !isTime(piece, 'versus', 'now'),
    );
  if (before?.role === 'denial') return before;
  const cue = pieces[at];
  return cue.role === 'cue' && cue.isNoun
    ? pieces.slice(at).find((piece) => piece.role === 'denial' && !isNo(piece))
    : undefined;
}

/** "The nodule is smaller" and "Smaller effusion." compare scans; "a smaller nodule is seen" does not. */
function isPredicate(pieces: Piece[], at: number): boolean {
  const [before, after] = [pieces.slice(0, at), pieces.slice(at + 1)];
  const next = after.find(({ role }) => role !== 'size');
  if (next && isContent(next)) {
    return !hasRole(pieces, 'verb', 'seen') && !hasRole(before, 'article', 'term', 'others', 'preposition');
  }
  if (hasRole(before, 'verb') || (at === 0 && !hasRole(pieces, 'verb', 'pronoun'))) return true;
  return !hasRole(after.slice(0, 2), 'pronoun') && !after.some(isFinding);
}

const TISSUE = /^(?:aeration|density|attenuation|enhancement|uptake)$/;

function isMet(
  { needs, text }: Cue & Piece,
  { pieces, joint }: Segment,
  at: number,
  setting: Setting,
): boolean {
  if (needs === 'nothing' || setting.isCompared) return true;
  if (!setting.isLesion) return false;
  if (needs === 'predicate') return isPredicate(pieces, at);
  // "Less atelectasis." can only compare scans.
  if (needs === 'comparison')
    return joint === 'start' && at === 0 && /^(?:more|less)/.test(text) && isPredicate(pieces, at);
  // "Increased aeration around the bulla" describes; "the bulla has increased in density" compares.
  return (
    (hasRole(pieces.slice(0, at), 'verb') && pieces[at - 1].role !== 'article') ||
    !pieces.slice(at + 1, at + 3).some((piece) => TISSUE.test(piece.text))
  );
}

/** "New on the previous CT" and "which had grown" tell of an interval before this one. */
function isOldNews({ value }: Cue, pieces: Piece[], at: number): boolean {
  const [link, ...rest] = pieces.slice(at + 1, at + 4).filter(({ role }) => role !== 'article');
  const isDatedThen = /^(?:on|in|at)$/.test(link?.text ?? '') && rest.length > 0 && isTime(rest[0], 'then');
  if (value === 'NEW' || value === 'RESOLVED') return isDatedThen;
  return (
    (value === 'INCREASED' || value === 'DECREASED') &&
    isDatedThen &&
    pieces.some(({ text }) => text === 'had')
  );
}

export interface Claim {
  value: Exclude<Cue['value'], 'CHANGED'>;
  segment: Segment;
}

/** What a segment's words of change claim, once denials are applied. */
export function claimsOf(segment: Segment, setting: Setting): Claim[] {
  const { pieces } = segment;
  return pieces.flatMap((cue, at): Claim | [] => {
    if (cue.role !== 'cue' || isOldNews(cue, pieces, at)) return [];
    const denial = denialOf(pieces, at);
    const isOfPart = /^(?:most|some|many)$/.test(pieces[0].text) && pieces.some(isFinding);
    if (!denial && isOfPart && cue.value === 'RESOLVED') return { value: 'DECREASED', segment };
    if (!denial)
      return cue.value !== 'CHANGED' && isMet(cue, segment, at, setting) ? { value: cue.value, segment } : [];
    if (cue.value === 'CHANGED') return { value: 'STABLE', segment };
    // "No new nodule" and "no development of effusion" deny the finding itself.
    if (isNo(denial) && (cue.isNoun ? cue.value === 'NEW' : !pieces.slice(0, at).some(isFinding))) return [];
    if (cue.value === 'NEW' || cue.value === 'RESOLVED') return { value: 'PERSISTS', segment };
    const isDirection = cue.value === 'INCREASED' || cue.value === 'DECREASED';
    return isDirection && isMet(cue, segment, at, setting) ? { value: 'STABLE', segment } : [];
  });
}
