"""The training loop, with hard negatives mined as it goes."""

import random
import sys
from collections import deque
from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

from .chests import Chest
from .geometry import lattice_mm
from .network import DeltaMed
from .nodules import Nodule
from .optimiser import Optimiser
from .samples import Example, Site, make_example, random_site

#: (side, batch size) in turn. The large patches teach what a tile looks like far from its padding.
BATCHES = ((32, 8), (32, 8), (32, 8), (48, 3))
HARD_SHARE = 0.3
REPORT_EVERY = 250


def lesion_loss(logits: Tensor, labels: Tensor, weights: Tensor) -> Tensor:
    entropy = functional.binary_cross_entropy_with_logits(logits, labels, weights)
    predicted = torch.sigmoid(logits) * weights
    overlap = 2 * (predicted * labels).sum() + 1
    return 10 * entropy + 1 - overlap / (predicted.sum() + (labels * weights).sum() + 1)


def false_alarm(example: Example, logits: Tensor) -> Site | None:
    """Where the network most believed in a lesion that was never pasted."""
    away = logits.amax(0).masked_fill((example.weights > 1) | (example.labels.amax(0) > 0), -9)
    score, index = away.flatten().max(0)
    if score < -0.5:
        return None
    offset_mm = lattice_mm(len(away)).reshape(-1, 3)[index]
    return Site(example.site.chest, example.site.centre_mm + offset_mm @ example.to_chest)


def fit(
    network: DeltaMed, chests: list[Chest], nodules: list[Nodule], steps: int, on_report: Callable[[], None]
) -> None:
    network.to(memory_format=torch.channels_last_3d).train()
    optimiser = Optimiser(network, steps)
    hard: deque[Site] = deque(maxlen=600)
    total = 0.0
    for step in range(1, steps + 1):
        side, count = BATCHES[step % len(BATCHES)]
        replays = [len(hard) > 50 and random.random() < HARD_SHARE for _ in range(count)]
        examples = []
        for replay in replays:
            site = random.choice(hard) if replay else random_site(random.choice(chests))
            site = Site(site.chest, site.centre_mm + 5 * torch.randn(3))
            lesions = random.choice((0, 1) if replay else (1, 2, 2, 3)) * (side // 24)
            examples.append(make_example(site, side, nodules, lesions))

        images = torch.stack([example.images for example in examples])
        labels = torch.stack([example.labels for example in examples])
        weights = torch.stack([example.weights for example in examples])[:, None]
        logits = network(images[:, :1], images[:, 1:]).contiguous()
        loss = lesion_loss(logits, labels, weights)
        network.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step(step)

        # A replay is not mined again, or the chests' own unmarked tumours would fill the list.
        for example, own, replay in zip(examples, logits.detach(), replays, strict=True):
            if not replay and (found := false_alarm(example, own)):
                hard.append(found)
        total += loss.item()
        if step % REPORT_EVERY == 0:
            print(f"step {step} of {steps}: loss {total / REPORT_EVERY:.4f}", file=sys.stderr, flush=True)
            total = 0.0
            on_report()
