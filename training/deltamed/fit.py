"""The training loop, with hard negatives mined as it goes."""

import sys
import time
from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

from .atlas import Atlas, Sites
from .network import DeltaMed
from .nodules import Bank
from .optimiser import Optimiser
from .samples import Batch, make_batch

#: (side, share of the batch size) in turn. The app looks closer at these sizes, and searches in larger tiles.
SHAPES = ((48, 1), (32, 3), (48, 1), (72, 0.3))
HARD_SHARE = 0.25
HARD_SITES = 4096
REPORT_EVERY = 250


def lesion_loss(logits: Tensor, batch: Batch) -> Tensor:
    entropy = functional.binary_cross_entropy_with_logits(logits, batch.labels, batch.weights)
    predicted = torch.sigmoid(logits) * batch.weights
    overlap = 2 * (predicted * batch.labels).sum() + 1
    return 40 * entropy + 1 - overlap / (predicted.sum() + (batch.labels * batch.weights).sum() + 1)


class HardSites:
    """A ring of the spots where the network most believed in a lesion that was never pasted."""

    def __init__(self, atlas: Atlas) -> None:
        self.sites = atlas.random_sites(HARD_SITES)
        self.filled = 0

    def replay(self, sites: Sites, count: int) -> None:
        """Replaces the first `count` sites."""
        chosen = torch.randint(min(max(self.filled, 64), HARD_SITES), (count,))
        sites.chests[:count] = self.sites.chests[chosen]
        sites.centres_mm[:count] = self.sites.centres_mm[chosen] + 5 * torch.randn(count, 3)

    def mine(self, sites: Sites, batch: Batch, logits: Tensor, replayed: int) -> None:
        """A replay is not mined again, or the chests' own unmarked nodules would fill the ring."""
        empty = (batch.weights[:, 0] == 1) & (batch.labels.amax(1) == 0)
        scores, voxels = logits.amax(1).masked_fill(~empty, -99).flatten(1).max(1)
        worst = scores[replayed:].topk(max(1, len(scores) // 10)).indices + replayed
        slots = (self.filled + torch.arange(len(worst))) % HARD_SITES
        self.sites.chests[slots] = sites.chests[worst]
        self.sites.centres_mm[slots] = batch.points_mm.flatten(1, 3)[worst, voxels[worst]]
        self.filled += len(worst)


def fit(
    network: DeltaMed, atlas: Atlas, bank: Bank, steps: int, batch_size: int, on_report: Callable[[int], None]
) -> None:
    network.to(memory_format=torch.channels_last_3d).train()
    optimiser = Optimiser(network, steps)
    hard = HardSites(atlas)
    total, started = torch.zeros(()), time.monotonic()
    for step in range(1, steps + 1):
        side, share = SHAPES[step % len(SHAPES)]
        count = max(1, round(batch_size * share))
        replayed = int(HARD_SHARE * count)
        sites = atlas.random_sites(count)
        hard.replay(sites, replayed)
        batch = make_batch(atlas, bank, sites, side, torch.where(torch.arange(count) < replayed, 0.4, 1))

        with torch.autocast("cuda", torch.bfloat16, enabled=total.is_cuda):
            logits = network(batch.images[:, :1], batch.images[:, 1:])
        logits = logits.float().contiguous()
        loss = lesion_loss(logits, batch)
        network.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step(step)
        hard.mine(sites, batch, logits.detach(), replayed)

        total += loss.detach()
        if step % REPORT_EVERY == 0:
            progress = f"loss {total.item() / REPORT_EVERY:.4f}, {time.monotonic() - started:.0f} s"
            print(f"step {step} of {steps}: {progress}", file=sys.stderr, flush=True)
            total.zero_()
            on_report(step)
