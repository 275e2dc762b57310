"""Sampling and random draws, a batch at a time, on PyTorch's default device. Points are (x, y, z) in mm."""

from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from .network import SPACING_MM


@cache
def constant(*values: float) -> Tensor:
    """Kept, because a copy to a GPU waits for all that is queued there."""
    return torch.tensor(values)


@cache
def cube_indices(side: int) -> Tensor:
    """[side, side, side, 3]: each voxel's (x, y, z)."""
    axis = torch.arange(side)
    return torch.stack(torch.meshgrid(axis, axis, axis, indexing="ij")[::-1], dim=-1)


@cache
def lattice_mm(side: int) -> Tensor:
    """Voxel centres around the patch's own centre."""
    return (cube_indices(side) - (side - 1) / 2) * SPACING_MM


def each(values: Tensor) -> Tensor:
    """Lets [N, ...] values meet [N, D, H, W, ...] patches."""
    return values[:, None, None, None]


def transformed(points: Tensor, matrices: Tensor) -> Tensor:
    """[N, ..., 3] rows, each by its example's matrix. Three products beat a matrix product this thin."""
    rows = matrices.view(len(matrices), *[1] * (points.dim() - 2), 3, 3)
    result = points[..., :1] * rows[..., 0, :]
    return result.addcmul_(points[..., 1:2], rows[..., 1, :]).addcmul_(points[..., 2:], rows[..., 2, :])


def sample(volumes: Tensor, unit_points: Tensor) -> Tensor:
    """Trilinear values of [N, C, D, H, W]; -1 and 1 are the first and last voxels' centres, 0 lies beyond."""
    return functional.grid_sample(volumes, unit_points, align_corners=True)


def separable(volumes: Tensor, along_z: Tensor, in_plane: Tensor) -> Tensor:
    """Applies one matrix, or one an example, along each axis of [N, D, H, W]: quicker than a convolution."""
    count, depth, height, _ = volumes.shape
    side = in_plane.shape[-2]
    rows = (volumes.flatten(1, 2) @ in_plane.mT).view(count, depth, height, side)
    columns = (rows.mT.flatten(1, 2) @ in_plane.mT).view(count, depth, side, side).mT
    return (along_z @ columns.flatten(2)).view(count, -1, side, side)


def blur_matrices(side: int, sigma_voxels: Tensor) -> Tensor:
    axis = torch.arange(side)
    return torch.softmax(-0.5 * ((axis[:, None] - axis) / sigma_voxels[:, None, None]) ** 2, dim=2)


@cache
def stretch_matrix(side: int, nodes: int) -> Tensor:
    apart = torch.linspace(0, nodes - 1, side)[:, None] - torch.arange(nodes)
    weights = torch.exp(-2 * apart**2)
    return weights / weights.norm(dim=1, keepdim=True)


def smooth_noise(count: int, side: int, nodes: int) -> Tensor:
    """[count, side, side, side] of unit variance."""
    stretch = stretch_matrix(side, nodes)
    return separable(torch.randn(count, nodes, nodes, nodes), stretch, stretch)


def uniform(count: int, low: float, high: float) -> Tensor:
    return low + (high - low) * torch.rand(count)


def log_uniform(count: int, low: float, high: float) -> Tensor:
    return low * (high / low) ** torch.rand(count)


def chance(count: int, probability: float) -> Tensor:
    return torch.rand(count) < probability


def one_of(count: int, *values: float) -> Tensor:
    return constant(*values)[torch.randint(len(values), (count,))]


def random_orientations(count: int, upright_share: float) -> Tensor:
    """Rotations and reflections. An upright one keeps the z axis, and so the blur of thick slices."""
    upright = chance(count, upright_share)[:, None]
    first = functional.normalize(torch.randn(count, 3) * (1 - upright * constant(0.0, 0.0, 1.0)))
    other = torch.randn(count, 3) * (1 - upright * constant(0.0, 0.0, 1.0))
    second = functional.normalize(other - first * (first * other).sum(1, keepdim=True))
    third = torch.linalg.cross(first, second) * one_of(count, -1.0, 1.0)[:, None]
    return torch.stack([first, second, third], dim=1)
