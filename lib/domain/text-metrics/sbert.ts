import type { Encoder } from '@/lib/domain/encoders/encoder';

/** Where sentence-transformers cuts a text for all-MiniLM-L6-v2. */
const MOST_TOKENS = 256;

/** The mean of the tokens' vectors, at length 1. */
async function embed(text: string, encoder: Encoder): Promise<Float32Array> {
  const { vectors } = await encoder.encode(text, MOST_TOKENS);
  const sum = vectors[0].map((_, at) => vectors.reduce((total, vector) => total + vector[at], 0));
  const length = Math.hypot(...sum);
  return sum.map((value) => value / length);
}

/** Each pair's cosine. Short answers repeat, so each distinct text is encoded once. */
export async function sbertCosines(
  pairs: readonly [string, string][],
  encoder: Encoder,
  progress?: (fraction: number) => void,
): Promise<number[]> {
  const known = new Map<string, Float32Array>();
  const vectorOf = async (text: string): Promise<Float32Array> => {
    const vector = known.get(text) ?? (await embed(text, encoder));
    known.set(text, vector);
    return vector;
  };
  const cosines: number[] = [];
  for (const [first, second] of pairs) {
    const [a, b] = [await vectorOf(first), await vectorOf(second)];
    cosines.push(a.reduce((total, value, at) => total + value * b[at], 0));
    progress?.(cosines.length / pairs.length);
  }
  return cosines;
}
