"""Reads folders of chests and nodules into a corpus."""

import csv
from pathlib import Path

import numpy as np
import SimpleITK as sitk
from numpy.typing import NDArray
from scipy import ndimage

from .corpus import KNOWN_LESION, LUNG, Chest, Corpus, Crop, split_of, to_bytes
from .scan_files import scan_files, scan_name

#: As the app does, thin voxels are averaged up to about the network's spacing.
LARGEST_BIN_MM = 1.65

#: x, y and z in LPS millimetres, and the radius.
Ball = list[float]


def read_image(path: Path) -> sitk.Image:
    try:
        return sitk.ReadImage(str(path), sitk.sitkFloat32)
    except RuntimeError as error:
        raise ValueError(f"{path} cannot be read as a scan.") from error


def binned(image: sitk.Image, level_mm: float) -> sitk.Image:
    return sitk.BinShrink(image, [max(1, int(level_mm / spacing)) for spacing in image.GetSpacing()])


def read_chest(path: Path) -> sitk.Image:
    image = sitk.Clamp(sitk.DICOMOrient(read_image(path), "LPS"), sitk.sitkFloat32, -1024, 1500)
    return binned(image, LARGEST_BIN_MM)


def lung_mask(hu: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Large air spaces that reach no corner of a slice; the air around the body always does."""
    labels, _ = ndimage.label(ndimage.gaussian_filter(hu, 1) < -500)
    sizes = np.bincount(labels.ravel())
    sizes[0] = 0
    sizes[labels[:, [0, 0, -1, -1], [0, -1, 0, -1]]] = 0
    mask: NDArray[np.bool_] = (sizes > 0.2 * sizes.max())[labels]
    return mask


def make_chest(name: str, images: list[sitk.Image], known: list[Ball]) -> Chest:
    views = np.stack([sitk.GetArrayFromImage(image) for image in images])
    spacing_mm = list(images[0].GetSpacing())
    regions = LUNG * lung_mask(views[0]).astype(np.uint8)
    if np.count_nonzero(regions) * np.prod(spacing_mm) < 500_000:
        raise ValueError(f"{name} shows less than half a litre of lung.")
    indices: tuple[NDArray[np.int64], ...] = np.indices(regions.shape, sparse=True)[::-1]
    for *point_mm, radius_mm in known:
        centre = images[0].TransformPhysicalPointToContinuousIndex(point_mm)
        squares = sum(((i - c) * mm) ** 2 for i, c, mm in zip(indices, centre, spacing_mm, strict=True))
        regions[squares < radius_mm**2] = KNOWN_LESION
    return Chest(name, spacing_mm, to_bytes(views), regions)


def read_pair(folder: Path) -> list[sitk.Image]:
    """Two same-day scans, aligned by demons. What still differs is real misregistration, and no change."""
    files = scan_files(folder)
    if len(files) != 2:
        raise ValueError(f"{folder} must hold two scans, and holds {len(files)}.")
    fixed, moving = (read_chest(path) for path in files)
    transform = sitk.Transform()
    for level_mm, iterations in ((12.5, 40), (6.5, 30), (4, 10)):
        small = [binned(image, level_mm) for image in (fixed, sitk.Resample(moving, fixed))]
        grid = (small[0].GetSize(), small[0].GetOrigin(), small[0].GetSpacing(), small[0].GetDirection())
        start = sitk.TransformToDisplacementField(transform, sitk.sitkVectorFloat64, *grid)
        demons = sitk.FastSymmetricForcesDemonsRegistrationFilter()
        demons.SetNumberOfIterations(iterations)
        demons.SetStandardDeviations(1.5)
        transform = sitk.DisplacementFieldTransform(demons.Execute(*small, start))
    return [fixed, sitk.Resample(moving, fixed, transform, sitk.sitkLinear, 0, sitk.sitkFloat32, True)]


def read_known_lesions(path: Path | None) -> dict[str, list[Ball]]:
    balls: dict[str, list[Ball]] = {}
    for line, row in enumerate(csv.DictReader(path.read_text("utf-8-sig").splitlines() if path else []), 2):
        try:
            ball = [float(row[column]) for column in ("x", "y", "z", "radius_mm")]
            balls.setdefault(row["chest"], []).append(ball)
        except (KeyError, TypeError, ValueError) as error:
            raise ValueError(f"{path}, line {line}: expected chest,x,y,z,radius_mm.") from error
    return balls


def patient_of(path: Path) -> str:
    return scan_name(path).split("_")[0]


def read_crop(path: Path) -> Crop:
    image, mask = read_image(path), read_image(path.parent.with_name("mask") / path.name)
    if image.GetSize() != mask.GetSize():
        raise ValueError(f"{path} and its mask differ in size.")
    outline = (sitk.GetArrayFromImage(mask) > 0).astype(np.uint8)
    return Crop(patient_of(path), list(image.GetSpacing()), to_bytes(sitk.GetArrayFromImage(image)), outline)


def read_corpus(chests: Path, pairs: list[Path], nodules: Path, known_lesions: Path | None) -> Corpus:
    known = read_known_lesions(known_lesions)
    singles = [
        make_chest(scan_name(f), [read_chest(f)], known.get(scan_name(f), [])) for f in scan_files(chests)
    ]
    paired = [make_chest(folder.name, read_pair(folder), known.get(folder.name, [])) for folder in pairs]
    files = scan_files(nodules / "image")
    patients = sorted({patient_of(path) for path in files})
    return Corpus(
        singles + paired,
        [read_crop(path) for path in files if split_of(patient_of(path)) == "training"],
        {split: [p for p in patients if split_of(p) == split] for split in ("validation", "test")},
    )
