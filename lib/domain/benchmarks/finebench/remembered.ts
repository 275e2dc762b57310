import type { Lexicon } from '@/lib/domain/lexicon/lexicon';

const MOST_KEPT = 20_000;

/** Reports repeat a few thousand answers, and reading one costs far more than finding it. Callers must not change a result. */
export function remembered<Result>(read: (text: string, lexicon: Lexicon) => Result): typeof read {
  const byLexicon = new WeakMap<Lexicon, Map<string, Result>>();
  return (text, lexicon) => {
    const known = byLexicon.get(lexicon) ?? new Map<string, Result>();
    byLexicon.set(lexicon, known);
    if (known.size >= MOST_KEPT) known.clear();
    const result = known.get(text) ?? read(text, lexicon);
    known.set(text, result);
    return result;
  };
}
