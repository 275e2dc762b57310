import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { indexToPatient } from '@/lib/domain/imaging/grid';
import type { Volume } from '@/lib/domain/imaging/volume';
import { EXPLICIT_LITTLE } from '@/lib/formats/scans/dicom/transfer-syntax';
import { encodeDicom, type DicomTags } from './write-dicom-elements';

export type { DicomTags };

export interface DicomOptions {
  /** For every slice. The study's and series' UIDs follow from the patient, date and series number. */
  tags?: DicomTags;
  /** For one slice, over `tags`. The pixels are stored to suit RescaleSlope and RescaleIntercept. */
  sliceTags?: (k: number) => DicomTags;
  /** Slices to leave out. */
  omit?: number[];
  fileName?: (k: number) => string;
  /** An uncompressed or deflated syntax, unless `sliceTags` gives the PixelData. */
  transferSyntax?: string;
}

/** Contents by relative path, as fflate's `zipSync` takes them. */
export type Files = Record<string, Uint8Array>;

const CT_IMAGE = '1.2.840.10008.5.1.4.1.1.2';

const uid = (...parts: unknown[]) =>
  `2.25.${BigInt(`0x${createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 24)}`)}`;

function sliceTags({ grid, hu }: Volume, k: number, options: DicomOptions): DicomTags {
  const tags: DicomTags = {
    SOPClassUID: CT_IMAGE,
    ImageType: 'ORIGINAL\\PRIMARY\\AXIAL',
    Modality: 'CT',
    PatientID: 'PHANTOM-1',
    PatientName: 'Phantom^One',
    StudyDate: '20240115',
    StudyTime: '093000',
    SeriesDescription: 'Phantom',
    SeriesNumber: 2,
    AcquisitionNumber: 1,
    InstanceNumber: k + 1,
    ImagePositionPatient: indexToPatient(grid, [0, 0, k]),
    ImageOrientationPatient: [...grid.axes[0], ...grid.axes[1]],
    PixelSpacing: [grid.spacingMm[1], grid.spacingMm[0]],
    SliceThickness: grid.spacingMm[2],
    Columns: grid.size[0],
    Rows: grid.size[1],
    SamplesPerPixel: 1,
    PhotometricInterpretation: 'MONOCHROME2',
    BitsAllocated: 16,
    BitsStored: 16,
    HighBit: Number(options.tags?.BitsStored ?? 16) - 1,
    PixelRepresentation: 1,
    RescaleSlope: 1,
    RescaleIntercept: -1024,
    ...options.tags,
    ...options.sliceTags?.(k),
  };
  const study = tags.StudyInstanceUID ?? uid(tags.PatientID, tags.StudyDate);
  const series = tags.SeriesInstanceUID ?? uid(study, tags.SeriesNumber);
  const [slope, intercept] = [Number(tags.RescaleSlope ?? 1), Number(tags.RescaleIntercept ?? 0)];
  const area = grid.size[0] * grid.size[1];
  const stored = hu
    .subarray(k * area, (k + 1) * area)
    .map((value) => Math.round((value - intercept) / slope));
  return {
    StudyInstanceUID: study,
    SeriesInstanceUID: series,
    FrameOfReferenceUID: uid(study, 'frame'),
    SOPInstanceUID: uid(
      series,
      tags.PatientID,
      tags.StudyDate,
      tags.AcquisitionNumber,
      tags.InstanceNumber,
      k,
    ),
    PixelData: new Uint8Array(stored.buffer),
    ...tags,
  };
}

const keptSlices = ({ grid }: Volume, { omit = [] }: DicomOptions) =>
  Array.from({ length: grid.size[2] }, (_, k) => k).filter((k) => !omit.includes(k));

/** One file for each slice of the volume. */
export function dicomFiles(volume: Volume, options: DicomOptions = {}): Files {
  const { fileName = (k) => `slice-${String(k).padStart(4, '0')}.dcm`, transferSyntax = EXPLICIT_LITTLE } =
    options;
  return Object.fromEntries(
    keptSlices(volume, options).map((k) => [
      fileName(k),
      encodeDicom(sliceTags(volume, k, options), transferSyntax),
    ]),
  );
}

/** One enhanced multi-frame file; `order` gives the slices of its frames. */
export function enhancedDicomFile(
  volume: Volume,
  options: DicomOptions = {},
  order = keptSlices(volume, options),
): Uint8Array {
  const frames = order.map((k) => sliceTags(volume, k, options));
  const { ImageOrientationPatient, PixelSpacing, SliceThickness } = frames[0];
  const tags: DicomTags = {
    ...frames[0],
    SOPClassUID: `${CT_IMAGE}.1`,
    NumberOfFrames: frames.length,
    ImagePositionPatient: null,
    ImageOrientationPatient: null,
    PixelSpacing: null,
    SliceThickness: null,
    RescaleSlope: null,
    RescaleIntercept: null,
    SharedFunctionalGroupsSequence: [
      {
        PlaneOrientationSequence: [{ ImageOrientationPatient }],
        PixelMeasuresSequence: [{ PixelSpacing, SliceThickness }],
      },
    ],
    PerFrameFunctionalGroupsSequence: frames.map(
      ({ ImagePositionPatient, RescaleSlope, RescaleIntercept }) => ({
        PlanePositionSequence: [{ ImagePositionPatient }],
        PixelValueTransformationSequence: [{ RescaleSlope, RescaleIntercept }],
      }),
    ),
    PixelData:
      options.tags?.PixelData ?? Buffer.concat(frames.map(({ PixelData }) => PixelData as Uint8Array)),
  };
  return encodeDicom(tags, options.transferSyntax ?? EXPLICIT_LITTLE);
}

/** Returns the folder. */
export function writeFiles(folder: string, files: Files): string {
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), bytes);
  }
  return folder;
}

/** Writes the volume as a DICOM series, and returns the folder. */
export const writeDicom = (folder: string, volume: Volume, options?: DicomOptions): string =>
  writeFiles(folder, dicomFiles(volume, options));
