import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import type { Encoder } from '@/lib/domain/encoders/encoder';
import { InputError } from '@/lib/domain/input-error';
import { TOKENIZER_FILES, WEIGHTS_FILES } from './hub';
import { withLayerOutput } from './layer-output';
import { tokensFrom, type Tokens } from './tokens';

const USUAL_MAX_TOKENS = 512;
const limitsSchema = z.looseObject({
  model_max_length: z.number().optional(),
  max_position_embeddings: z.number().optional(),
  num_hidden_layers: z.number().optional(),
  n_layers: z.number().optional(),
});

async function readJson(file: string): Promise<object> {
  if (!existsSync(file)) return {};
  try {
    return Object(JSON.parse(await readFile(file, 'utf8'))) as object;
  } catch {
    throw new InputError(`${file}: it cannot be read as JSON.`);
  }
}

/** An ONNX export with its tokenizer, as Optimum writes it. Without `layer`, the graph's own output is read. */
export async function loadEncoder(
  folder: string,
  { name = path.basename(folder), layer }: { name?: string; layer?: number | null } = {},
): Promise<Encoder> {
  const weightsFile = WEIGHTS_FILES.map((file) => path.join(folder, file)).find((file) => existsSync(file));
  if (!weightsFile || !existsSync(path.join(folder, TOKENIZER_FILES[0])))
    throw new InputError(
      `${folder}: an encoder's folder holds ${TOKENIZER_FILES[0]}, and ${WEIGHTS_FILES.join(' or ')}.`,
    );
  const [vocabulary, settings, config] = await Promise.all(
    TOKENIZER_FILES.map((file) => readJson(path.join(folder, file))),
  );
  const limits = limitsSchema.safeParse({ ...settings, ...config }).data ?? {};
  // Many tokenizers give 1e30 for "no limit".
  const stated = [limits.model_max_length, limits.max_position_embeddings].filter(
    (n) => n !== undefined && n < 1e6,
  );
  const ownLimit = stated.length > 0 ? Math.min(...(stated as number[])) : USUAL_MAX_TOKENS;

  const weights = await readFile(weightsFile).catch((error: Error) => {
    throw new InputError(`${weightsFile}: it cannot be read (${error.message}).`);
  });
  const tapped = layer ? withLayerOutput(weights, layer) : null;
  if (layer && !tapped && layer !== (limits.num_hidden_layers ?? limits.n_layers))
    throw new InputError(
      `${name}: its graph has no layer ${layer} under the names that PyTorch's exporter gives.`,
    );

  const [runtime, { Tokenizer }] = await Promise.all([
    import('onnxruntime-web'),
    import('@huggingface/tokenizers'),
  ]);
  // Scoring runs beside readers, and must leave them the other cores.
  runtime.env.wasm.numThreads = 1;
  let tokenizer: InstanceType<typeof Tokenizer>;
  try {
    tokenizer = new Tokenizer(vocabulary, settings);
  } catch (error) {
    throw new InputError(`${name}: its ${TOKENIZER_FILES[0]} cannot be used (${String(error)}).`);
  }
  const session = await runtime.InferenceSession.create(tapped?.graph ?? weights).catch((error: unknown) => {
    throw new InputError(`${name}: ONNX Runtime cannot load its graph (${String(error)}).`);
  });

  async function run(
    { ids, types }: Tokens,
    output: string,
  ): Promise<{ data: Float32Array; dims: readonly number[] }> {
    const known: Record<string, number[]> = {
      input_ids: ids,
      token_type_ids: types,
      attention_mask: ids.map(() => 1),
    };
    const feeds = session.inputNames.map((input) => {
      if (!known[input])
        throw new InputError(`${name}: its graph asks for "${input}", which no text encoder has.`);
      return [
        input,
        new runtime.Tensor('int64', BigInt64Array.from(known[input], BigInt), [1, ids.length]),
      ] as const;
    });
    const { data, dims } = (await session.run(Object.fromEntries(feeds), [output]))[output];
    if (data instanceof Float32Array) return { data, dims };
    throw new InputError(`${name}: its graph must give 32-bit floats.`);
  }
  const named = (...wanted: string[]): string | undefined =>
    wanted.find((each) => session.outputNames.includes(each));

  return {
    name: layer ? `${name}, layer ${layer}` : name,
    weightsSha256: createHash('sha256').update(weights).digest('hex'),
    async encode(text, maxTokens = ownLimit) {
      const output = tapped?.output ?? named('last_hidden_state', 'token_embeddings');
      if (!output)
        throw new InputError(`${name}: its graph has no output last_hidden_state. Name a layer to read.`);
      const tokens = tokensFrom(tokenizer, [text], Math.min(maxTokens, ownLimit));
      const { data, dims } = await run(tokens, output);
      const vectors = tokens.ids.map((_, at) => data.subarray(at * dims[2], (at + 1) * dims[2]));
      return { vectors, isTruncated: tokens.isTruncated };
    },
    async ratePair(first, second) {
      const tokens = tokensFrom(tokenizer, [first, second], ownLimit);
      const { data } = await run(tokens, named('logits') ?? session.outputNames[0]);
      if (data.length !== 1)
        throw new InputError(`${name}: its graph must give one number for a pair of texts.`);
      return { rating: data[0], isTruncated: tokens.isTruncated };
    },
  };
}
