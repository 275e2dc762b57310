"""A toy release, and a tiny SigLIP and Gemma 3 with random weights."""

import json
import os
import subprocess
from pathlib import Path

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers import (
    Gemma3Config,
    Gemma3ForConditionalGeneration,
    PreTrainedTokenizerFast,
    SiglipVisionConfig,
    SiglipVisionModel,
)

from deltamed.calibrate import CHECKOUT
from deltamed.paper.model import INSTRUCTION

#: The tokenizer learns the release's findings and impressions.
REPORTS = {
    "NEW": ("There is a new lung mass.", "New lung mass."),
    "RESOLVED": ("The lung mass has resolved.", "Resolved lung mass."),
}


def write_release(folder: Path) -> None:
    """The app imports twelve toy patients, takes corrections, and exports release.zip and scans/."""
    subprocess.run(
        ["node", "node_modules/vitest/vitest.mjs", "run", "lib/server/releases/training.test.ts"],
        cwd=CHECKOUT,
        env={**os.environ, "DELTAREAD_TEST_TOY_RELEASE": str(folder.resolve())},
        check=True,
    )


def write_tiny_models(encoder: Path, language_model: Path) -> None:
    """The sliding window is shorter than the prompt, so a wrong mask changes the tokens."""
    torch.manual_seed(1)
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.ByteLevel(False), decoders.ByteLevel()
    texts = [
        f"{INSTRUCTION}\nDifference Findings: {f}\nDifference Impression: {i}" for f, i in REPORTS.values()
    ]
    tokenizer.train_from_iterator(texts, trainers.BpeTrainer(special_tokens=["<pad>", "<eos>", "<bos>"]))
    wrapped = PreTrainedTokenizerFast(tokenizer_object=tokenizer, bos_token="<bos>", eos_token="<eos>")
    wrapped.save_pretrained(language_model)

    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
    vision = {**sizes, "num_hidden_layers": 1, "image_size": 32, "patch_size": 8}
    SiglipVisionModel(SiglipVisionConfig(**vision)).save_pretrained(encoder)
    (encoder / "preprocessor_config.json").write_text(
        json.dumps({"image_mean": [0.5] * 3, "image_std": [0.5] * 3})
    )
    text = {
        **sizes,
        "vocab_size": 192,
        "num_hidden_layers": 2,
        "num_key_value_heads": 1,
        "head_dim": 16,
        "query_pre_attn_scalar": 16,
        "sliding_window": 12,
        "layer_types": ["sliding_attention", "full_attention"],
        "initializer_range": 0.2,
    }
    gemma = Gemma3ForConditionalGeneration(
        Gemma3Config(text_config=text, vision_config=vision, mm_tokens_per_image=4)
    )
    torch.nn.init.normal_(gemma.model.multi_modal_projector.mm_input_projection_weight, std=0.2)
    gemma.save_pretrained(language_model)
