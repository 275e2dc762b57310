"""What training needs of the scans, as plain arrays indexed [z, y, x]. Spacings are (x, y, z)."""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

#: One byte a voxel. The step is below any scanner's noise, and the top lies above the network's window.
LOWEST_HU, STEP_HU = -1024, 8
#: The values of `Chest.regions`.
OTHER, LUNG, KNOWN_LESION = 0, 1, 2

Bytes = NDArray[np.uint8]
Split = Literal["training", "validation", "test"]


@dataclass(frozen=True)
class Chest:
    name: str
    spacing_mm: list[float]
    #: [1, D, H, W] for one scan; [2, D, H, W] for a registered same-day pair.
    views: Bytes
    regions: Bytes


@dataclass(frozen=True)
class Crop:
    """A real nodule amid its own lung."""

    patient: str
    spacing_mm: list[float]
    image: Bytes
    outline: Bytes


@dataclass(frozen=True)
class Corpus:
    chests: list[Chest]
    #: Of training patients only.
    crops: list[Crop]
    #: The patients of the other two splits.
    held_out: dict[str, list[str]]


def split_of(patient: str) -> Split:
    """Two patients in ten are for testing and one is for validation, whatever else the folder holds."""
    tenth = zlib.crc32(patient.encode()) % 10
    return "test" if tenth % 5 == 0 else "validation" if tenth == 1 else "training"


def to_bytes(hu: NDArray[np.float32]) -> Bytes:
    return np.asarray(np.rint((hu - LOWEST_HU) / STEP_HU).clip(0, 255), dtype=np.uint8)


def save_corpus(corpus: Corpus, path: Path) -> None:
    index = {
        "chests": [[chest.name, chest.spacing_mm] for chest in corpus.chests],
        "crops": [[crop.patient, crop.spacing_mm] for crop in corpus.crops],
        "heldOut": corpus.held_out,
    }
    arrays = [array for chest in corpus.chests for array in (chest.views, chest.regions)]
    arrays += [array for crop in corpus.crops for array in (crop.image, crop.outline)]
    with path.open("wb") as file:
        np.savez_compressed(file, *arrays, index=json.dumps(index))


def load_corpus(path: Path) -> Corpus:
    with np.load(path) as file:
        index = json.loads(str(file["index"]))
        arrays = (file[f"arr_{n}"] for n in range(len(file.files) - 1))
        chests = [Chest(name, mm, next(arrays), next(arrays)) for name, mm in index["chests"]]
        crops = [Crop(patient, mm, next(arrays), next(arrays)) for patient, mm in index["crops"]]
    return Corpus(chests, crops, index["heldOut"])
