"""A batch of examples: two views of a spot in a chest, misregistered, with lesions pasted in."""

from dataclasses import dataclass

import torch
from torch import Tensor

from .atlas import Atlas, Sites
from .corpus import KNOWN_LESION
from .geometry import chance, each, lattice_mm, log_uniform, random_orientations, smooth_noise, transformed
from .lesions import SMALLEST_MM, Canvas, paste_lesions
from .network import HEADS, normalise
from .nodules import Bank
from .scanner import acquire, add_bands, random_thicknesses_mm, vary_patient

#: By the patch's side: the least and greatest diameter of each lesion, and how often it is pasted.
LESIONS = {
    32: ((SMALLEST_MM, 18, 0.8), (SMALLEST_MM, 10, 0.3)),
    48: ((9, 32, 0.7), (SMALLEST_MM, 16, 0.7), (SMALLEST_MM, 11, 0.6)),
    72: ((22, 56, 0.6), (8, 24, 0.7), (SMALLEST_MM, 16, 0.7), (SMALLEST_MM, 16, 0.7), (SMALLEST_MM, 11, 0.7)),
}


@dataclass(frozen=True)
class Batch:
    #: [N, 2, D, H, W]
    images: Tensor
    #: [N, 3, D, H, W], as is `weights`.
    labels: Tensor
    weights: Tensor
    #: [N, D, H, W, 3]: where each voxel lies in its chest.
    points_mm: Tensor


def random_field(count: int, side: int, node_voxels: int) -> Tensor:
    return smooth_noise(3 * count, side, side // node_voxels + 1).unflatten(0, (count, 3)).movedim(1, -1)


def misregistration_mm(count: int, side: int) -> Tensor:
    """A shift, a strain and a local warp: mostly 1 to 3 mm, sometimes far more."""
    severity = torch.where(chance(count, 0.85), log_uniform(count, 0.2, 1.2), log_uniform(count, 1.2, 2.2))
    strain = transformed(lattice_mm(side).expand(count, -1, -1, -1, -1), 0.025 * torch.randn(count, 3, 3))
    shift = strain + 0.75 * random_field(count, side, 10) + each(0.9 * torch.randn(count, 3))
    return shift * each(severity[:, None])


def make_batch(atlas: Atlas, bank: Bank, sites: Sites, side: int, lesion_shares: Tensor) -> Batch:
    count = len(sites.chests)
    # Few chests must stand for many: turn, stretch and bend them, and scale their vessels.
    to_chest = random_orientations(count, 0.5) + 0.08 * torch.randn(count, 3, 3)
    to_chest *= log_uniform(count, 0.65, 1.25)[:, None, None]
    first_mm = lattice_mm(side) + random_field(count, side, 16) * each(2.5 * torch.rand(count, 1))
    shift_mm = misregistration_mm(count, side)
    points_mm = [transformed(p, to_chest) + each(sites.centres_mm) for p in (first_mm, first_mm + shift_mm)]
    view = torch.randint(2, (count,))
    hu = torch.cat(
        [atlas.hu_at(sites.chests, v, p) for v, p in zip((view, 1 - view), points_mm, strict=True)]
    )
    hu = add_bands(vary_patient(hu), 0.08).unflatten(0, (2, count))

    regions = atlas.regions_at(sites.chests, points_mm[1])
    canvas = Canvas(
        hu, torch.zeros(len(HEADS), *regions.shape), torch.ones(regions.shape), regions, shift_mm, []
    )
    for low_mm, high_mm, share in LESIONS[side]:
        paste_lesions(canvas, bank, torch.rand(count) < share * lesion_shares, low_mm, high_mm)

    first = random_thicknesses_mm(count)
    thicknesses_mm = torch.cat([first, torch.where(chance(count, 0.55), first, random_thicknesses_mm(count))])
    images = normalise(acquire(hu.flatten(0, 1), thicknesses_mm)).unflatten(0, (2, count))
    # A chest's own tumour did not change, but nobody outlined it.
    outlined = canvas.weights * (regions != KNOWN_LESION)
    weights = torch.stack([outlined, outlined, canvas.weights], 1)
    return Batch(images.movedim(0, 1), canvas.labels.movedim(0, 1), weights, points_mm[1])
