"""The dull reasons why two scans of one chest differ: breath, contrast, motion, kernel, thickness, dose."""

import torch
from torch import Tensor

from .geometry import (
    blur_matrices,
    chance,
    each,
    lattice_mm,
    log_uniform,
    one_of,
    random_orientations,
    separable,
    smooth_noise,
    transformed,
    uniform,
)
from .network import SPACING_MM


def random_thicknesses_mm(count: int) -> Tensor:
    return one_of(count, 1.0, 1.0, 1.0, 1.0, 2.0, 2.5, 2.5, 3.0, 5.0)


def slab_matrices(side: int, thicknesses_mm: Tensor) -> Tensor:
    """Each averages into thick slices at a random phase, then interpolates back."""
    step = (thicknesses_mm / SPACING_MM).clamp(min=1)[:, None, None]
    centres = step * (torch.arange(side + 1)[:, None] - torch.rand_like(step))
    apart = (centres - torch.arange(side)).abs()
    average = torch.softmax(-0.5 * (apart / (0.33 * step)) ** 2, dim=2)
    slabs = (1 - apart / step).clamp(min=0).mT @ average
    return torch.where(step > 1, slabs, torch.eye(side))


def vary_patient(hu: Tensor) -> Tensor:
    """Lung density follows the breath, patchily; blood follows the contrast agent; vessels swell."""
    count, side = hu.shape[:2]
    air = (-hu / 850).clamp(0, 1)
    patchiness = smooth_noise(count, side, side // 12 + 1) * each(log_uniform(count, 4, 45))
    breath = torch.where(chance(count, 0.85), uniform(count, -60, 70), uniform(count, 70, 190))
    calibre = air * (1 - air) * each(130 * torch.randn(count))
    contrast = (1 - air) * each(35 * torch.randn(count)) + hu.clamp(0, 400) * each(uniform(count, -0.7, 0.5))
    return hu + air * (each(breath) + patchiness) + calibre + contrast


def add_bands(hu: Tensor, share: float) -> Tensor:
    """Thin curved plates, as of atelectasis or a thickened fissure. They come and go, and are no nodules."""
    count, side = hu.shape[:2]
    points = lattice_mm(side) + each(torch.randn(count, 3) * side * SPACING_MM / 5)
    along, across, depth = transformed(points, random_orientations(count, 0)).unbind(-1)
    depth = depth + 1.5 * smooth_noise(count, side, side // 12 + 1)
    extent = (along / each(uniform(count, 20, 50))) ** 2 + (across / each(uniform(count, 8, 30))) ** 2
    plate = torch.exp(-((depth / each(uniform(count, 0.7, 1.6))) ** 2) - extent**2)
    return hu + plate * each(chance(count, share) * uniform(count, 0.2, 0.9)) * (-hu).clamp(min=0)


def acquire(hu: Tensor, thicknesses_mm: Tensor) -> Tensor:
    count, side = hu.shape[:2]
    identity = torch.eye(side)
    soft = blur_matrices(side, one_of(count, 0.2, 0.2, 0.4, 0.5, 0.6, 0.8))
    edges = identity - blur_matrices(side, torch.full((1,), 0.8))
    sharp = identity + uniform(count, 0.2, 0.9)[:, None, None] * edges
    in_plane = torch.where(chance(count, 0.3)[:, None, None], sharp, soft)
    # The heartbeat doubles edges.
    doubled = torch.cat([hu[..., 1:], hu[..., -1:]], -1) + torch.cat([hu[..., :1], hu[..., :-1]], -1)
    hu = torch.where(each(chance(count, 0.1)), doubled / 2, hu)
    noisy = hu + torch.randn_like(hu) * each(log_uniform(count, 4, 50))
    return separable(noisy, slab_matrices(side, thicknesses_mm), in_plane)
