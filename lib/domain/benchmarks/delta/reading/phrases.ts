import { isContent, isFinding, isPlace, names, type Piece } from './piece';

/** A run of content words, such as "small left pleural effusion". */
export interface Phrase {
  pieces: Piece[];
  /** The preposition that governs it. */
  lead: Extract<Piece, { role: 'preposition' }> | null;
  /** It comes after "the largest", so it places one lesion of several. */
  isExample: boolean;
  /** It comes after "and". */
  isAdded: boolean;
}

const PASSED_OVER: Piece['role'][] = ['size', 'hedge', 'filler', 'others'];

export function phrasesOf(pieces: readonly Piece[]): Phrase[] {
  const phrases: Phrase[] = [];
  let open: Phrase | null = null;
  let lead: Phrase['lead'] = null;
  let isExample = false;
  for (const [at, piece] of pieces.entries()) {
    if (isContent(piece)) {
      // Only another term goes on after the finding: an unknown word there is most often a verb.
      if (piece.role === 'word' && open?.pieces.some(isFinding)) [open, lead] = [null, null];
      if (!open)
        phrases.push(
          (open = {
            pieces: [],
            lead,
            isExample,
            isAdded: pieces
              .slice(Math.max(0, at - 3), at)
              .some(({ role, text }) => role === 'joint' && text === 'and'),
          }),
        );
      open.pieces.push(piece);
    } else if (piece.role === 'joint') {
      const joins = piece.value === 'and' || piece.value === 'or' || (piece.value === 'comma' && !lead);
      const next = pieces[at + 1];
      if (open && joins && !open.pieces.some(isFinding) && next && isContent(next)) open.pieces.push(piece);
      else [open, lead] = [null, piece.value === 'and' ? lead : null];
    } else if (!PASSED_OVER.includes(piece.role)) {
      isExample ||= piece.role === 'subset';
      if (piece.role === 'preposition') lead = piece;
      else if (open || piece.role !== 'article') lead = null;
      open = null;
    }
  }
  return phrases;
}

const isVague = ({ pieces }: Phrase): boolean =>
  pieces.every((piece) => !isFinding(piece) || /^(?:focus|foci|collections?|enlargement)$/.test(piece.text));

/** The phrase that names the finding. In "foci of consolidation" it is the second. */
export function headOf(phrases: Phrase[]): Phrase | undefined {
  const [first, second] = phrases.filter((phrase) => phrase.pieces.some(isFinding));
  const isNext = second && phrases.indexOf(second) === phrases.indexOf(first) + 1;
  return isNext && second.lead?.text === 'of' && isVague(first) ? second : first;
}

export const isPlacePhrase = ({ pieces }: Phrase): boolean => pieces.some(isPlace) && !pieces.some(isFinding);
export const hasAnatomy = (pieces: readonly Piece[]): boolean =>
  pieces.some((piece) => names(piece, 'anatomy'));
export const hasSide = (pieces: readonly Piece[]): boolean => pieces.some((piece) => names(piece, 'side'));
