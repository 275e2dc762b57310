function ngramsOf(tokens: readonly string[], order: number): string[] {
  return tokens.slice(order - 1).map((_, at) => tokens.slice(at, at + order).join(' '));
}

export const ngramCount = (tokens: readonly string[], order: number): number =>
  Math.max(0, tokens.length - order + 1);

/** Each n-gram counts as often as it occurs in both. */
export function sharedNgrams(a: readonly string[], b: readonly string[], order: number): number {
  const unused = new Map<string, number>();
  for (const ngram of ngramsOf(a, order)) unused.set(ngram, (unused.get(ngram) ?? 0) + 1);
  let shared = 0;
  for (const ngram of ngramsOf(b, order)) {
    const left = unused.get(ngram);
    if (!left) continue;
    unused.set(ngram, left - 1);
    shared++;
  }
  return shared;
}
