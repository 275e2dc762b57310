"""The dull reasons why two scans of one chest differ: breath, contrast, motion, kernel, thickness, dose."""

import random
from functools import cache

import torch
from torch import Tensor

from .geometry import log_uniform, separable, smooth_noise
from .network import SPACING_MM

THICKNESSES_MM = (0.0, 0.0, 0.0, 2.0, 2.5, 2.5, 3.0, 5.0)


@cache
def blur_matrix(side: int, sigma_voxels: float) -> Tensor:
    axis = torch.arange(side)
    return torch.softmax(-0.5 * ((axis[:, None] - axis) / sigma_voxels) ** 2, dim=1)


def slab_matrix(side: int, thickness_mm: float) -> Tensor:
    """Averages into thick slices at a random phase, then interpolates back."""
    if thickness_mm == 0:
        return torch.eye(side)
    step = thickness_mm / SPACING_MM
    centres = torch.arange(-step * random.random(), side + step, step)
    apart = (centres[:, None] - torch.arange(side)).abs()
    average = torch.softmax(-0.5 * (apart / (0.35 * step)) ** 2, dim=1)
    return (1 - apart / step).clamp(min=0).T @ average


def vary_patient(hu: Tensor) -> Tensor:
    """Lung density follows the breath, patchily; blood follows the contrast agent."""
    air = (-hu / 850).clamp(0, 1)
    patchiness = smooth_noise(1, len(hu), random.choice((2, 3, 4)))[0] * log_uniform(5, 45)
    hu = hu + air * (random.uniform(-60, 90) + patchiness)
    return hu + (1 - air) * random.gauss(0, 35) + hu.clamp(0, 400) * random.uniform(-0.7, 0.5)


def acquire(hu: Tensor, thickness_mm: float) -> Tensor:
    side = len(hu)
    in_plane = blur_matrix(side, random.choice((0.2, 0.2, 0.4, 0.5, 0.6, 0.8)))
    if random.random() < 0.25:
        in_plane = torch.eye(side) + random.uniform(0.2, 0.7) * (torch.eye(side) - blur_matrix(side, 0.8))
    if random.random() < 0.1:
        # The heartbeat doubles edges.
        shift = random.choice((1, 2))
        hu = hu.clone()
        hu[..., shift:-shift] = 0.5 * (hu[..., 2 * shift :] + hu[..., : -2 * shift])
    noisy = hu + torch.randn_like(hu) * log_uniform(5, 50)
    return separable(noisy, slab_matrix(side, thickness_mm), in_plane)
