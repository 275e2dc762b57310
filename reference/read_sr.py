"""Prints, as JSON, what highdicom finds in measurement reports.

Usage: python reference/read_sr.py IMAGES.json REPORT.dcm...

IMAGES.json is the DICOMweb metadata of the images that the reports refer to.
"""

import json
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

hd = import_module("highdicom")
pydicom = import_module("pydicom")

Json = dict[str, object]


def place_of(item: Any, images: dict[str, Any]) -> Json:
    """Pixels are turned into millimetres by the geometry of the image that they refer to."""
    if item.ValueType == "SCOORD3D":
        frame = item.frame_of_reference_uid
        image = next(each for each in images.values() if frame == each.FrameOfReferenceUID)
        points = item.value
    else:
        image = images[item.ContentSequence[0].ReferencedSOPSequence[0].ReferencedSOPInstanceUID]
        points = hd.spatial.ImageToReferenceTransformer.for_image(image)(item.value)
    return {
        "kind": f"{item.ValueType} {item.GraphicType}",
        "seriesUid": image.SeriesInstanceUID,
        "pointsMm": points.tolist(),
    }


def texts_of(item: Any) -> dict[str, str]:
    children = getattr(item, "ContentSequence", [])
    return {child.name.meaning: child.value for child in children if child.ValueType == "TEXT"}


def group_of(group: Any, images: dict[str, Any]) -> Json:
    region = getattr(group, "roi", None)
    return {
        "trackingId": group.tracking_identifier,
        "trackingUid": group.tracking_uid,
        "texts": texts_of(group[0]),
        "region": None if region is None else place_of(region, images),
        "numbers": [
            {
                "name": (each.derivation or each.name).meaning,
                "value": each.value,
                "unit": each.unit.value,
                "texts": texts_of(each[0]),
                "places": [place_of(item, images) for item in each.referenced_coordinates],
            }
            for each in group.get_measurements()
        ],
    }


def report_of(path: str, images: dict[str, Any]) -> Json:
    document = hd.sr.srread(path)
    report = document.content
    assert isinstance(report, hd.sr.MeasurementReport)
    evidence = [images[instance] for _, _, instance, _ in document.get_evidence()]
    for keyword in ("PatientID", "PatientName", "StudyInstanceUID"):
        assert all(image[keyword].value == document[keyword].value for image in evidence), keyword
    groups = report.get_image_measurement_groups() + report.get_planar_roi_measurement_groups()
    return {
        "observer": str(report.get_observer_contexts()[0].observer_identifying_attributes.name),
        "completion": document.CompletionFlag,
        "images": len(evidence),
        "groups": [
            group_of(group, images) for group in sorted(groups, key=lambda it: it.tracking_identifier)
        ],
    }


def main(metadata: str, *paths: str) -> None:
    pydicom.config.settings.reading_validation_mode = pydicom.config.RAISE
    datasets = [pydicom.Dataset.from_json(each) for each in json.loads(Path(metadata).read_text())]
    images = {image.SOPInstanceUID: image for image in datasets}
    print(json.dumps([report_of(path, images) for path in paths]))


if __name__ == "__main__":
    main(*sys.argv[1:])
