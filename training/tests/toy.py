"""A toy release, and a tiny SigLIP and Gemma 3 with random weights."""

import json
from pathlib import Path

import numpy as np
import SimpleITK as sitk
import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers import (
    Gemma3Config,
    Gemma3ForConditionalGeneration,
    PreTrainedTokenizerFast,
    SiglipVisionConfig,
    SiglipVisionModel,
)

from deltamed.paper.model import INSTRUCTION

#: Findings and impression, by the type of change.
REPORTS = {
    "NEW": ("There is a new lung mass.", "New lung mass."),
    "RESOLVED": ("The lung mass has resolved.", "Resolved lung mass."),
}


def toy_scan(seed: int, with_mass: bool) -> sitk.Image:
    """Two lungs in a body. lib/testing/paper-toy.ts draws the same."""
    z, y, x = np.indices((6, 40, 48))
    lung = (abs(x - 24) - 11) ** 2 * 2 + (y - 20) ** 2 < 150 + 4 * seed
    mass = (x - 12 - seed % 3) ** 2 + (y - 17 - seed % 5) ** 2 < (30 if with_mass else 0)
    hu = np.where(lung & ~mass, -850, 40) + (7 * x + 13 * y + 29 * z + seed * x * y) % 41
    return sitk.GetImageFromArray(hu.astype(np.int16))


def write_release(folder: Path, patients: int) -> None:
    """Each patient's mass comes and then goes, so only the order of the scans tells the reports apart."""
    reports, splits = [], []
    for part in ("ct-deltabench", "provenance", "volumes"):
        (folder / part).mkdir(parents=True)
    for seed in range(patients):
        names = [f"p{seed}_{letter}_1.nii.gz" for letter in "ab"]
        for with_mass, name in enumerate(names):
            sitk.WriteImage(toy_scan(seed, bool(with_mass)), str(folder / "volumes" / name))
        splits.append({"patient_id": f"p{seed}", "split": {0: "test", 1: "validation"}.get(seed, "train")})
        for (findings, impression), (a, b) in zip(REPORTS.values(), (names, names[::-1]), strict=True):
            pair = {"patient_id": f"p{seed}", "VolumeName_A": a, "VolumeName_B": b}
            reports.append({**pair, "Findings_EN": findings, "Impressions_EN": impression})
    for name, rows in (("ct-deltabench/reports.jsonl", reports), ("provenance/reports.jsonl", splits)):
        (folder / name).write_text("".join(json.dumps(row) + "\n" for row in rows))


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
