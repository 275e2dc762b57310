"""Needs a built checkout, for the scorer. Nothing is downloaded."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import onnxruntime
import pytest
import torch

from deltamed.paper.change_f1 import change_f1
from deltamed.paper.model import Design, ReportWriter, load_checkpoint
from deltamed.paper.package import export_package
from deltamed.paper.release import Pair, read_pairs, split_pairs

from .make_fixture import DELTAREAD, toy_answers, train_on_toys


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return train_on_toys(tmp_path_factory.mktemp("toys"))


def test_the_loss_falls_and_the_reports_follow_the_order_of_the_scans(checkpoint: Path) -> None:
    history = json.loads((checkpoint / "history.json").read_text())
    assert history["epochs"][-1]["loss"] < history["epochs"][0]["loss"] / 2
    assert history["best"]["changeF1"] == max(epoch["changeF1"] for epoch in history["epochs"])
    answers = toy_answers(checkpoint)
    assert "new" in str(answers["comes"]["text"])
    assert "resolved" in str(answers["goes"]["text"])


def test_only_the_fusion_and_the_adapters_are_trained(checkpoint: Path) -> None:
    names = torch.load(checkpoint / "checkpoint.pt")["weights"]
    assert {"lora" if ".lora_" in name else name.rsplit(".", 2)[0] for name in names} == {
        "lora",
        "bridge.fusion",
    }


def test_the_baseline_reads_both_scans_in_turn(checkpoint: Path) -> None:
    design = Design(**torch.load(checkpoint / "checkpoint.pt")["design"])
    writer = ReportWriter(replace(design, difference=False), 32)
    z1, z2 = torch.randn(2, 8, 32)
    assert torch.allclose(writer.bridge(z1, z2)[:8], writer.bridge(z2, z1)[8:])
    assert all(".lora_" in name for name, weight in writer.named_parameters() if weight.requires_grad)
    assert writer(z1, z2, "New lung mass.").requires_grad


@pytest.mark.parametrize(("bits", "least_cosine"), [(32, 0.99999), (8, 0.999), (4, 0.9)])
def test_the_decoder_with_its_cache_agrees_with_pytorch(
    checkpoint: Path, tmp_path: Path, bits: int, least_cosine: float
) -> None:
    export_package(checkpoint, tmp_path, "toy", bits, 8)
    cache = json.loads((tmp_path / "manifest.json").read_text())["cache"]
    _, writer = load_checkpoint(checkpoint)
    with torch.no_grad():
        prompt = writer.prompt(*torch.randn(2, 8, 32))[None]
        expected = writer.language_model(inputs_embeds=prompt).logits[0, -1]
    session = onnxruntime.InferenceSession(tmp_path / "decoder.onnx")
    past = [np.zeros((1, cache["heads"], 0, cache["headSize"]), np.float32)] * (2 * cache["layers"])
    for part in prompt.split(7, dim=1):
        logits, *past = session.run(
            None, {"embeddings": part.numpy(), **{f"past.{n}": p for n, p in enumerate(past)}}
        )
    assert torch.cosine_similarity(torch.tensor(logits), expected, dim=0) > least_cosine
    assert (b"MatMulNBits" in (tmp_path / "decoder.onnx").read_bytes()) == (bits < 32)


def test_a_zip_is_read_as_its_folder_and_a_doubtful_scan_is_named(checkpoint: Path, tmp_path: Path) -> None:
    release, scans = checkpoint.with_name("release.zip"), checkpoint.with_name("scans")
    shutil.unpack_archive(release, tmp_path)
    assert read_pairs(release, scans) == read_pairs(tmp_path, scans)
    with pytest.raises(ValueError, match=r"lacks 36 .* P0001_a_1\.nii\.gz"):
        read_pairs(release, tmp_path)
    for copy in "ab":
        shutil.copytree(scans, tmp_path / copy)
    with pytest.raises(ValueError, match=r"several files named P0001_a_1\.nii\.gz"):
        read_pairs(release, tmp_path)


def pair_of(patient: int, split: str, report: str = "") -> Pair:
    return Pair(f"p{patient}", Path(), Path(), report, None, split)


def test_regimes_are_nested_and_split_by_patient() -> None:
    pairs = [pair_of(n // 2, "" if n < 2000 else "test") for n in range(2200)]
    splits = [split_pairs(pairs, regime, 1) for regime in (1, 10, 100)]
    one, ten, whole = ({pair.patient for pair in training} for training, _ in splits)
    assert [len(one), len(ten), len(whole)] == [9, 90, 900]
    assert one < ten < whole
    assert whole.isdisjoint(pair.patient for pair in splits[2][1] + pairs[2000:])


def test_change_f1_is_the_app_s() -> None:
    pair = pair_of(1, "", "There is a new right pleural effusion. The liver lesion has resolved.")
    assert change_f1(DELTAREAD, [pair], ["There is a new right pleural effusion."]) == pytest.approx(2 / 3)
    assert change_f1(DELTAREAD, [pair], [""]) == 0
