"""PyTorch's answer to a synthetic input, for the tests that compare ONNX Runtime with it."""

import hashlib
import json
from pathlib import Path

import torch
from torch import Tensor

from .network import DeltaMed, Probabilities, normalise

#: Unequal sides, so that swapped axes cannot pass.
SIZE = (32, 24, 16)
KEEP_EVERY = 13


def parity_input(radius_voxels: int) -> Tensor:
    """A ball in textured lung. Whole numbers only, so that lib/testing/deltamed-parity.ts can repeat it."""
    z, y, x = torch.meshgrid(*(torch.arange(side) for side in SIZE[::-1]), indexing="ij")
    inside = (x - 18) ** 2 + (y - 11) ** 2 + (z - 8) ** 2 <= radius_voxels**2
    texture = (7 * x + 13 * y + 29 * z + x * y) % 41
    return normalise((torch.where(inside, 0, -870) + texture).float())[None, None]


def write_parity_fixture(network: DeltaMed, weights: Path, path: Path) -> None:
    radii = (3, 5)
    with torch.no_grad():
        output = Probabilities(network).eval()(*(parity_input(radius) for radius in radii))
    fixture = {
        "weightsSha256": hashlib.sha256(weights.read_bytes()).hexdigest(),
        "size": SIZE,
        "radiiVoxels": radii,
        "keepEvery": KEEP_EVERY,
        "probabilities": [round(value, 6) for value in output.flatten()[::KEEP_EVERY].tolist()],
    }
    path.write_text(json.dumps(fixture, separators=(",", ":")) + "\n")
