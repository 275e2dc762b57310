import { gzipSync } from 'node:zlib';
import { indexToPatient, voxelCount, type Grid } from '@/lib/domain/imaging/grid';
import type { Volume } from '@/lib/domain/imaging/volume';
import type { MaskSet, Structure } from '@/lib/domain/masks/mask-set';
import { EXPLICIT_LITTLE } from '@/lib/formats/scans/dicom/transfer-syntax';
import { writeNifti } from '@/lib/formats/scans/nifti/write-nifti';
import type { Files } from './write-dicom';
import { encodeDicom, type DicomTags } from './write-dicom-elements';

/** The structures as the values 1, 2 and so on. A later one covers an earlier one. */
export function labelMap(grid: Grid, structures: Structure[]): Volume {
  const hu = new Int16Array(voxelCount(grid));
  structures.forEach(({ runs }, at) => {
    for (let r = 0; r < runs.length; r += 2) hu.fill(at + 1, runs[r], runs[r + 1]);
  });
  return { grid, hu };
}

/** One file for each structure, as AbdomenAtlas keeps them. */
export const atlasFiles = ({ grid, structures }: MaskSet): Files =>
  Object.fromEntries(
    structures.map((structure) => [
      `segmentations/${structure.name}.nii.gz`,
      gzipSync(writeNifti(labelMap(grid, [structure]))),
    ]),
  );

/** A binary DICOM SEG, from the head down and without its empty frames. */
export function segFile({ grid, structures }: MaskSet, tags: DicomTags = {}): Uint8Array {
  const [columns, rows, slices] = grid.size;
  const area = columns * rows;
  const frames = structures.flatMap((structure, at) => {
    const { hu } = labelMap(grid, [structure]);
    return Array.from({ length: slices }, (_, k) => ({
      segment: at + 1,
      k,
      values: hu.subarray(k * area, (k + 1) * area),
    }))
      .filter(({ values }) => values.includes(1))
      .reverse();
  });
  const bits = new Uint8Array(Math.ceil((frames.length * area) / 8));
  frames.forEach(({ values }, n) =>
    values.forEach((value, at) => (bits[(n * area + at) >> 3] |= value << ((n * area + at) & 7))),
  );
  return encodeDicom(
    {
      SOPClassUID: '1.2.840.10008.5.1.4.1.1.66.4',
      SOPInstanceUID: '2.25.1',
      Modality: 'SEG',
      ...{ Columns: columns, Rows: rows, NumberOfFrames: frames.length, BitsAllocated: 1, BitsStored: 1 },
      SegmentationType: 'BINARY',
      SegmentSequence: structures.map(({ name }, at) => ({ SegmentNumber: at + 1, SegmentLabel: name })),
      SharedFunctionalGroupsSequence: [
        {
          PlaneOrientationSequence: [{ ImageOrientationPatient: [...grid.axes[0], ...grid.axes[1]] }],
          PixelMeasuresSequence: [
            { PixelSpacing: [grid.spacingMm[1], grid.spacingMm[0]], SliceThickness: grid.spacingMm[2] },
          ],
        },
      ],
      PerFrameFunctionalGroupsSequence: frames.map(({ segment, k }) => ({
        PlanePositionSequence: [{ ImagePositionPatient: indexToPatient(grid, [0, 0, k]) }],
        SegmentIdentificationSequence: [{ ReferencedSegmentNumber: segment }],
      })),
      PixelData: bits,
      ...tags,
    },
    EXPLICIT_LITTLE,
  );
}
