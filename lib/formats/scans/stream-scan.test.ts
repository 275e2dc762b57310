import { expect, it } from 'vitest';
import { AXIS_PERMUTATIONS, reorient } from '@/lib/domain/imaging/reorient';
import { numberedPhantom } from '@/lib/testing/cohort-files';
import { dicomFiles, type Files } from '@/lib/testing/write-dicom';
import { temporaryFolder } from '@/lib/testing/write-temporary';
import { chooseScan } from './choose-scan';
import { loadScan, streamScan } from './load-scan';
import { writeNifti } from './nifti/write-nifti';

const phantom = numberedPhantom(0);
const ramp = { ...phantom, hu: phantom.hu.map((_, n) => n - 1000) };
const placed = (place: (k: number) => number[]) =>
  dicomFiles(ramp, { sliceTags: (k) => ({ ImagePositionPatient: place(k) }) });

it('a scan read slice by slice equals the scan read whole', async () => {
  const turned = AXIS_PERMUTATIONS.flatMap((from) =>
    Array.from({ length: 8 }, (_, bits) =>
      reorient(ramp, { from, flip: [Boolean(bits & 1), Boolean(bits & 2), Boolean(bits & 4)] }),
    ),
  );
  const sources: Files[] = [
    ...turned.map((volume) => ({ 'a.nii': writeNifti(volume) })),
    ...turned.slice(0, 8).map((volume) => dicomFiles(volume)),
    dicomFiles(ramp, { omit: [3] }),
    placed((k) => [0, 2 * k, 6 * k]),
    placed((k) => [0, 0, 6 * k + 3 * Math.max(0, k - 4)]),
  ];
  for (const files of sources) {
    const { found } = await chooseScan(temporaryFolder(files));
    const { grid, slices, finish } = await streamScan(found);
    const voxels = [];
    for await (const slice of slices) voxels.push(...slice);
    expect({ volume: { grid, hu: Int16Array.from(voxels) }, ...finish() }).toEqual(await loadScan(found));
  }
});
