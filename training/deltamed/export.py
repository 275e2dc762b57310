"""Writes a model folder: the ONNX graph and its manifest."""

import hashlib
import json
from pathlib import Path
from typing import Any

import onnx
import torch

from .network import SPACING_MM, WINDOW_HU, DeltaMed, Probabilities

#: ONNX Runtime runs these on WebGPU. Any other would fail there, or fall back to the CPU unnoticed.
WEBGPU_OPERATORS = {"Add", "Concat", "Conv", "ConvTranspose", "Relu", "Resize", "Sigmoid", "Split", "Sub"}


def export_graph(network: DeltaMed, path: Path) -> None:
    sides = {axis: 8 * torch.export.Dim(name, max=64) for axis, name in enumerate("dhw", start=2)}
    example = (torch.zeros(1, 1, 32, 40, 48), torch.ones(1, 1, 32, 40, 48))
    graph = torch.onnx.export(
        Probabilities(network).to(memory_format=torch.contiguous_format).eval(),
        example,
        input_names=["baseline", "followup"],
        output_names=["probabilities"],
        dynamic_shapes=(sides, sides),
        opset_version=18,
        verbose=False,
    ).model_proto
    if others := {node.op_type for node in graph.graph.node} - WEBGPU_OPERATORS:
        raise ValueError(f"The graph has operators that are not known to run on WebGPU: {sorted(others)}.")
    # The exporter records stack traces, with this machine's paths.
    for part in (graph.graph, *graph.graph.node, *graph.graph.value_info, *graph.graph.input):
        part.ClearField("metadata_props")
    onnx.save(graph, path)


def export_model(network: DeltaMed, folder: Path, record: dict[str, Any]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    export_graph(network, folder / "model.onnx")
    card = json.loads(Path(__file__).with_name("card.json").read_text())
    manifest = {
        "formatVersion": 1,
        "name": "deltamed-compact",
        "sha256": hashlib.sha256((folder / "model.onnx").read_bytes()).hexdigest(),
        "preprocessing": {"spacingMm": SPACING_MM, "windowHu": WINDOW_HU},
        "card": {"trainedOn": record["trainedOn"], **card},
        "training": record["training"],
        "heldOut": record["heldOut"],
    }
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")
