"""Calibrates a model with the app's own pipeline, which is what turns the network's answers into events."""

import random
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from .scan_files import scan_files, scan_name

CHECKOUT = Path(__file__).resolve().parents[2]
SCRIPT = "bench/model-calibrate.ts"


@dataclass(frozen=True)
class Calibration:
    #: The chests and pairs that training must leave alone.
    names: list[str]
    command: list[str]

    def run(self, model: Path) -> None:
        if subprocess.run([*self.command, str(model.resolve())], cwd=CHECKOUT, check=False).returncode != 0:
            raise ValueError(f"The model in {model} is trained, but its calibration failed.")


def plan_calibration(
    names: list[str], chests: Path, pairs: list[Path], nodules: Path, left_out: list[str], seed: int
) -> Calibration:
    """Finds what would stop it before hours of training. Without names, the seed draws a chest."""
    singles = {scan_name(file): file for file in scan_files(chests)}
    folders = {folder.name: folder for folder in pairs}
    if not names:
        free = sorted(set(singles) - set(left_out))
        if len(free) < 2:
            raise ValueError("No chest can be spared for calibration. Add one, or give --no-calibration.")
        names = [random.Random(seed).choice(free)]
    if unknown := set(names) - set(singles) - set(folders):
        raise ValueError(f"There is no chest named {', '.join(sorted(unknown))}.")
    if both := set(names) & set(left_out):
        raise ValueError(f"{', '.join(sorted(both))} cannot be both left out for testing and calibrated on.")

    node, tsx = shutil.which("node"), CHECKOUT / "node_modules" / "tsx" / "dist" / "cli.mjs"
    if not node or not tsx.exists() or not (CHECKOUT / SCRIPT).exists():
        raise ValueError(
            "Calibration needs Node and a DeltaRead checkout after `npm ci`. "
            "Run this in its training folder, or give --no-calibration."
        )
    command = [node, str(tsx), SCRIPT, f"--nodules={nodules.resolve()}"]
    for name in names:
        flag, path = ("pair", folders[name]) if name in folders else ("chest", singles[name])
        command.append(f"--{flag}={path.resolve()}")
    return Calibration(names, command)
