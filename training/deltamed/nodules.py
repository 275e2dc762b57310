"""The bank of lesions to paste: real nodules cut from their crops, and some drawn ones."""

import math

import numpy as np
import torch
from scipy import ndimage
from torch import Tensor

from .corpus import LOWEST_HU, STEP_HU, Crop
from .geometry import chance, cube_indices, each, sample, smooth_noise, uniform

LUNG_HU, TISSUE_HU = -850, 40
#: Each lesion fills a cube of this side, whose half-width is REACH of its diameters.
SIDE, REACH = 40, 1.15
DRAWN_COUNT = 300
DRAWN_SHARE = 0.2
SMALLEST_MM = 3.5
FAINTEST_TISSUE = 0.13
#: Above this share of tissue around it, a nodule lies on the chest wall, which must not be pasted with it.
WALL_SHARE = 0.06


def bank_offsets() -> Tensor:
    """From a lesion's centre, in diameters."""
    return (cube_indices(SIDE) * (2 / (SIDE - 1)) - 1) * REACH


def cut_out(crop: Crop) -> tuple[Tensor, float] | None:
    """Four channels (tissue, outline, surroundings, label) and the diameter. None if too small or faint."""
    outline = crop.outline > 0
    if not outline.any():
        return None
    spacing_mm = np.array(crop.spacing_mm)
    per_mm = 1 / spacing_mm[::-1]
    hu = ndimage.gaussian_filter(crop.image * float(STEP_HU) + LOWEST_HU, 0.4 * per_mm)
    tissue = np.clip((hu - LUNG_HU) / (TISSUE_HU - LUNG_HU), 0, 1)
    dense = np.percentile(tissue[outline], 90)
    # The outlines are generous, so the label ends where the nodule fades into lung.
    label = outline & (ndimage.gaussian_filter(tissue, 0.6 * per_mm) > 0.35 * min(dense, 0.9))
    diameter_mm = float(np.cbrt(6 / math.pi * label.sum() * spacing_mm.prod()))
    if dense < FAINTEST_TISSUE or diameter_mm < SMALLEST_MM:
        return None

    away_mm = ndimage.distance_transform_edt(~outline, sampling=spacing_mm[::-1])
    near = np.clip(1.5 - away_mm / (2 + 0.25 * diameter_mm), 0, 1)
    ring = (near > 0) & ~outline
    surroundings = near if ring.any() and (tissue[ring] > 0.75).mean() < WALL_SHARE else outline
    soft = [ndimage.gaussian_filter(np.pad(mask, 1) * 1.0, 0.5 * per_mm) for mask in (outline, label)]
    channels = np.stack([np.pad(tissue, 1), soft[0], np.pad(surroundings, 1), soft[1]]).astype(np.float32)
    centre_mm = (np.argwhere(label).mean(0)[::-1] + 1) * spacing_mm
    half_mm = (np.array(channels.shape[:0:-1]) - 1) / 2 * spacing_mm
    unit = (bank_offsets() * diameter_mm + torch.tensor(centre_mm)) / torch.tensor(half_mm) - 1
    return sample(torch.tensor(channels)[None], unit[None].float())[0], diameter_mm


def draw_nodules(count: int) -> Tensor:
    """Smooth or lumpy balls: solid, ground-glass, part-solid or hollow. Real crops have few but the first."""
    axes = 1 + 0.13 * torch.randn(count, 3).clamp(-1.5, 1.5)
    axes /= axes.prod(1, keepdim=True) ** (1 / 3)
    reach = 2 * (bank_offsets() / each(axes)).norm(dim=-1)
    reach *= 1 + each(uniform(count, -0.06, 0.16).clamp(min=0)) * smooth_noise(count, SIDE, 9).clamp(-2, 2)
    ball = torch.sigmoid((1 - reach) / each(uniform(count, 0.03, 0.12)))
    core = torch.sigmoid((each(uniform(count, 0.3, 0.65)) - reach) / 0.06)
    haze = each(uniform(count, 0.16, 0.55)) * (
        1 + each(uniform(count, 0, 0.25)) * smooth_noise(count, SIDE, 16)
    )
    hazy = haze.maximum(core * each(chance(count, 0.3)))
    tissue = torch.where(each(chance(count, 0.5)), hazy, 1 - core * each(chance(count, 0.12)))
    everywhere = torch.sigmoid((1.15 - reach) / 0.03)
    return torch.stack(
        [(tissue * ball).clamp(0, 1), everywhere, everywhere, torch.sigmoid((1 - reach) / 0.04)], 1
    )


class Bank:
    def __init__(self, crops: list[Crop]) -> None:
        real = [nodule for nodule in map(cut_out, crops) if nodule]
        if not real:
            raise ValueError("No nodule is left to train on.")
        self.real_count = len(real)
        self.channels = torch.cat(
            [torch.stack([channels for channels, _ in real]), draw_nodules(DRAWN_COUNT)]
        )
        self.log_diameters = torch.tensor([diameter_mm for _, diameter_mm in real]).log()

    def choose(self, diameters_mm: Tensor) -> Tensor:
        """Prefers nodules of about that size: one that is blown up is blurred as no real one is."""
        count = len(diameters_mm)
        misfit = ((diameters_mm.clamp(max=24).log()[:, None] - self.log_diameters) / 0.35) ** 2 / 2
        real = (misfit + torch.empty_like(misfit).exponential_().log()).argmin(1)
        drawn = self.real_count + torch.randint(DRAWN_COUNT, (count,))
        return self.channels[torch.where(chance(count, DRAWN_SHARE), drawn, real)]
