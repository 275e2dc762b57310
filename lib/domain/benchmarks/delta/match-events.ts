import {
  areDisjoint,
  describe,
  sidesConflict,
  tokenF1,
  type Description,
} from '@/lib/domain/lexicon/describe';
import { builtInLexicon, type Lexicon } from '@/lib/domain/lexicon/lexicon';
import { splitWords } from '@/lib/domain/lexicon/words';
import { bestAssignment } from './assignment';
import type { ChangeEvent } from './change-event';

export const LEAST_SIMILARITY = 0.5;
/** Settles exact ties in favour of equal types, so that the order of a list cannot change a score. */
const TIE_BREAK = 1e-9;

export interface Matching<Event extends ChangeEvent = ChangeEvent> {
  matched: { reference: Event; prediction: Event; similarity: number }[];
  missed: Event[];
  invented: Event[];
  /** The matches that remain possible when the types must be equal. */
  strictTp: number;
}

function canonical(text: string, lexicon: Lexicon): Description {
  const description = describe(text, lexicon);
  // A text of nothing but stop words must still match itself.
  if (description.tokens.length > 0) return description;
  return {
    ...description,
    tokens: [...new Set([text.trim(), ...splitWords(text).map((word) => word.text)])],
  };
}

function similarityOf(a: Description, b: Description): number | null {
  if (sidesConflict(a.side, b.side) || areDisjoint(a.organs, b.organs)) return null;
  const similarity = tokenF1(a.tokens, b.tokens);
  return similarity >= LEAST_SIMILARITY ? similarity : null;
}

/** Pairs one case's events by their text, as CT-ΔBench does. */
export function matchEvents<Event extends ChangeEvent>(
  reference: readonly Event[],
  prediction: readonly Event[],
  lexicon: Lexicon = builtInLexicon(),
): Matching<Event> {
  const [rows, columns] = [reference, prediction].map((events) =>
    events.map(({ text }) => canonical(text, lexicon)),
  );
  const similarities = rows.map((row) => columns.map((column) => similarityOf(row, column)));
  const assign = (ifTypesDiffer: (similarity: number) => number | null): [number, number][] =>
    bestAssignment(
      similarities.map((row, r) =>
        row.map((value, c) =>
          value === null || reference[r].type === prediction[c].type ? value : ifTypesDiffer(value),
        ),
      ),
    );
  const pairs = assign((similarity) => similarity - TIE_BREAK);
  return {
    matched: pairs.map(([r, c]) => ({
      reference: reference[r],
      prediction: prediction[c],
      similarity: similarities[r][c] ?? 0,
    })),
    missed: reference.filter((_, at) => !pairs.some(([r]) => r === at)),
    invented: prediction.filter((_, at) => !pairs.some(([, c]) => c === at)),
    strictTp: assign(() => null).length,
  };
}
