import { isFinding, isNo, type Piece } from './piece';

export type Joint = Extract<Piece, { role: 'joint' }>['value'] | 'start';

/** The words between two joints. */
export interface Segment {
  joint: Joint;
  pieces: Piece[];
  /** It gives advice or a condition, or says that something is not known. */
  blocked: 'advice' | 'unknown' | null;
}

const isSlight = ({ role }: Piece): boolean => ['filler', 'article', 'hedge', 'preposition'].includes(role);

/** "Size and number" and "new or enlarging" are one phrase each. */
function joinsOnePhrase(pieces: Piece[], at: number): boolean {
  const joint = pieces[at];
  if (joint.text === ':') return pieces[at - 1]?.role === 'time';
  if (joint.role !== 'joint' || !['and', 'or', 'comma'].includes(joint.value)) return false;
  const [before, next] = [pieces[at - 1], pieces.slice(at + 1, at + 5).find((piece) => !isSlight(piece))];
  if (before?.role === 'property') return pieces[at + 1]?.role === 'property';
  return joint.value === 'or' && before?.role === 'cue' && next?.role === 'cue';
}

/** "A nodule without calcification" and "the effusion has cleared leaving new scarring" hold two statements. */
function startsAnother(piece: Piece, ahead: Piece[], segment: Segment): boolean {
  if (!segment.pieces.some(isFinding)) return false;
  if (piece.text === 'without') return true;
  const noun = ahead.find((other) => other.role !== 'term' || isFinding(other));
  return piece.text === 'new' && noun !== undefined && isFinding(noun) && !segment.pieces.some(isNo);
}

export function segmentsOf(pieces: Piece[]): Segment[] {
  const segments: Segment[] = [];
  let segment: Segment = { joint: 'start', pieces: [], blocked: null };
  const begin = (joint: Joint): void => {
    const isEmpty = segment.pieces.every(isSlight);
    if (!isEmpty) segments.push(segment);
    const runsOn = segment.blocked === 'advice' && joint !== 'but' && joint !== 'comma';
    // Of joints in a row, as in ", but" and ") and", the one that says most is kept.
    const kept = isEmpty && (joint === 'comma' || joint === 'aside' || segment.joint === 'but');
    segment = {
      joint: kept && segment.joint !== 'aside' ? segment.joint : joint,
      pieces: isEmpty ? segment.pieces.filter(({ role }) => role === 'hedge') : [],
      blocked: runsOn ? 'advice' : null,
    };
  };
  pieces.forEach((piece, at) => {
    if (piece.role === 'joint') {
      if (joinsOnePhrase(pieces, at)) return;
      if (piece.text === ':' && pieces[at - 1]?.role === 'cue' && !segment.pieces.some(isFinding)) {
        segment.pieces.push({ ...piece, role: 'filler' });
        return;
      }
      begin(piece.value);
      if (piece.value === 'explains') segment.pieces.push({ ...piece, role: 'hedge' });
      return;
    }
    if (startsAnother(piece, pieces.slice(at + 1, at + 8), segment)) begin('with');
    if (piece.role === 'block') {
      // What opens with "New" or "Stable" has been asserted before the advice comes.
      const opener = segment.pieces.find((other) => !isSlight(other));
      if (
        piece.value === 'advice' &&
        opener?.role === 'cue' &&
        !opener.isNoun &&
        segment.pieces.some(isFinding)
      ) {
        begin('aside');
      }
      if (segment.blocked !== 'advice') segment.blocked = piece.value;
    }
    segment.pieces.push(piece);
  });
  begin('start');
  return segments;
}
