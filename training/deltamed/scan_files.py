"""Finds the scans in a folder, without reading them."""

from pathlib import Path

SCAN_SUFFIXES = (".nii", ".nii.gz", ".mha", ".nrrd")


def scan_files(folder: Path) -> list[Path]:
    files = sorted(path for path in folder.iterdir() if path.name.endswith(SCAN_SUFFIXES))
    if not files:
        raise ValueError(f"{folder} holds no scan ({', '.join(SCAN_SUFFIXES)}).")
    return files


def scan_name(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem
