import { ngramCount, sharedNgrams } from './ngrams';

export interface RougeScore {
  precision: number;
  recall: number;
  f1: number;
}

export type Stemmer = (word: string) => string;

function tokensOf(text: string, stem?: Stemmer): string[] {
  const words: string[] = text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return stem ? words.map((word) => (word.length > 3 ? stem(word) : word)) : words;
}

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

function scoreOf(common: number, wanted: number, given: number): RougeScore {
  if (common === 0) return { precision: 0, recall: 0, f1: 0 };
  return { precision: common / given, recall: common / wanted, f1: (2 * common) / (given + wanted) };
}

/** As the rouge-score package computes `rougeL`: over the whole text, and without stemming unless asked. */
export function rougeL(reference: string, prediction: string, stem?: Stemmer): RougeScore {
  const [wanted, given] = [tokensOf(reference, stem), tokensOf(prediction, stem)];
  return scoreOf(longestCommonLength(wanted, given), wanted.length, given.length);
}

export function rougeN(order: number, reference: string, prediction: string, stem?: Stemmer): RougeScore {
  const [wanted, given] = [tokensOf(reference, stem), tokensOf(prediction, stem)];
  return scoreOf(sharedNgrams(wanted, given, order), ngramCount(wanted, order), ngramCount(given, order));
}
