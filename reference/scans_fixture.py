"""Writes what SimpleITK and pydicom read from each lossless CT in the test data.

python reference/scans_fixture.py [DATA_FOLDER] > lib/formats/scans/real-scans.fixture.json
"""

import hashlib
import json
import sys
import tempfile
import zipfile
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

# Imported so, the type check needs neither these large packages nor their incomplete types.
pydicom = import_module("pydicom")
sitk = import_module("SimpleITK")

SERIES = [
    "liver-pair/baseline.zip",
    "liver-pair/followup.zip",
    "formats/seg/ct",
    "formats/dicomdir/98892001/CT5N",
]
VOLUMES = ["lung-pair/baseline.nii.gz", "lung-pair/followup.nii.gz", "abdomen/ct.nii.gz"]
VOLUME_PATTERNS = ["breathing-pair/*.nii.gz", "chests/*.nii.gz", "formats/seg/*.nrrd"]
DEFLATED = "1.2.840.10008.1.2.1.99"


def read_series(folder: Path) -> Any:
    names = sitk.ImageSeriesReader.GetGDCMSeriesFileNames(str(folder))
    return sitk.ReadImage(names, sitk.sitkFloat64)


def read_zip(archive: Path) -> Any:
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(archive) as opened:
        opened.extractall(folder)
        return read_series(next(Path(folder).rglob("*.dcm")).parent)


def read_slice(file: Path) -> Any:
    """A lone slice is as deep as it is thick; SimpleITK would make it 1 mm."""
    header = pydicom.dcmread(file)
    if header.file_meta.TransferSyntaxUID == DEFLATED:
        values = header.pixel_array * float(header.RescaleSlope) + float(header.RescaleIntercept)
        image = sitk.GetImageFromArray(values[np.newaxis])
        image.SetOrigin([float(mm) for mm in header.ImagePositionPatient])
    else:
        image = sitk.ReadImage(str(file), sitk.sitkFloat64)
    between_rows, between_columns = (float(mm) for mm in header.PixelSpacing)
    image.SetSpacing([between_columns, between_rows, float(header.SliceThickness)])
    return image


def read_enhanced(file: Path) -> Any:
    """By pydicom, from each frame's own position."""
    header = pydicom.dcmread(file)
    shared = header.SharedFunctionalGroupsSequence[0]
    orientation = np.array(shared.PlaneOrientationSequence[0].ImageOrientationPatient, float)
    normal = np.cross(orientation[:3], orientation[3:])
    frames = header.PerFrameFunctionalGroupsSequence
    positions = np.array([f.PlanePositionSequence[0].ImagePositionPatient for f in frames], float)
    depths = positions @ normal
    order = np.argsort(depths)
    rescale = shared.PixelValueTransformationSequence[0]
    values = header.pixel_array[order] * float(rescale.RescaleSlope)
    image = sitk.GetImageFromArray(values + float(rescale.RescaleIntercept))
    between_rows, between_columns = map(float, shared.PixelMeasuresSequence[0].PixelSpacing)
    image.SetSpacing([between_columns, between_rows, np.ptp(depths) / (len(depths) - 1)])
    image.SetOrigin(positions[order[0]].tolist())
    image.SetDirection(np.array([orientation[:3], orientation[3:], normal]).T.ravel().tolist())
    return image


def describe(image: Any) -> dict[str, object]:
    lps = sitk.DICOMOrient(image, "LPS")
    values = sitk.GetArrayFromImage(lps).astype(np.float64)
    hu = np.clip(np.floor(values + 0.5), -32768, 32767).astype("<i2")
    return {
        "size": lps.GetSize(),
        "spacingMm": lps.GetSpacing(),
        "originMm": lps.GetOrigin(),
        "axes": np.reshape(lps.GetDirection(), (3, 3)).T.tolist(),
        "sha256": hashlib.sha256(hu.tobytes()).hexdigest(),
    }


def is_lossless(file: Path) -> bool:
    return bool(pydicom.dcmread(file).get("LossyImageCompression") != "01")


def main() -> None:
    data = Path(sys.argv[1] if len(sys.argv) > 1 else "../shared/data")
    volumes = [data / name for name in VOLUMES]
    volumes += [file for pattern in VOLUME_PATTERNS for file in sorted(data.glob(pattern))]
    slices = filter(is_lossless, sorted((data / "formats/transfer-syntaxes").iterdir()))
    enhanced = data / "formats/enhanced-ct.dcm"

    scans = {file: describe(sitk.ReadImage(str(file))) for file in volumes}
    scans |= {file: describe(read_slice(file)) for file in slices}
    scans[enhanced] = describe(read_enhanced(enhanced))
    for path in (data / name for name in SERIES):
        scans[path] = describe(read_series(path) if path.is_dir() else read_zip(path))

    made_with = f"SimpleITK {sitk.__version__}, pydicom {pydicom.__version__}"
    rows = [json.dumps({"path": p.relative_to(data).as_posix(), **s}) for p, s in scans.items()]
    print(f'{{"madeWith": "{made_with}", "scans": [\n' + ",\n".join(rows) + "\n]}")


if __name__ == "__main__":
    main()
