import type { z } from 'zod';

/** One kind of question for a language model. */
export interface Prompt<Reply> {
  /** Fixed words only. Whatever comes from a report or a user goes in the data. */
  instructions: string;
  examples?: { data: object; reply: unknown }[];
  /** An object. A reply that fails it, or its refinements, is sent back to be mended. */
  reply: z.ZodType<Reply>;
  maxTokens?: number;
}

export interface PromptImage {
  caption: string;
  png: Uint8Array;
}

/** Resolves only with a reply that fits the prompt's schema. */
export type Ask = <Reply>(prompt: Prompt<Reply>, data: object, images?: PromptImage[]) => Promise<Reply>;
