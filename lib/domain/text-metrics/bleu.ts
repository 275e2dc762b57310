import { ngramCount, sharedNgrams } from './ngrams';
import { splitAtSpaces } from './white-space';

const ORDERS = [1, 2, 3, 4];

/** What one prediction adds to a corpus score. BLEU is computed from the sums, and is no mean of sentences. */
export interface BleuCounts {
  /** By n-gram order, from 1 to 4. */
  matched: number[];
  predicted: number[];
  referenceLength: number;
}

/** WMT's mteval-v13a tokeniser, which is sacreBLEU's default. */
function tokensOf(text: string): string[] {
  const plain = text
    .trimEnd()
    .replaceAll('<skipped>', '')
    .replaceAll('-\n', '')
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>');
  return splitAtSpaces(
    ` ${plain} `
      .replace(/[{-~[-` -&(-+:-@/]/g, ' $& ')
      .replace(/([^0-9])([.,])/g, '$1 $2 ')
      .replace(/([.,])([^0-9])/g, ' $1 $2')
      .replace(/([0-9])-/g, '$1 - '),
  );
}

export function bleuCounts(reference: string, prediction: string): BleuCounts {
  const [wanted, given] = [tokensOf(reference), tokensOf(prediction)];
  return {
    matched: ORDERS.map((order) => sharedNgrams(wanted, given, order)),
    predicted: ORDERS.map((order) => ngramCount(given, order)),
    referenceLength: wanted.length,
  };
}

export function sumBleuCounts(all: readonly BleuCounts[]): BleuCounts {
  const sum = (part: (counts: BleuCounts) => number): number =>
    all.reduce((total, counts) => total + part(counts), 0);
  return {
    matched: ORDERS.map((_, at) => sum(({ matched }) => matched[at])),
    predicted: ORDERS.map((_, at) => sum(({ predicted }) => predicted[at])),
    referenceLength: sum(({ referenceLength }) => referenceLength),
  };
}

/** From 0 to 100, as sacreBLEU's `corpus_bleu` with its defaults. */
export function bleu({ matched, predicted, referenceLength }: BleuCounts): number {
  if (matched[0] === 0 || predicted.includes(0)) return 0;
  let [logSum, smoothed] = [0, 1];
  // Each order without a match counts half as much as the last such order.
  matched.forEach((count, at) => (logSum += Math.log((count || (smoothed /= 2)) / predicted[at])));
  const brevity = Math.min(0, 1 - referenceLength / predicted[0]);
  return 100 * Math.exp(brevity + logSum / ORDERS.length);
}
