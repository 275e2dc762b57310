"""Change-F1 from the app's own scorer, so that training and the leaderboard cannot disagree."""

import json
import shlex
import subprocess
import tempfile
from pathlib import Path

from .release import Pair


def change_f1(command: str, pairs: list[Pair], reports: list[str]) -> float:
    """An undefined score, where neither side has an event, counts as 0."""
    with_events = all(pair.events is not None for pair in pairs)
    tables: dict[str, list[dict[str, object]]] = {
        "reference": [{"events": pair.events} if with_events else {"text": pair.report} for pair in pairs],
        "predictions": [{"text": report} for report in reports],
    }
    with tempfile.TemporaryDirectory() as folder:
        words = [*shlex.split(command), "score", "delta", "--json"]
        for name, rows in tables.items():
            file = Path(folder, f"{name}.jsonl")
            file.write_text(
                "".join(json.dumps({"patient_id": f"p{n}", **row}) + "\n" for n, row in enumerate(rows))
            )
            words += [f"--{name}", str(file)]
        try:
            done = subprocess.run(words, capture_output=True, text=True, check=False)
        except FileNotFoundError as error:
            raise ValueError(f"There is no command {words[0]}. Name DeltaRead's with --deltaread.") from error
    if done.returncode != 0:
        raise ValueError(f"Scoring failed: {done.stderr.strip()}")
    return float(json.loads(done.stdout)["changeF1"] or 0)
