import type { Encoder } from './encoder';

export interface BertScore {
  precision: number;
  recall: number;
  f1: number;
  isTruncated: boolean;
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

/** The opening and closing tokens can be matched, and carry no weight themselves. */
const meanOfWords = (best: number[]): number =>
  best.slice(1, -1).reduce((sum, value) => sum + value, 0) / (best.length - 2);

/** As the bert-score package computes it by default: without idf weights or a rescaled baseline. */
export async function bertScore(encoder: Encoder, reference: string, prediction: string): Promise<BertScore> {
  const none = { precision: 0, recall: 0, f1: 0, isTruncated: false };
  if (!reference.trim() || !prediction.trim()) return none;
  const texts = [await encoder.encode(reference.trim()), await encoder.encode(prediction.trim())];
  const [wanted, given] = texts.map(({ vectors }) => vectors);
  if (wanted.length <= 2 || given.length <= 2) return none;
  const [wantedNorms, givenNorms] = [wanted, given].map((vectors) =>
    vectors.map((each) => Math.sqrt(dot(each, each))),
  );
  const [recalled, precise] = [wanted, given].map((vectors) => vectors.map(() => -1));
  wanted.forEach((a, row) =>
    given.forEach((b, column) => {
      const cosine = dot(a, b) / (wantedNorms[row] * givenNorms[column]);
      recalled[row] = Math.max(recalled[row], cosine);
      precise[column] = Math.max(precise[column], cosine);
    }),
  );
  const [recall, precision] = [meanOfWords(recalled), meanOfWords(precise)];
  return {
    precision,
    recall,
    f1: (2 * precision * recall) / (precision + recall) || 0,
    isTruncated: texts.some(({ isTruncated }) => isTruncated),
  };
}
