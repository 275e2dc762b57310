"""Chests to draw patches from. Arrays are indexed [z, y, x] and points are (x, y, z), as in grid_sample."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import SimpleITK as sitk
import torch
from numpy.typing import NDArray
from scipy import ndimage
from torch import Tensor

SCAN_SUFFIXES = (".nii", ".nii.gz", ".mha", ".nrrd")


@dataclass(frozen=True)
class Chest:
    """Two aligned views of one chest: one scan twice, or a registered real pair."""

    views: tuple[Tensor, Tensor]
    spacing_mm: Tensor
    lung_points_mm: Tensor


def scan_files(folder: Path) -> list[Path]:
    files = sorted(path for path in folder.iterdir() if path.name.endswith(SCAN_SUFFIXES))
    if not files:
        raise ValueError(f"{folder} holds no scan ({', '.join(SCAN_SUFFIXES)}).")
    return files


def scan_name(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem


def read_hu(path: Path) -> sitk.Image:
    image = sitk.DICOMOrient(sitk.ReadImage(str(path), sitk.sitkFloat32), "LPS")
    return sitk.Clamp(image, sitk.sitkFloat32, -1024, 1500)


def lung_mask(hu: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Large air spaces that reach no corner of a slice; the air around the body always does."""
    labels, _ = ndimage.label(ndimage.gaussian_filter(hu, 1) < -500)
    sizes = np.bincount(labels.ravel())
    sizes[0] = 0
    sizes[labels[:, [0, 0, -1, -1], [0, -1, 0, -1]]] = 0
    mask: NDArray[np.bool_] = (sizes > 0.2 * sizes.max())[labels]
    return mask


def make_chest(first: sitk.Image, second: sitk.Image, source: Path) -> Chest:
    arrays = [sitk.GetArrayFromImage(image) for image in (first, second)]
    spacing_mm = torch.tensor(first.GetSpacing())
    voxels = np.argwhere(lung_mask(arrays[0]))
    if len(voxels) * float(spacing_mm.prod()) < 500_000:
        raise ValueError(f"{source} shows less than half a litre of lung.")
    points = torch.from_numpy(voxels[::7, ::-1].copy()) * spacing_mm
    return Chest((torch.from_numpy(arrays[0]), torch.from_numpy(arrays[1])), spacing_mm, points)


def load_chest(path: Path) -> Chest:
    image = read_hu(path)
    return make_chest(image, image, path)


def load_pair(folder: Path) -> Chest:
    """Two same-day scans, aligned by demons. What still differs is real misregistration, and no change."""
    files = scan_files(folder)
    if len(files) != 2:
        raise ValueError(f"{folder} must hold two scans, and holds {len(files)}.")
    fixed, moving = (read_hu(path) for path in files)
    transform = sitk.Transform()
    for level_mm, iterations in ((12, 40), (6, 30), (4, 10)):
        factors = [max(1, round(level_mm / spacing)) for spacing in fixed.GetSpacing()]
        small = [sitk.BinShrink(image, factors) for image in (fixed, sitk.Resample(moving, fixed))]
        start = sitk.TransformToDisplacementField(
            transform,
            sitk.sitkVectorFloat64,
            small[0].GetSize(),
            small[0].GetOrigin(),
            small[0].GetSpacing(),
            small[0].GetDirection(),
        )
        demons = sitk.FastSymmetricForcesDemonsRegistrationFilter()
        demons.SetNumberOfIterations(iterations)
        demons.SetStandardDeviations(1.5)
        transform = sitk.DisplacementFieldTransform(demons.Execute(*small, start))
    aligned = sitk.Resample(moving, fixed, transform, sitk.sitkLinear, 0, sitk.sitkFloat32, True)
    return make_chest(fixed, aligned, folder)
