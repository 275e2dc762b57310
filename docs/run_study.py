"""Drives a DeltaRead study through its API.

Usage, with DELTAREAD_URL and DELTAREAD_TOKEN set:
  python run_study.py start NAME COHORT_FOLDER
  python run_study.py collect NAME OUT_FOLDER
"""

import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import requests

Json = dict[str, Any]


class DeltaRead:
    def __init__(self, url: str, token: str) -> None:
        self.url = url.rstrip("/")
        self.session = requests.Session()
        self.session.headers["Authorization"] = f"Bearer {token}"

    def send(self, method: str, path: str, **options: Any) -> requests.Response:
        reply = self.session.request(method, urljoin(f"{self.url}/api/v1/", path), timeout=600, **options)
        if not reply.ok:
            error = reply.json()["error"]
            raise RuntimeError(f"{error['code']}: {error['message']}")
        return reply

    def get(self, path: str, **query: object) -> Json:
        return dict(self.send("GET", path, params=query).json())

    def post(self, path: str, **body: object) -> Json:
        return dict(self.send("POST", path, json=body).json())

    def rows(self, path: str | None, field: str) -> Iterator[Json]:
        """Every row of a list, page after page."""
        while path:
            reply = self.send("GET", path)
            yield from reply.json()[field]
            path = reply.links.get("next", {}).get("url")

    def download(self, path: str, file: Path) -> None:
        with self.send("GET", path, stream=True) as reply, file.open("wb") as out:
            out.writelines(reply.iter_content(2**20))


def wait_for(api: DeltaRead, job: str, state: str) -> None:
    while (status := api.get(job))["state"] != state:
        if status["state"] in ("failed", "cancelled"):
            raise RuntimeError(f"The import {status['state']}: {status['error']}")
        time.sleep(0.5)


def import_cohort(api: DeltaRead, study: str, folder: Path) -> None:
    job = "imports/" + api.post(f"{study}/imports")["importId"]
    for file in sorted(each for each in folder.rglob("*") if each.is_file()):
        with file.open("rb") as body:
            api.send("PUT", f"{job}/files", params={"path": file.relative_to(folder).as_posix()}, data=body)
    api.post(f"{job}/analyse")
    wait_for(api, job, "preview")
    preview = api.get(f"{job}/preview")
    print(f"Importing {preview['cases']} cases of {preview['patients']} patients.")
    api.post(f"{job}/commit")
    wait_for(api, job, "done")


def freeze_protocol(api: DeltaRead, study: str) -> None:
    """Two physicians rate the report and the events of every case."""
    newest = api.get(f"{study}/protocol")["versions"][0]
    protocol = {**newest["protocol"], "kinds": ["report", "events"]}
    design = {
        "format": 1,
        "template": "deltaValidation",
        "role": "physician",
        "sources": "benchmark",
        "seed": 1,
        "sampleSize": None,
        "split": None,
        "needsScans": True,
        "onePerPatient": True,
        "stratifyBy": "none",
        "strataShares": "proportional",
        "readersPerCase": 2,
        "allocation": "balanced",
        "repeats": 0,
        "washoutDays": 14,
        "planted": 0,
        "plantKinds": [],
    }
    setup = {"protocol": protocol, "design": design}
    api.post(f"{study}/protocol/versions", setup=setup, follows=newest["version"])


def start(api: DeltaRead, name: str, cohort: Path) -> None:
    study = "studies/" + api.post("studies", name=name, deltaMed="off")["studyId"]
    import_cohort(api, study, cohort)
    freeze_protocol(api, study)
    for _ in range(2):
        print("Invitation:", api.url + api.post(f"{study}/invitations", role="physician")["path"])


def collect(api: DeltaRead, name: str, out: Path) -> None:
    study = "studies/" + {each["name"]: each["id"] for each in api.rows("studies", "studies")}[name]
    states = [read["state"] for read in api.rows(f"{study}/schedule", "reads")]
    print(f"{states.count('submitted')} of {len(states)} reads are submitted.")
    for table in api.get(f"{study}/results", section="overview")["tables"]:
        print(f"\n{table['title']}")
        for row in table["rows"]:
            print(row["label"], *(cell["text"] for cell in row["cells"]), sep="\t")
    out.mkdir(parents=True, exist_ok=True)
    for export in ("responses.csv", "measurements.zip"):
        api.download(f"{study}/{export}", out / export)


if __name__ == "__main__":
    if len(sys.argv) != 4 or sys.argv[1] not in ("start", "collect"):
        sys.exit(__doc__)
    step = start if sys.argv[1] == "start" else collect
    step(
        DeltaRead(os.environ["DELTAREAD_URL"], os.environ["DELTAREAD_TOKEN"]), sys.argv[2], Path(sys.argv[3])
    )
