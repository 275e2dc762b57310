"""The model as ONNX graphs: with a key-value cache, quantised, and with external data."""

import itertools
import logging
import tempfile
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx.external_data_helper import set_external_data
from onnxruntime.quantization import matmul_nbits_quantizer
from torch import Tensor, nn
from transformers import DynamicCache

#: A browser holds each file in one buffer, and Chrome's end at about 2 GB.
SHARD_BYTES = 256 * 2**20
INLINE_BYTES = 1024

# It logs every node.
logging.getLogger(matmul_nbits_quantizer.__name__).setLevel(logging.WARNING)


class Decoder(nn.Module):
    """[1, new, width] embeddings and each layer's past keys and values, to the next token and the cache."""

    def __init__(self, language_model: nn.Module) -> None:
        super().__init__()
        self.body = getattr(language_model.model, "language_model", language_model.model)
        self.head = language_model.lm_head
        self.config = self.body.config

    def masks(self, positions: Tensor, total: int) -> Tensor | dict[str, Tensor]:
        behind = (positions[:, None] - torch.arange(total))[None, None]
        full = torch.where(behind >= 0, 0.0, -1e9)
        if "sliding_attention" not in (getattr(self.config, "layer_types", None) or ()):
            return full
        sliding = torch.where(behind < self.config.sliding_window, full, -1e9)
        return {"full_attention": full, "sliding_attention": sliding}

    def forward(self, embeddings: Tensor, past: list[Tensor]) -> list[Tensor]:
        cache = DynamicCache()
        for layer in range(len(past) // 2):
            cache.update(past[2 * layer], past[2 * layer + 1], layer)
        total = past[0].shape[2] + embeddings.shape[1]
        positions = torch.arange(past[0].shape[2], total)
        states = self.body(
            inputs_embeds=embeddings,
            attention_mask=self.masks(positions, total),
            position_ids=positions[None],
            cache=cache,
            use_cache=True,
        ).last_hidden_state
        return [
            self.head(states[:, -1:])[0, 0],
            *(t for layer in cache.layers for t in (layer.keys, layer.values)),
        ]


def trace(
    module: nn.Module, example: tuple[Any, ...], inputs: list[str], outputs: list[str], dynamic: Any = None
) -> Any:
    program = torch.onnx.export(
        module.eval(),
        example,
        input_names=inputs,
        output_names=outputs,
        dynamic_shapes=dynamic,
        opset_version=21,
        verbose=False,
    )
    # By way of a file, because a graph in one message ends at 2 GB.
    with tempfile.TemporaryDirectory() as folder:
        program.save(Path(folder, "graph.onnx"), external_data=True)
        graph = onnx.load(Path(folder, "graph.onnx"))
    # The exporter records stack traces, with this machine's paths.
    for part in (
        graph.graph,
        *graph.graph.node,
        *graph.graph.value_info,
        *graph.graph.input,
        *graph.graph.initializer,
    ):
        part.ClearField("metadata_props")
    return fold_transposes(graph)


def fold_transposes(graph: Any) -> Any:
    """The exporter leaves a large weight behind a Transpose, where the quantiser would not find it."""
    weights = {tensor.name: tensor for tensor in graph.graph.initializer}
    for node in [n for n in graph.graph.node if n.op_type == "Transpose" and n.input[0] in weights]:
        turned = onnx.numpy_helper.to_array(weights[node.input[0]]).transpose(node.attribute[0].ints)
        graph.graph.initializer.append(onnx.numpy_helper.from_array(turned, node.output[0]))
        graph.graph.node.remove(node)
    used = {name for node in graph.graph.node for name in node.input}
    for place in reversed(range(len(graph.graph.initializer))):
        if graph.graph.initializer[place].name not in used:
            del graph.graph.initializer[place]
    return graph


def quantised(graph: Any, bits: int, operator: str) -> Any:
    """Weights only, in blocks of 32. ONNX Runtime has embeddings in 4 bits and no other width."""
    if bits == 32 or (operator == "Gather" and bits != 4):
        return graph
    config = matmul_nbits_quantizer.DefaultWeightOnlyQuantConfig(
        block_size=32, bits=bits, op_types_to_quantize=(operator,), quant_axes=(("MatMul", 0), ("Gather", 1))
    )
    quantiser = matmul_nbits_quantizer.MatMulNBitsQuantizer(graph, bits=bits, algo_config=config)
    quantiser.process()
    return quantiser.model.model


def save_graph(graph: Any, folder: Path, name: str) -> dict[str, Any]:
    """Returns the graph's entry in the manifest."""
    shards: list[str] = []
    numbers, filled = itertools.count(), 0
    for tensor in graph.graph.initializer:
        size = len(tensor.raw_data)
        if size <= INLINE_BYTES:
            continue
        if not shards or filled + size > SHARD_BYTES:
            shards.append(f"{name}.{next(numbers)}.data")
            filled = 0
        with (folder / shards[-1]).open("ab" if filled else "wb") as file:
            file.write(tensor.raw_data)
        set_external_data(tensor, shards[-1], filled, size)
        tensor.ClearField("raw_data")
        filled += size
    (folder / f"{name}.onnx").write_bytes(graph.SerializeToString())
    return {"file": f"{name}.onnx", "data": shards}
