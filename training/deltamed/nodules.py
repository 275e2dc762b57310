"""Lesions to paste: real nodules cut from their crops, and some drawn ones."""

import math
import random
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import SimpleITK as sitk
import torch
from scipy import ndimage
from torch import Tensor

from .chests import scan_files
from .geometry import lattice_mm, smooth_noise
from .network import SPACING_MM

LUNG_HU, TISSUE_HU = -850, 40


@dataclass(frozen=True)
class Nodule:
    #: [2, D, H, W]: the share of each voxel that is tissue, and the label.
    channels: Tensor
    half_extent_mm: Tensor
    #: From the array's middle to the label's centroid.
    centre_mm: Tensor
    #: Of a sphere of the label's volume.
    diameter_mm: float


def patient_of(path: Path) -> str:
    return path.name.split("_")[0].split(".")[0]


def is_held_out(patient: str) -> bool:
    """One patient in five, whatever else the folder holds."""
    return zlib.crc32(patient.encode()) % 5 == 0


def make_nodule(tissue: Tensor, label: Tensor, spacing_mm: Tensor) -> Nodule:
    half_extent_mm = (torch.tensor(label.shape[::-1]) - 1) / 2 * spacing_mm
    centre_mm = (label > 0.5).nonzero().float().mean(0).flip(0) * spacing_mm - half_extent_mm
    diameter_mm = (6 / math.pi * float(label.sum() * spacing_mm.prod())) ** (1 / 3)
    return Nodule(torch.stack([tissue, label]).float(), half_extent_mm, centre_mm, diameter_mm)


def load_nodule(image_path: Path, mask_path: Path) -> Nodule | None:
    """None for a nodule too small or too faint to learn from."""
    image = sitk.ReadImage(str(image_path), sitk.sitkFloat32)
    outline = sitk.GetArrayFromImage(sitk.ReadImage(str(mask_path))) > 0
    if not outline.any():
        return None
    hu = ndimage.gaussian_filter(sitk.GetArrayFromImage(image), (0, 0.6, 0.6))
    tissue = np.clip((hu - LUNG_HU) / (TISSUE_HU - LUNG_HU), 0, 1)
    dense = np.percentile(tissue[outline], 90)
    # The outlines are generous, so the label ends where the nodule fades into lung.
    label = outline & (ndimage.gaussian_filter(tissue, (0, 0.8, 0.8)) > 0.35 * dense)
    if dense < 0.2 or not label.any():
        return None
    feather = np.clip(1.6 * ndimage.gaussian_filter(outline.astype(np.float32), (0, 1, 1)), 0, 1)
    box = ndimage.find_objects((feather > 0.02).astype(np.uint8))[0]
    cut = [torch.from_numpy(np.pad(part[box], 1).astype(np.float32)) for part in (tissue * feather, label)]
    nodule = make_nodule(cut[0], cut[1], torch.tensor(image.GetSpacing()))
    return nodule if nodule.diameter_mm >= 4 else None


def load_nodules(folder: Path) -> tuple[list[Nodule], list[str]]:
    """The training nodules, and the patients held out. `folder` has image/ and mask/ with equal names."""
    files = scan_files(folder / "image")
    held_out = sorted({patient_of(path) for path in files if is_held_out(patient_of(path))})
    loaded = (load_nodule(f, folder / "mask" / f.name) for f in files if patient_of(f) not in held_out)
    return [nodule for nodule in loaded if nodule], held_out


def draw_nodule() -> Nodule:
    """A smooth or lumpy ball: solid, ground-glass or part-solid. Real crops have few of the last two."""
    side, radius_mm = 24, 11.0
    axes = 1 + 0.12 * torch.randn(3).clamp(-1.5, 1.5)
    reach = (lattice_mm(side) / axes).norm(dim=-1) / radius_mm
    reach = reach * (1 + random.uniform(0, 0.2) * smooth_noise(1, side, 6)[0])
    ball = torch.sigmoid((1 - reach) / random.uniform(0.03, 0.1))
    tissue = ball
    if random.random() < 0.45:
        tissue = ball * random.uniform(0.2, 0.55) * (1 + 0.2 * smooth_noise(1, side, 10)[0])
        if random.random() < 0.3:
            tissue = tissue.maximum(torch.sigmoid((random.uniform(0.3, 0.6) - reach) / 0.06))
    return make_nodule(tissue.clamp(0, 1), (reach < 1).float(), torch.full((3,), SPACING_MM))
