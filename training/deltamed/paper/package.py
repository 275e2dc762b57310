"""Writes a model package: graphs, tokenizer, and a manifest with checksums and preprocessing."""

import hashlib
import json
from pathlib import Path
from typing import Any

import torch
from torch.export import Dim

from .graphs import Decoder, quantised, save_graph, trace
from .model import load_checkpoint
from .slices import WINDOWS_HU

CARD_FILE = Path(__file__).parent.with_name("card.json")


def describe_file(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        return {"sha256": hashlib.file_digest(file, "sha256").hexdigest(), "bytes": path.stat().st_size}


def export_package(checkpoint: Path, out: Path, name: str, bits: int, most_tokens: int) -> None:
    encoder, writer = load_checkpoint(checkpoint)
    design, history = writer.design, json.loads((checkpoint / "history.json").read_text())
    language_model = writer.language_model.merge_and_unload()
    decoder = Decoder(language_model)
    config = decoder.config
    head_size = getattr(config, "head_dim", None) or config.hidden_size // config.num_attention_heads
    slots = range(2 * config.num_hidden_layers)
    past = [torch.zeros(1, config.num_key_value_heads, 3, head_size) for _ in slots]
    features = [torch.zeros(design.slices * design.tokens_per_side**2, encoder.width) for _ in range(2)]
    out.mkdir(parents=True, exist_ok=True)

    pixels = torch.zeros(1, 3, encoder.side, encoder.side)
    graphs = {}
    graph = trace(encoder, (pixels,), ["pixels"], ["features"])
    graphs["encoder"] = save_graph(quantised(graph, max(bits, 8), "MatMul"), out, "encoder")
    graph = trace(writer.bridge, tuple(features), ["baseline", "followup"], ["embeddings"])
    graphs["bridge"] = save_graph(graph, out, "bridge")
    graph = trace(
        language_model.get_input_embeddings(),
        (torch.arange(5),),
        ["tokens"],
        ["embeddings"],
        ({0: Dim.DYNAMIC},),
    )
    graphs["embedder"] = save_graph(quantised(graph, bits, "Gather"), out, "embedder")
    graph = trace(
        decoder,
        (torch.zeros(1, 5, config.hidden_size), past),
        ["embeddings", *(f"past.{slot}" for slot in slots)],
        ["logits", *(f"present.{slot}" for slot in slots)],
        ({1: Dim.DYNAMIC}, [{2: Dim.DYNAMIC} for _ in slots]),
    )
    graphs["decoder"] = save_graph(quantised(graph, bits, "MatMul"), out, "decoder")
    writer.tokenizer.backend_tokenizer.save(str(out / "tokenizer.json"), pretty=False)

    files = [
        "tokenizer.json",
        *(file for graph in graphs.values() for file in (graph["file"], *graph["data"])),
    ]
    manifest = {
        "formatVersion": 1,
        "architecture": "paper",
        "name": name,
        "files": {file: describe_file(out / file) for file in files},
        "graphs": graphs,
        "weightBits": bits,
        "preprocessing": {"slices": design.slices, "imageSide": encoder.side, "windowsHu": WINDOWS_HU},
        "prompt": {
            "before": writer.before,
            "after": writer.after,
            "scanTokens": len(writer.bridge(*features)),
        },
        "generation": {"stopToken": writer.stop, "mostTokens": most_tokens},
        "cache": {
            "layers": config.num_hidden_layers,
            "heads": config.num_key_value_heads,
            "headSize": head_size,
        },
        "card": {
            "trainedOn": f"{history['trainingPairs']} pairs of scans with their difference reports. "
            f"Change-F1 was {history['best']['changeF1']:.2f} on the {history['validationPairs']} pairs "
            "that chose the checkpoint.",
            "looksFor": "Whatever the reports that it learned from describe.",
            "limits": [
                f"It sees {design.slices} axial slices of each scan, unregistered, and nothing between them.",
                "It writes fluent text whether or not the scans support it, and gives no positions.",
            ],
            "credits": [
                f"Built on {Path(design.encoder).name} and {Path(design.language_model).name}, "
                "under their licences."
            ],
            "notice": json.loads(CARD_FILE.read_text())["notice"],
        },
    }
    (out / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")
