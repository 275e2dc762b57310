"""Times SimpleITK's label statistics for bench/measure.ts. Arguments: scan, label map, repeats."""

import json
import sys
import time
from importlib import import_module

sitk = import_module("SimpleITK")


def main(scan_path: str, labels_path: str, repeats: int) -> None:
    scan = sitk.ReadImage(scan_path)
    labels = sitk.ReadImage(labels_path, sitk.sitkUInt8)
    statistics = sitk.LabelStatisticsImageFilter()
    # They serve only the median, which DeltaRead does not give, and would slow SimpleITK.
    statistics.UseHistogramsOff()
    seconds = []
    cpu_start = time.process_time()
    for _ in range(repeats):
        start = time.perf_counter()
        statistics.Execute(scan, labels)
        seconds.append(time.perf_counter() - start)
    cpu_seconds = (time.process_time() - cpu_start) / repeats
    found = sorted(label for label in statistics.GetLabels() if label > 0)
    result = {
        "version": sitk.Version.VersionString(),
        "threads": statistics.GetNumberOfThreads(),
        "seconds": seconds,
        "cpuSeconds": cpu_seconds,
        "labels": [[statistics.GetCount(label), statistics.GetMean(label)] for label in found],
    }
    print(json.dumps(result))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
