import type { Term } from '@/lib/domain/lexicon/lexicon';
import type { Span } from '@/lib/domain/lexicon/words';
import type { ChangeType } from '../change-event';

/** What else a sentence needs before a cue means change over time. */
export type Needs =
  /** "Has grown". */
  | 'nothing'
  /** "Increased": a lesion, or a comparison. Heart size can be increased on one scan. */
  | 'lesion'
  /** "Smaller": the same, and it must not just set one lesion beside another. */
  | 'predicate'
  /** "More prominent". */
  | 'comparison';

export interface Cue {
  role: 'cue';
  /** PERSISTS is stable unless something else gives a direction. CHANGED has no direction. */
  value: ChangeType | 'PERSISTS' | 'CHANGED';
  needs: Needs;
  /** A noun, as in "no growth of the nodule", where "no" denies the change and leaves the nodule. */
  isNoun?: boolean;
}

export type Meaning =
  | Cue
  /** `then` names the earlier exam; `formerly` only points back; `versus` compares. */
  | { role: 'time'; value: 'then' | 'formerly' | 'now' | 'both' | 'versus' }
  /** `no` stands before what it denies. */
  | { role: 'denial'; value: 'no' | 'not' }
  /** Nothing is asserted: from here to the clause's end (`advice`), or in this stretch (`unknown`). */
  | { role: 'block'; value: 'advice' | 'unknown' }
  | { role: 'joint'; value: 'but' | 'comma' | 'and' | 'or' | 'with' | 'explains' | 'aside' }
  | { role: 'preposition'; value: 'place' | 'landmark' | 'other' }
  | { role: 'size'; sizeMm: number[] }
  | { role: 'term'; terms: Term[] }
  | {
      role:
        | 'verb'
        | 'seen'
        | 'hedge'
        | 'normal'
        | 'property'
        | 'pronoun'
        | 'subset'
        | 'others'
        | 'only'
        | 'article'
        | 'filler'
        | 'word';
    };

/** A word or phrase of a sentence, with the part that it plays. */
export type Piece = Meaning & Span & { text: string };

export const hasRole = (pieces: readonly Piece[], ...roles: Piece['role'][]): boolean =>
  pieces.some(({ role }) => roles.includes(role));

export const names = (piece: Piece, kind: Term['kind']): boolean =>
  piece.role === 'term' && piece.terms.some((term) => term.kind === kind);

export const attributeOf = (piece: Piece, attribute: string): string | undefined =>
  piece.role === 'term'
    ? piece.terms.find((term) => term.kind === 'attribute' && term.attribute === attribute)?.name
    : undefined;

export const isFinding = (piece: Piece): boolean => names(piece, 'finding');
export const isContent = ({ role }: Piece): boolean => role === 'term' || role === 'word';
export const isPlace = (piece: Piece): boolean =>
  names(piece, 'anatomy') ||
  names(piece, 'side') ||
  !!(attributeOf(piece, 'position') ?? attributeOf(piece, 'liver segment'));
export const isNo = (piece: Piece): boolean => piece.role === 'denial' && piece.value === 'no';

export const isTime = (piece: Piece, ...values: string[]): boolean =>
  piece.role === 'time' && values.includes(piece.value);
export const isEarlier = (piece: Piece): boolean => isTime(piece, 'then', 'formerly');
