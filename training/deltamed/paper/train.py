"""Trains the fusion and the adapters, and keeps the epoch with the best Change-F1."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

import torch
from accelerate import Accelerator
from accelerate.utils import set_seed
from torch import Tensor
from torch.utils.data import DataLoader
from transformers import get_linear_schedule_with_warmup

from .change_f1 import change_f1
from .model import Design, ReportWriter, SliceEncoder
from .release import Pair, split_pairs
from .slices import read_slices


@dataclass(frozen=True)
class Schedule:
    regime: int = 100
    epochs: int = 3
    batch: int = 8
    rate: float = 2e-4
    seed: int = 1
    most_tokens: int = 512
    deltaread: str = "deltaread"


def encode_scan(encoder: SliceEncoder, path: Path, slices: int) -> Tensor:
    pixels = read_slices(path, slices, encoder.side).to(encoder.mean.device)
    return torch.cat([encoder(some) for some in pixels.split(8)]).cpu()


def train(pairs: list[Pair], design: Design, schedule: Schedule, out: Path) -> None:
    set_seed(schedule.seed)
    training, validation = split_pairs(pairs, schedule.regime, schedule.seed)
    # Fails now, and not after an epoch, if the scorer cannot be run.
    change_f1(schedule.deltaread, validation, [pair.report for pair in validation])
    out.mkdir(parents=True, exist_ok=True)
    accelerator = Accelerator(gradient_accumulation_steps=schedule.batch)
    device = accelerator.device

    # The encoder is frozen, so each scan passes through it once.
    encoder = SliceEncoder(design).to(device)
    scans = {path for pair in training + validation for path in (pair.baseline, pair.followup)}
    features = {path: encode_scan(encoder, path, design.slices) for path in sorted(scans)}
    writer = ReportWriter(design, encoder.width, torch.bfloat16 if device.type == "cuda" else torch.float32)
    del encoder

    def both(pair: Pair) -> tuple[Tensor, Tensor]:
        return features[pair.baseline].to(device), features[pair.followup].to(device)

    optimiser = torch.optim.AdamW([p for p in writer.parameters() if p.requires_grad], schedule.rate)
    steps = schedule.epochs * -(-len(training) // schedule.batch)
    rates = get_linear_schedule_with_warmup(optimiser, steps // 20, steps)
    places = DataLoader(range(len(training)), shuffle=True)
    model, optimiser, places, rates = accelerator.prepare(writer, optimiser, places, rates)

    history: list[dict[str, float]] = []
    for epoch in range(1, schedule.epochs + 1):
        model.train()
        losses = []
        for place in places:
            with accelerator.accumulate(model):
                pair = training[int(place)]
                loss = model(*both(pair), pair.report)
                accelerator.backward(loss)
                if accelerator.sync_gradients:
                    accelerator.clip_grad_norm_(model.parameters(), 1.0)
                optimiser.step()
                rates.step()
                optimiser.zero_grad()
            losses.append(loss.item())
        if accelerator.is_main_process:
            writer.eval()
            reports = [
                writer.tokenizer.decode(writer.write(*both(p), schedule.most_tokens)) for p in validation
            ]
            score = change_f1(schedule.deltaread, validation, reports)
            history.append({"epoch": epoch, "loss": sum(losses) / len(losses), "changeF1": score})
            print(f"epoch {epoch}: loss {history[-1]['loss']:.4f}, Change-F1 {score:.4f}", file=sys.stderr)
            # Of equal scores the later stands: it has seen more.
            best = max(history, key=lambda row: (row["changeF1"], row["epoch"]))
            if best is history[-1]:
                writer.save(out)
            record = {"trainingPairs": len(training), "validationPairs": len(validation), "best": best}
            (out / "history.json").write_text(json.dumps({**record, "epochs": history}, indent=2) + "\n")
        accelerator.wait_for_everyone()
