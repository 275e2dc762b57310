"""Reads CT-ΔBench pairs from a release that the app exported: its zip, or the folder that it unpacks to."""

import json
import math
import random
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

FORMAT = 1


@dataclass(frozen=True)
class Pair:
    patient: str
    baseline: Path
    followup: Path
    #: As the model is to write it.
    report: str
    #: The release's own events, where it has them.
    events: list[dict[str, str]] | None
    #: In lower case; empty where the patient has none.
    split: str


def read_text(release: Path, name: str) -> str:
    """Empty where the release lacks the file."""
    if not release.is_dir() and not zipfile.is_zipfile(release):
        raise ValueError(f"{release} is neither a release's zip nor its folder.")
    file = (release if release.is_dir() else zipfile.Path(release)) / name
    return file.read_text(encoding="utf-8-sig") if file.exists() else ""


def read_rows(release: Path, name: str) -> list[dict[str, Any]]:
    # Not splitlines(): a report may hold a line separator that JSON leaves unescaped.
    return [json.loads(line) for line in read_text(release, name).split("\n") if line.strip()]


def check_format(release: Path) -> None:
    found = json.loads(read_text(release, "manifest.json") or "{}").get("format", FORMAT)
    if found != FORMAT:
        raise ValueError(f"{release} is a release of format {found}, and this trainer reads format {FORMAT}.")


def files_by_name(folder: Path) -> dict[str, list[Path]]:
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Unpack the release's Scans zip, and name its folder.")
    files: dict[str, list[Path]] = {}
    for path in folder.rglob("*"):
        files.setdefault(path.name, []).append(path)
    return files


def pair_key(row: dict[str, Any]) -> tuple[str, str | None, str | None]:
    return row["patient_id"], row.get("VolumeName_A"), row.get("VolumeName_B")


def read_pairs(release: Path, volumes: Path) -> list[Pair]:
    """Cases without two scans are passed over. A release holds no scans: `volumes` has them by name."""
    check_format(release)
    provenance = read_rows(release, "provenance/reports.jsonl")
    files = files_by_name(volumes)
    # A case that came as text alone names volumes that the app never had, though the team may.
    text_only = {pair_key(row) for row in provenance if not (row["scan_sha256_A"] and row["scan_sha256_B"])}
    reports = [
        row
        for row in read_rows(release, "ct-deltabench/reports.jsonl")
        if all(pair_key(row)) and (pair_key(row) not in text_only or set(pair_key(row)[1:]) <= files.keys())
    ]
    if not reports:
        raise ValueError(f"{release} has no report on a pair of scans in ct-deltabench/reports.jsonl.")
    splits = {row["patient_id"]: row["split"] for row in provenance}
    events = {pair_key(row): row["events"] for row in read_rows(release, "ct-deltabench/events.jsonl")}
    names = {row[column] for row in reports for column in ("VolumeName_A", "VolumeName_B")}
    if missing := sorted(names - set(files)):
        raise ValueError(f"{volumes} lacks {len(missing)} of the release's scans, such as {missing[0]}.")
    if doubtful := sorted(name for name in names if len(files[name]) > 1):
        raise ValueError(f"{volumes} has several files named {doubtful[0]}. Use the release's own Scans zip.")
    return [
        Pair(
            row["patient_id"],
            files[row["VolumeName_A"]][0],
            files[row["VolumeName_B"]][0],
            f"Difference Findings: {row['Findings_EN']}\nDifference Impression: {row['Impressions_EN']}",
            events.get(pair_key(row), events.get((row["patient_id"], None, None))),
            (splits.get(row["patient_id"]) or "").lower(),
        )
        for row in reports
    ]


def shuffled_patients(pairs: list[Pair], seed: int) -> list[str]:
    patients = sorted({pair.patient for pair in pairs})
    random.Random(seed).shuffle(patients)
    return patients


def split_pairs(pairs: list[Pair], regime_percent: int, seed: int) -> tuple[list[Pair], list[Pair]]:
    """Training and validation pairs, by patient. Any other split is in neither, and regimes are nested."""
    validation = [pair for pair in pairs if pair.split.startswith(("val", "dev"))]
    pool = [pair for pair in pairs if pair.split == "" or pair.split.startswith("train")]
    patients = shuffled_patients(pool, seed)
    if not validation:
        held = math.ceil(len(patients) / 10)
        validation = [pair for pair in pool if pair.patient in patients[:held]]
        patients = patients[held:]
    chosen = set(patients[: math.ceil(len(patients) * regime_percent / 100)])
    if not chosen or not validation:
        raise ValueError("The release needs a patient to train on and another to validate on.")
    return [pair for pair in pool if pair.patient in chosen], validation
