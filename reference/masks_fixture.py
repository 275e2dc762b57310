"""Writes lib/formats/masks/real-masks.fixture.json: what SimpleITK measures in the public abdomen.

Usage: python reference/masks_fixture.py DATA_FOLDER
"""

import gzip
import json
import re
import sys
from importlib import import_module
from pathlib import Path

sitk = import_module("SimpleITK")

FIXTURE = Path(__file__).parent.parent / "lib/formats/masks/real-masks.fixture.json"


def main(data: Path) -> None:
    labels_file = data / "abdomen/labels.nii.gz"
    scan = sitk.ReadImage(data / "abdomen/ct.nii.gz")
    labels = sitk.ReadImage(labels_file, sitk.sitkUInt8)
    header = gzip.decompress(labels_file.read_bytes()).decode("latin1")
    names = dict(re.findall(r'<Label Key="(\d+)"[^>]*><!\[CDATA\[(.*?)\]\]>', header))
    statistics = sitk.LabelIntensityStatisticsImageFilter()
    statistics.Execute(labels, scan)
    rows = {}
    for label in statistics.GetLabels():
        pieces = sitk.ConnectedComponentImageFilter()
        pieces.FullyConnectedOn()
        pieces.Execute(labels == label)
        rows[names[str(label)]] = [
            round(statistics.GetPhysicalSize(label) / 1000, 4),
            round(statistics.GetMean(label), 4),
            round(statistics.GetStandardDeviation(label), 4),
            pieces.GetObjectCount(),
            int(statistics.GetNumberOfPixelsOnBorder(label) > 0),
        ]
    columns = ["volumeCm3", "meanHu", "sdHu", "components", "onBorder"]
    FIXTURE.write_text(
        json.dumps(
            {
                "simpleItk": sitk.Version.VersionString(),
                "columns": columns,
                "rows": rows,
            }
        )
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
