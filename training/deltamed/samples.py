"""One training example: two views of a spot in a chest, misregistered, with lesions pasted in."""

import random
from dataclasses import dataclass

import torch
from torch import Tensor

from .chests import Chest
from .geometry import lattice_mm, log_uniform, random_orientation, sample, smooth_noise
from .network import HEADS, SPACING_MM, normalise
from .nodules import Nodule, draw_nodule
from .scanner import THICKNESSES_MM, acquire, vary_patient


@dataclass(frozen=True)
class Site:
    chest: Chest
    centre_mm: Tensor


@dataclass(frozen=True)
class Example:
    site: Site
    #: Takes an offset from the patch's centre, as a row, into the chest.
    to_chest: Tensor
    images: Tensor
    labels: Tensor
    weights: Tensor


def random_site(chest: Chest) -> Site:
    return Site(chest, chest.lung_points_mm[random.randrange(len(chest.lung_points_mm))])


def misregistered(side: int) -> Tensor:
    """A patch's points after a shift, a strain and a local warp: mostly 1 to 3 mm, sometimes far more."""
    severity = log_uniform(0.3, 1.3) if random.random() < 0.85 else 2.0
    warp = smooth_noise(3, side, side // 8).permute(1, 2, 3, 0)
    strain = torch.eye(3) + 0.025 * severity * torch.randn(3, 3)
    return lattice_mm(side) @ strain + severity * (warp + 0.9 * torch.randn(3))


def lesion_diameters_mm() -> list[float]:
    """At each date; 0 where absent."""
    kind = random.random()
    if kind < 0.35:
        diameters = [0.0, log_uniform(4.5, 28)]
    elif kind < 0.65:
        small = log_uniform(4, 20)
        diameters = [small, min(32, max(small + 2, small * log_uniform(1.25, 2.3)))]
    else:
        size = log_uniform(4.5, 26)
        diameters = [size, size * random.uniform(1, 1.04)]
    random.shuffle(diameters)
    return diameters


def paste_lesion(example: Example, points_mm: list[Tensor], nodules: list[Nodule]) -> None:
    """Adds one lesion to the example's HU, labels and weights, if a free spot in the lung turns up."""
    side = example.images.shape[-1]
    diameters = lesion_diameters_mm()
    largest = max(diameters)
    core = max(1, round(largest / SPACING_MM / 3))
    for _ in range(8):
        index = [random.randrange(4, side - 4) for _ in range(3)]
        near = tuple(slice(max(0, i - core), i + core + 1) for i in index)
        if (example.images[0][near] > -400).float().mean() < 0.35 and example.weights[near].max() == 1:
            break
    else:
        return

    # A nodule blown up far beyond its own size is blurred in a way that no real one is.
    fitting = [n for n in random.choices(nodules, k=20) if 0.5 < largest / n.diameter_mm < 1.9]
    nodule = fitting[0] if fitting and random.random() < 0.78 else draw_nodule()
    reach = round(0.9 * largest / SPACING_MM) + 4
    box = tuple(slice(max(0, i - reach), i + reach + 1) for i in index)
    centre_mm = lattice_mm(side)[tuple(index)]
    orientation = random_orientation()
    tissue_hu = random.uniform(-20, 110) if random.random() < 0.93 else 400
    opacity = random.uniform(0.75, 1.2)
    changed = min(diameters) < largest / 1.1

    for date, diameter_mm in enumerate(diameters):
        if diameter_mm == 0:
            continue
        # Lesions seldom grow evenly about their centre.
        drift_mm = torch.randn(3) * (0.3 + 0.1 * (largest - diameter_mm))
        shape = (orientation + 0.03 * torch.randn(3, 3)) * (nodule.diameter_mm / diameter_mm)
        inside_mm = (points_mm[date][box] - centre_mm - drift_mm) @ shape + nodule.centre_mm
        tissue, label = sample(nodule.channels, inside_mm / nodule.half_extent_mm, "zeros")
        hu = example.images[date][box]
        hu += (tissue * opacity).clamp(max=1) * (tissue_hu - hu).clamp(min=0)
        for head in (date, 2) if changed else (date,):
            example.labels[head][box] = example.labels[head][box].maximum(label)

    # Small lesions have few voxels. Their rim weighs as much as their inside, so sizes stay unbiased.
    around = (lattice_mm(side)[box] - centre_mm).norm(dim=-1) < largest / 2 + 3
    weight = max(1.01, (18 / largest) ** 1.5)
    example.weights[box] = example.weights[box].maximum(around * weight)


def make_example(site: Site, side: int, nodules: list[Nodule], lesion_count: int) -> Example:
    chest = site.chest
    # Few chests must stand for many: turn them, and scale their vessels.
    upright = torch.diag(torch.tensor([random.choice((-1.0, 1.0)) for _ in range(3)]))
    turn = random_orientation() if random.random() < 0.5 else upright + 0.08 * torch.randn(3, 3)
    to_chest = turn * log_uniform(0.7, 1.2)
    half_extent_mm = (torch.tensor(chest.views[0].shape[::-1]) - 1) / 2 * chest.spacing_mm
    points_mm = [lattice_mm(side), misregistered(side)]
    views = [
        sample(view[None], (points @ to_chest + site.centre_mm) / half_extent_mm - 1, "border")[0]
        for view, points in zip(random.sample(chest.views, 2), points_mm, strict=True)
    ]
    images = torch.stack([vary_patient(view) for view in views])
    shape = (side, side, side)
    example = Example(site, to_chest, images, torch.zeros(len(HEADS), *shape), torch.ones(shape))
    for _ in range(lesion_count):
        paste_lesion(example, points_mm, nodules)

    thickness_mm = random.choice(THICKNESSES_MM)
    for date in range(2):
        own_mm = thickness_mm if random.random() < 0.6 else random.choice(THICKNESSES_MM)
        images[date] = normalise(acquire(images[date], own_mm))
    if random.random() < 0.5:
        return Example(site, to_chest, images.flip(0), example.labels[[1, 0, 2]], example.weights)
    return example
