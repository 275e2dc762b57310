"""Sampling and random fields. Points are (x, y, z) in millimetres."""

import random
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from .network import SPACING_MM


@cache
def lattice_mm(side: int) -> Tensor:
    """[side, side, side, 3] voxel centres around the patch's own centre."""
    axis = (torch.arange(side) - (side - 1) / 2) * SPACING_MM
    return torch.stack(torch.meshgrid(axis, axis, axis, indexing="ij")[::-1], dim=-1)


def sample(volume: Tensor, unit_points: Tensor, padding: str) -> Tensor:
    """Trilinear values of a [C, D, H, W] volume; -1 and 1 are its first and last voxels' centres."""
    return functional.grid_sample(volume[None], unit_points[None], padding_mode=padding, align_corners=True)[
        0
    ]


def separable(volume: Tensor, along_z: Tensor, in_plane: Tensor) -> Tensor:
    """Applies one matrix along each of the last three axes: much quicker than a 3D convolution."""
    planes = in_plane @ (volume @ in_plane.T)
    return (along_z @ planes.flatten(-2)).unflatten(-1, planes.shape[-2:])


@cache
def stretch_matrix(side: int, nodes: int) -> Tensor:
    return functional.interpolate(torch.eye(nodes)[None], side, mode="linear", align_corners=True)[0].T


def smooth_noise(channels: int, side: int, nodes: int) -> Tensor:
    stretch = stretch_matrix(side, nodes)
    return separable(torch.randn(channels, nodes, nodes, nodes), stretch, stretch)


def random_orientation() -> Tensor:
    """A rotation or a reflection."""
    matrix, _ = torch.linalg.qr(torch.randn(3, 3))
    return matrix * torch.tensor([random.choice((-1.0, 1.0)) for _ in range(3)])


def log_uniform(low: float, high: float) -> float:
    return float(low * (high / low) ** random.random())
