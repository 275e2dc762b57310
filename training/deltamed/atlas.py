"""All training chests in one volume, so that a batch of patches is cut in one call."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from .corpus import LOWEST_HU, LUNG, STEP_HU, Chest
from .geometry import constant, each, sample

SITES_A_CHEST = 50_000


@dataclass(frozen=True)
class Sites:
    """Patch centres: [N] chests, and [N, 3] millimetres from each one's first voxel."""

    chests: Tensor
    centres_mm: Tensor


class Atlas:
    """The views are stacked along z. Each chest's regions lie where its first view does."""

    def __init__(self, chests: list[Chest]) -> None:
        height, width = (max(chest.regions.shape[axis] for chest in chests) for axis in (1, 2))
        depth = sum(len(chest.views) * len(chest.regions) for chest in chests)
        self.hu = torch.zeros(depth, height, width)
        self.regions = torch.zeros(depth, height, width, dtype=torch.uint8)
        starts, sites, z = [], [], 0
        for chest in chests:
            d, h, w = chest.regions.shape
            starts.append([z, z + d * (len(chest.views) - 1)])
            self.regions[z : z + d, :h, :w] = torch.tensor(chest.regions)
            for view in chest.views:
                self.hu[z : z + d, :h, :w] = torch.tensor(view).float() * STEP_HU + LOWEST_HU
                z += d
            voxels = torch.tensor(np.argwhere(chest.regions == LUNG)[:, ::-1].copy())
            sites.append(
                voxels[torch.randint(len(voxels), (SITES_A_CHEST,))] * torch.tensor(chest.spacing_mm)
            )
        self.starts = torch.tensor(starts)
        self.sites_mm = torch.stack(sites)
        self.spacings_mm = torch.tensor([chest.spacing_mm for chest in chests])
        self.last_indices = torch.tensor([chest.regions.shape[::-1] for chest in chests]) - 1.0
        self.half_size = (torch.tensor([width, height, depth]) - 1) / 2

    def random_sites(self, count: int) -> Sites:
        chests = torch.randint(len(self.starts), (count,))
        return Sites(chests, self.sites_mm[chests, torch.randint(SITES_A_CHEST, (count,))])

    def indices(self, chests: Tensor, views: Tensor, points_mm: Tensor) -> Tensor:
        """Beyond its edge a scan repeats the edge, as it does in the app."""
        inside = (points_mm / each(self.spacings_mm[chests])).clamp_(min=0)
        start = self.starts[chests, views][:, None] * constant(0.0, 0.0, 1.0)
        return inside.clamp_(max=each(self.last_indices[chests])).add_(each(start))

    def hu_at(self, chests: Tensor, views: Tensor, points_mm: Tensor) -> Tensor:
        unit = self.indices(chests, views, points_mm).div_(self.half_size).sub_(1)
        return sample(self.hu[None, None], unit.flatten(0, 1)[None]).view(points_mm.shape[:-1])

    def regions_at(self, chests: Tensor, points_mm: Tensor) -> Tensor:
        x, y, z = self.indices(chests, torch.zeros_like(chests), points_mm).round_().long().unbind(-1)
        return self.regions[z, y, x]
