import { Tokenizer } from '@huggingface/tokenizers';
import type { InferenceSession, Tensor } from 'onnxruntime-web';
import type { Backend } from '@/lib/contracts/deltamed';
import { TOKENIZER_FILE, type PackageManifest } from '@/lib/contracts/models';
import type { PaperModel, Rows } from '@/lib/domain/deltamed/paper/write-report';
import type { Runtime } from './deltamed-session';

export type ReadPackageFile = (name: string) => Promise<Uint8Array>;

async function rowsOf(tensor: Tensor): Promise<Rows> {
  const values = await tensor.getData();
  if (!(values instanceof Float32Array)) throw new Error('The model does not give 32-bit numbers.');
  return { values, width: tensor.dims[tensor.dims.length - 1] };
}

/** The package's four graphs, good for one report. On WebGPU the key-value cache stays on the GPU. */
export async function openPaperModel(
  runtime: Runtime,
  manifest: PackageManifest,
  read: ReadPackageFile,
  backend: Backend,
): Promise<PaperModel> {
  const { graphs, cache, preprocessing } = manifest;
  const slots = [...Array(2 * cache.layers).keys()];
  async function open({ file, data }: typeof graphs.encoder, options = {}): Promise<InferenceSession> {
    const externalData = [];
    for (const path of data) externalData.push({ path, data: await read(path) });
    const graph = await read(file);
    return runtime.InferenceSession.create(graph, {
      executionProviders: [backend],
      externalData,
      ...options,
    }).catch((error: unknown) => {
      throw new Error(`This browser cannot load the model's ${file}: ${String(error)}`);
    });
  }
  const onGpu = {
    preferredOutputLocation: Object.fromEntries(slots.map((slot) => [`present.${slot}`, 'gpu-buffer'])),
  };
  const encoder = await open(graphs.encoder);
  const bridge = await open(graphs.bridge);
  const embedder = await open(graphs.embedder);
  const decoder = await open(graphs.decoder, backend === 'webgpu' ? onGpu : {});
  const tokenizer = new Tokenizer(JSON.parse(new TextDecoder().decode(await read(TOKENIZER_FILE))), {});

  const tensor = (values: Float32Array, ...dims: number[]): Tensor =>
    new runtime.Tensor('float32', values, dims);
  const table = ({ values, width }: Rows, ...batch: number[]): Tensor =>
    tensor(values, ...batch, values.length / width, width);
  let past = slots.map(() => tensor(new Float32Array(), 1, cache.heads, 0, cache.headSize));
  return {
    ...manifest,
    async encode(pixels) {
      const side = preprocessing.imageSide;
      return rowsOf((await encoder.run({ pixels: tensor(pixels, 1, 3, side, side) })).features);
    },
    bridge: async ({ baseline, followup }) =>
      rowsOf((await bridge.run({ baseline: table(baseline), followup: table(followup) })).embeddings),
    async embed(ids) {
      const tokens = new runtime.Tensor('int64', BigInt64Array.from(ids, BigInt), [ids.length]);
      return rowsOf((await embedder.run({ tokens })).embeddings);
    },
    async decode(embeddings) {
      const cached = Object.fromEntries(slots.map((slot) => [`past.${slot}`, past[slot]]));
      const outputs = await decoder.run({ embeddings: table(embeddings, 1), ...cached });
      for (const used of past) used.dispose();
      past = slots.map((slot) => outputs[`present.${slot}`]);
      return (await rowsOf(outputs.logits)).values;
    },
    textOf: (tokens) => tokenizer.decode(tokens, { clean_up_tokenization_spaces: false }),
  };
}
