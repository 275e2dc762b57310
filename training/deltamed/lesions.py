"""Pastes lesions into both dates of a batch, and labels them."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from .corpus import LUNG
from .geometry import (
    chance,
    constant,
    cube_indices,
    each,
    log_uniform,
    random_orientations,
    sample,
    transformed,
    uniform,
)
from .network import SPACING_MM
from .nodules import LUNG_HU, REACH, TISSUE_HU, Bank

SMALLEST_MM = 4.5
SPOTS_TRIED = 24
SHELL_POINTS = 20


@dataclass(frozen=True)
class Canvas:
    """A batch in the making. `hu` has a first axis of dates, and `labels` one of heads."""

    hu: Tensor
    labels: Tensor
    weights: Tensor
    regions: Tensor
    #: From a voxel of the second date to the same anatomy in the first.
    shift_mm: Tensor
    #: Centres in voxels and radii in mm of what has been pasted.
    taken: list[tuple[Tensor, Tensor]]


def draw_diameters_mm(count: int, low_mm: float, high_mm: float) -> tuple[Tensor, Tensor]:
    """[2, N] diameters, 0 where absent, and whether each lesion changed."""
    large = log_uniform(count, low_mm, high_mm)
    kind = torch.rand(count)
    shrunk = (large / log_uniform(count, 1.22, 2.5)).minimum(large - 1.8)
    resized = (kind >= 0.3) & (kind < 0.68) & (shrunk >= 4)
    small = torch.where(resized, shrunk, large / uniform(count, 1, 1.05)) * (kind >= 0.3)
    pair = torch.stack([large, small])
    return torch.where(chance(count, 0.5), pair, pair.flip(0)), resized | (kind < 0.3)


def choose_spots(canvas: Canvas, diameters_mm: Tensor) -> tuple[Tensor, Tensor]:
    """A centre in voxels for each example, and whether it is usable. It seeks vessels and the pleura."""
    count, side = canvas.regions.shape[:2]
    rows = torch.arange(count)[:, None]
    margin = (diameters_mm / SPACING_MM / 2).clamp(max=side / 2 - 2)[:, None, None]
    spots = margin + torch.rand(count, SPOTS_TRIED, 3) * (side - 1 - 2 * margin)
    shell = functional.normalize(torch.randn(SHELL_POINTS, 3)) * each(diameters_mm / SPACING_MM / 2 + 1)
    x, y, z = (spots[:, :, None] + shell).round().clamp(0, side - 1).long().unbind(-1)
    around = canvas.regions[rows[..., None], z, y, x]
    lung_share = (around == LUNG).float().mean(2)
    x, y, z = spots.round().long().unbind(-1)
    on_vessel = canvas.hu[1][rows, z, y, x] > -600
    usable = (lung_share >= 0.5) & (around.amax(2) == LUNG) & (~on_vessel | (lung_share >= 0.7))
    for centres, radii_mm in canvas.taken:
        apart_mm = (spots - centres[:, None]).norm(dim=2) * SPACING_MM
        usable &= apart_mm > (1.2 * (radii_mm + diameters_mm / 2) + 3)[:, None]
    wish = torch.rand(count, 1)
    wished = torch.where(wish < 0.2, on_vessel, (wish < 0.4) & (lung_share < 0.75))
    score, best = (usable * (1 + wished + torch.rand(count, SPOTS_TRIED))).max(1)
    return spots[rows[:, 0], best], score > 0


def box_around(centres: Tensor, box: int, side: int) -> tuple[Tensor, Tensor]:
    """Each box voxel's place in its flattened patch, and its offset from the centre in mm."""
    corners = (centres - (box - 1) / 2).round().clamp(0, side - box).long()
    indices = cube_indices(box)
    strides = constant(1, side, side * side)
    places = (indices * strides).sum(-1).flatten() + (corners * strides).sum(1, keepdim=True)
    return places, (indices + each(corners - centres)) * SPACING_MM


def raise_to(patches: Tensor, places: Tensor, values: Tensor) -> None:
    flat = patches.flatten(1)
    flat.scatter_(1, places, flat.gather(1, places).maximum(values.flatten(1)))


def paste_lesions(canvas: Canvas, bank: Bank, wanted: Tensor, low_mm: float, high_mm: float) -> None:
    """Adds one lesion to each example that wants one and has room."""
    count, side = canvas.regions.shape[:2]
    box = min(side, round(2 * high_mm / SPACING_MM))
    diameters_mm, changed = draw_diameters_mm(count, low_mm, high_mm)
    largest_mm = diameters_mm.amax(0)
    spots, usable = choose_spots(canvas, largest_mm)
    usable &= wanted
    canvas.taken.append((spots, torch.where(usable, largest_mm / 2, -99)))
    x, y, z = spots.round().long().unbind(-1)
    centres = (spots + canvas.shift_mm[torch.arange(count), z, y, x] / SPACING_MM, spots)

    shapes = bank.choose(largest_mm)
    orientations = random_orientations(count, 0.5)
    tissue_hu = torch.where(chance(count, 0.94), uniform(count, -30, 110), uniform(count, 150, 600))
    opacity = uniform(count, 0.8, 1.2)
    # No one way of pasting may become the sign of a lesion.
    edge, with_surroundings, covers = uniform(count, 1, 2.5), chance(count, 0.4), chance(count, 0.4)
    for date, diameter_mm in enumerate(diameters_mm):
        present = usable & (diameter_mm > 0)
        size_mm = torch.where(diameter_mm > 0, diameter_mm, largest_mm.clamp(max=9))
        # Lesions seldom grow evenly about their centre, or keep their shape.
        drift = torch.randn(count, 3) * (0.2 + 0.07 * (largest_mm - size_mm))[:, None] / SPACING_MM
        bend = (0.025 + 0.04 * changed)[:, None, None] * torch.randn(count, 3, 3)
        places, offsets_mm = box_around(centres[date] + drift, box, side)
        unit = transformed(offsets_mm, (orientations + bend) / (REACH * size_mm)[:, None, None])
        tissue, outline, surroundings, label = sample(shapes, unit).unbind(1)

        mask = (outline * each(edge)).clamp(max=1).maximum(surroundings * each(with_surroundings))
        tissue = (tissue * each(opacity * uniform(count, 0.93, 1.07))).clamp(max=1)
        hu = canvas.hu[date].flatten(1).gather(1, places).view_as(tissue)
        own_hu = LUNG_HU + tissue * each(tissue_hu - LUNG_HU)
        gain = tissue * (each(tissue_hu.clamp(min=TISSUE_HU)) - hu)
        gain = torch.where(each(covers), (own_hu - hu).maximum(0.7 * gain), gain)
        raise_to(canvas.hu[date], places, hu + gain * mask * each(present))
        raise_to(canvas.labels[date], places, label * each(present))
        raise_to(canvas.labels[2], places, label * each(present & changed))
        # Small lesions have few voxels. Their rim weighs as much as their inside, so sizes stay unbiased.
        near = offsets_mm.norm(dim=-1) < each(size_mm / 2 + 2.5)
        raise_to(canvas.weights, places, near * each(usable * ((17 / size_mm) ** 1.7).clamp(min=1.01)))
