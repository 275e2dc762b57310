import { hasRole, isFinding, isPlace, type Piece } from './piece';

const isPartOfPlace = (piece: Piece): boolean =>
  (isPlace(piece) && !isFinding(piece)) ||
  hasRole([piece], 'article', 'filler') ||
  (piece.role === 'preposition' && piece.value === 'place') ||
  (piece.role === 'joint' && (piece.value === 'and' || piece.value === 'or'));

/** Where the places that begin at `from` end. In "the apex and left effusion", "left" is not one of them. */
function endOfPlaces(pieces: Piece[], from: number): number {
  const length = pieces.slice(from).findIndex((piece) => !isPartOfPlace(piece));
  if (length < 0) return pieces.length;
  const run = pieces.slice(from, from + length);
  const joint = run.findLastIndex(({ role }) => role === 'joint');
  const next = pieces[from + length];
  if (next.role === 'joint' || (joint < 0 && next.role === 'verb')) return from + length;
  return from + Math.max(0, joint);
}

function spares({ text }: Piece, at: number, pieces: Piece[]): boolean {
  const before = pieces.slice(0, at);
  if (!before.some(isFinding)) return false;
  // Fatty sparing is a finding, and its place is where it lies.
  if (/^(?:sparing|spares)$/.test(text)) return !/^(?:fat|fatty|focal)$/.test(pieces[at - 1].text);
  return /^except(?: for)?$/.test(text) && !hasRole(before, 'denial');
}

/** Drops "sparing the left lower lobe" and "with subpleural sparing", which say where a finding is not. */
export function withoutSparedPlaces(pieces: Piece[]): Piece[] {
  const at = pieces.findIndex(spares);
  if (at < 0) return pieces;
  const end = endOfPlaces(pieces, at + 1);
  const namesPlace = pieces.slice(at + 1, end).some(isPlace);
  if (!namesPlace && pieces[at].role === 'joint') return pieces;
  const start =
    pieces
      .slice(0, at)
      .findLastIndex(
        (piece) => !(piece.text === 'relative' || (!namesPlace && isPlace(piece) && !isFinding(piece))),
      ) + 1;
  const isJoined = pieces[start - 1].role === 'joint';
  return withoutSparedPlaces([...pieces.slice(0, isJoined ? start - 1 : start), ...pieces.slice(end)]);
}
