export interface RougeScore {
  precision: number;
  recall: number;
  f1: number;
}

const tokensOf = (text: string): string[] => text.toLowerCase().match(/[a-z0-9]+/g) ?? [];

function longestCommonLength(a: string[], b: string[]): number {
  const lengths = new Uint32Array(b.length + 1);
  for (const token of a) {
    let diagonal = 0;
    for (let at = 1; at <= b.length; at++) {
      const above = lengths[at];
      lengths[at] = token === b[at - 1] ? diagonal + 1 : Math.max(above, lengths[at - 1]);
      diagonal = above;
    }
  }
  return lengths[b.length];
}

/** As the rouge-score package computes `rougeL` by default: over the whole text, without stemming. */
export function rougeL(reference: string, prediction: string): RougeScore {
  const [wanted, given] = [tokensOf(reference), tokensOf(prediction)];
  const common = longestCommonLength(wanted, given);
  if (common === 0) return { precision: 0, recall: 0, f1: 0 };
  return {
    precision: common / given.length,
    recall: common / wanted.length,
    f1: (2 * common) / (given.length + wanted.length),
  };
}
