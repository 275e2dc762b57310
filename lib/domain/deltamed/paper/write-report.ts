import { TIMEPOINTS, type Timepoint, type Volume } from '../../imaging/volume';
import type { DeltaMedProgress } from '../result';
import { slicePixels, type SlicePlan } from './slices';

/** Rows of numbers, one for each token. */
export interface Rows {
  values: Float32Array;
  width: number;
}

/** The paper's DeltaMed: a vision encoder and a language model. */
export interface PaperModel {
  preprocessing: SlicePlan;
  prompt: { before: number[]; after: number[] };
  generation: { stopToken: number; mostTokens: number };
  encode(pixels: Float32Array): Promise<Rows>;
  bridge(features: Record<Timepoint, Rows>): Promise<Rows>;
  embed(tokens: number[]): Promise<Rows>;
  /** Reads on from all that it was given before, and gives the next token's logits. */
  decode(embeddings: Rows): Promise<Float32Array>;
  textOf(tokens: number[]): string;
}

export interface Writing {
  text: string;
  tokens: number[];
  /** It reached the package's limit before it was done. */
  cutShort: boolean;
}

export interface WritingProgress extends DeltaMedProgress {
  /** The report so far. */
  text?: string;
}

/** Attention's memory grows with the tokens that are read at once. */
export const TOKENS_AT_ONCE = 128;

function joined(parts: Rows[]): Rows {
  const values = new Float32Array(parts.reduce((sum, part) => sum + part.values.length, 0));
  let at = 0;
  for (const part of parts) {
    values.set(part.values, at);
    at += part.values.length;
  }
  return { values, width: parts[0].width };
}

function likeliest(logits: Float32Array): number {
  // Unnoticed, a faulty GPU's NaN would read as the first token of the vocabulary.
  if (logits.includes(NaN)) throw new Error('The model gave values that are not numbers.');
  return logits.reduce((best, logit, token) => (logit > logits[best] ? token : best), 0);
}

/** Greedy decoding. The model's cache is used up by it. */
export async function writeReport(
  model: PaperModel,
  scans: Record<Timepoint, Volume>,
  onProgress: (progress: WritingProgress) => void = () => {},
): Promise<Writing> {
  const { preprocessing, prompt, generation } = model;
  const slices: Record<Timepoint, Rows[]> = { baseline: [], followup: [] };
  for (let n = 0; n < preprocessing.slices; n++) {
    onProgress({ stage: 'Looking at the slices', fraction: (0.5 * n) / preprocessing.slices });
    for (const at of TIMEPOINTS)
      slices[at].push(await model.encode(slicePixels(scans[at], preprocessing, n)));
  }
  const { values, width } = joined([
    ...(prompt.before.length > 0 ? [await model.embed(prompt.before)] : []),
    await model.bridge({ baseline: joined(slices.baseline), followup: joined(slices.followup) }),
    await model.embed(prompt.after),
  ]);

  let token = generation.stopToken;
  for (let at = 0; at < values.length; at += TOKENS_AT_ONCE * width) {
    onProgress({ stage: 'Comparing the scans', fraction: 0.5 + (0.2 * at) / values.length });
    token = likeliest(await model.decode({ values: values.slice(at, at + TOKENS_AT_ONCE * width), width }));
  }
  const tokens: number[] = [];
  let text = '';
  while (token !== generation.stopToken && tokens.length < generation.mostTokens) {
    tokens.push(token);
    text = model.textOf(tokens);
    onProgress({ stage: 'Writing', fraction: 0.7 + (0.3 * tokens.length) / generation.mostTokens, text });
    token = likeliest(await model.decode(await model.embed([token])));
  }
  return { text, tokens, cutShort: token !== generation.stopToken };
}
