import type { Tokenizer } from '@huggingface/tokenizers';

export interface Tokens {
  ids: number[];
  /** Which of a pair's texts each belongs to. */
  types: number[];
  isTruncated: boolean;
}

/** How many tokens each text keeps. Of a pair the longer is cut first, as the tokenizers library does. */
function keptLengths(lengths: number[], room: number): number[] {
  if (lengths.length === 1) return [Math.min(lengths[0], room)];
  const [first, second] = lengths;
  if (first + second <= room) return lengths;
  const shorter = Math.min(first, second, Math.floor(room / 2));
  return first > second ? [room - shorter, shorter] : [shorter, room - shorter];
}

/** One text or a pair, with the model's own opening, separating and closing tokens. */
export function tokensFrom(tokenizer: Tokenizer, texts: string[], maxTokens: number): Tokens {
  const whole = texts.map((text) => tokenizer.tokenize(text, { add_special_tokens: false }));
  const frame = ([first, second]: string[][]): { tokens: string[]; token_type_ids?: number[] } =>
    tokenizer.post_processor?.(first, second ?? null, true) ?? { tokens: [...first, ...(second ?? [])] };
  const room = maxTokens - frame(texts.map(() => [])).tokens.length;
  const kept = keptLengths(
    whole.map(({ length }) => length),
    room,
  );
  const { tokens, token_type_ids: types } = frame(whole.map((each, at) => each.slice(0, kept[at])));
  const ids = tokens.map((token) => tokenizer.token_to_id(token) ?? tokenizer.model?.unk_token_id ?? 0);
  return {
    ids,
    types: types ?? ids.map(() => 0),
    isTruncated: whole.some(({ length }, at) => length > kept[at]),
  };
}
