"""Reads CT-ΔBench pairs from a release that the app exported: its zip, or the folder that it unpacks to."""

import json
import math
import random
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any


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


def read_rows(release: Path, name: str) -> list[dict[str, Any]]:
    if not release.is_dir() and not zipfile.is_zipfile(release):
        raise ValueError(f"{release} is neither a release's zip nor its folder.")
    file = (release if release.is_dir() else zipfile.Path(release)) / name
    # Not splitlines(): a report may hold a line separator that JSON leaves unescaped.
    lines = file.read_text(encoding="utf-8-sig").split("\n") if file.exists() else []
    return [json.loads(line) for line in lines if line.strip()]


def pair_key(row: dict[str, Any]) -> tuple[str, str | None, str | None]:
    return row["patient_id"], row.get("VolumeName_A"), row.get("VolumeName_B")


def read_pairs(release: Path, volumes: Path) -> list[Pair]:
    """Cases without two scans are passed over. A release holds no scans: `volumes` has them by name."""
    reports = read_rows(release, "ct-deltabench/reports.jsonl")
    reports = [row for row in reports if row["VolumeName_A"] and row["VolumeName_B"]]
    if not reports:
        raise ValueError(f"{release} has no report on a pair of scans in ct-deltabench/reports.jsonl.")
    splits = {row["patient_id"]: row["split"] for row in read_rows(release, "provenance/reports.jsonl")}
    events = {pair_key(row): row["events"] for row in read_rows(release, "ct-deltabench/events.jsonl")}
    files = {path.name: path for path in volumes.rglob("*")}
    if missing := sorted({name for row in reports for name in pair_key(row)[1:]} - set(files), key=str):
        raise ValueError(f"{volumes} lacks {len(missing)} of the release's scans, such as {missing[0]}.")
    return [
        Pair(
            row["patient_id"],
            files[row["VolumeName_A"]],
            files[row["VolumeName_B"]],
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
