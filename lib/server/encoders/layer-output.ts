function varint(value: number): number[] {
  return value < 128 ? [value] : [(value % 128) + 128, ...varint(Math.floor(value / 128))];
}

/** A protocol buffer's field that holds bytes or a message. */
const field = (number: number, body: Uint8Array): Buffer =>
  Buffer.concat([Buffer.from([8 * number + 2, ...varint(body.length)]), body]);

const [MODEL_GRAPH, GRAPH_OUTPUT, VALUE_NAME] = [7, 12, 1];

/** What PyTorch's exporter calls the end of a layer of BERT, RoBERTa or DistilBERT. */
function nameOfLayerEnd(graph: Buffer, layer: number): string | null {
  for (const norm of ['output/LayerNorm', 'output_layer_norm']) {
    for (const last of ['LayerNormalization', 'Add_1']) {
      const tail = `/layer.${layer - 1}/${norm}/${last}_output_0`;
      const at = graph.indexOf(tail);
      if (at < 0) continue;
      const before = graph.toString('latin1', Math.max(0, at - 100), at);
      // A name follows its length, which may itself look like a letter or a slash.
      for (let length = 1; length < before.length; length++) {
        const head = before.slice(-length);
        if (head.startsWith('/') && before.charCodeAt(before.length - length - 1) === length + tail.length)
          return head + tail;
      }
    }
  }
  return null;
}

/**
 * The graph with a layer's result, counted from 1, as one more output. BERTScore's usual settings read a middle layer,
 * which no export gives. Protocol buffers merge when they are joined, so the file need not be parsed.
 */
export function withLayerOutput(graph: Buffer, layer: number): { graph: Buffer; output: string } | null {
  const output = nameOfLayerEnd(graph, layer);
  if (output === null) return null;
  const added = field(MODEL_GRAPH, field(GRAPH_OUTPUT, field(VALUE_NAME, Buffer.from(output))));
  return { graph: Buffer.concat([graph, added]), output };
}
