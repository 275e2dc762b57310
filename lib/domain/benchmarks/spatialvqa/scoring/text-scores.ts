import type { Encoder } from '@/lib/domain/encoders/encoder';
import { bleuCounts, type BleuCounts } from '@/lib/domain/text-metrics/bleu';
import { meteor } from '@/lib/domain/text-metrics/meteor';
import { rememberingStemmer } from '@/lib/domain/text-metrics/porter';
import { rougeL, rougeN } from '@/lib/domain/text-metrics/rouge';
import { sbertCosines } from '@/lib/domain/text-metrics/sbert';
import type { WordNet } from '@/lib/domain/text-metrics/wordnet';

export interface TextScores {
  bleu: BleuCounts;
  rouge1: number;
  rouge2: number;
  rougeL: number;
  meteor: number;
  sbert: number | null;
}

/** The paper's table needs both. */
export interface TextSettings {
  lowerCase: boolean;
  dropEmpty: boolean;
}

interface Tools {
  wordNet: WordNet;
  encoder: Encoder | null;
  progress?(fraction: number): void;
}

/** Null for a pair that is dropped. One without a reference always is. */
export async function textScores(
  pairs: readonly { answer: string; prediction: string }[],
  { lowerCase, dropEmpty }: TextSettings,
  { wordNet, encoder, progress }: Tools,
): Promise<(TextScores | null)[]> {
  const plain = (text: string): string => (lowerCase ? text.toLowerCase() : text).trim();
  const kept = pairs
    .map((pair, at) => ({ at, texts: [plain(pair.answer), plain(pair.prediction)] as [string, string] }))
    .filter(({ texts: [answer, prediction] }) => answer && (prediction || !dropEmpty));
  const cosines =
    encoder &&
    (await sbertCosines(
      kept.map(({ texts }) => texts),
      encoder,
      progress,
    ));
  const stem = rememberingStemmer();
  const scores = pairs.map((): TextScores | null => null);
  kept.forEach(({ at, texts }, place) => {
    scores[at] = {
      bleu: bleuCounts(...texts),
      rouge1: rougeN(1, ...texts, stem).f1,
      rouge2: rougeN(2, ...texts, stem).f1,
      rougeL: rougeL(...texts, stem).f1,
      meteor: meteor(...texts, stem, wordNet),
      sbert: cosines?.[place] ?? null,
    };
  });
  return scores;
}
