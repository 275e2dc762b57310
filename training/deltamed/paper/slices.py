"""A scan as the encoder sees it. lib/domain/deltamed/paper/slices.ts does the same in the app."""

from pathlib import Path

import SimpleITK as sitk
import torch
from torch import Tensor
from torch.nn import functional

from ..read_scans import read_image

#: Red, green and blue, as MedGemma shows CT.
WINDOWS_HU = ((-1024, 1024), (-135, 215), (0, 80))


def read_slices(path: Path, count: int, side: int) -> Tensor:
    """[count, 3, side, side] from 0 to 1: the middle slice of each of `count` equal slabs, feet first."""
    hu = torch.from_numpy(sitk.GetArrayFromImage(sitk.DICOMOrient(read_image(path), "LPS")))
    chosen = hu[[(2 * n + 1) * len(hu) // (2 * count) for n in range(count)]].clamp(min=-1024)
    resized = functional.interpolate(chosen[:, None], (side, side), mode="bilinear")
    return torch.cat([((resized - low) / (high - low)).clamp(0, 1) for low, high in WINDOWS_HU], dim=1)
