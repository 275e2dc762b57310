import { instanceUidOf } from '@/lib/contracts/dicomweb';
import { indexToPatient } from '@/lib/domain/imaging/grid';
import { PADDING_HU } from '@/lib/domain/imaging/stack-slices';
import { TIMEPOINT_LABELS } from '@/lib/domain/imaging/volume';
import type { Dataset } from '@/lib/formats/dicom-out/dataset';
import type { OpenedScan } from '../images/opened-case';
import type { Opening } from '../images/opening';
import { patientIdOf } from './uids';

const CT_IMAGE_STORAGE = '1.2.840.10008.5.1.4.1.1.2';

/** A scan among the others of its opening. */
export interface Series {
  opening: Pick<Opening, 'kind' | 'id' | 'label'>;
  synthetic: boolean;
  scan: OpenedScan;
  /** All series of its exam, itself among them. */
  exam: OpenedScan[];
}

/** A slice that the source lacked is no instance, so that other viewers show a gap and not a blank. */
export function slicesOf({ grid, facts }: OpenedScan): number[] {
  const missing = new Set(facts.missingSlices);
  return Array.from({ length: grid.size[2] }, (_, k) => k).filter((k) => !missing.has(k));
}

const instanceCount = ({ grid, facts }: OpenedScan): number => grid.size[2] - facts.missingSlices.length;
const dicomDate = ({ facts }: OpenedScan): string | null => facts.date?.replaceAll('-', '') ?? null;

export function studyAttributes({ opening, synthetic, scan, exam }: Series): Dataset {
  const roles = exam.flatMap(({ timepoint }) => (timepoint ? [TIMEPOINT_LABELS[timepoint]] : []));
  return {
    SpecificCharacterSet: 'ISO_IR 192',
    PatientName: opening.label,
    PatientID: patientIdOf(opening),
    PatientBirthDate: null,
    PatientSex: null,
    StudyInstanceUID: scan.studyUid,
    StudyDate: dicomDate(exam[0]),
    StudyTime: null,
    StudyID: null,
    AccessionNumber: null,
    ReferringPhysicianName: null,
    StudyDescription: (roles.join(' and ') || 'Other date') + (synthetic ? ' (synthetic)' : ''),
  };
}

export function seriesAttributes(series: Series): Dataset {
  const { scan, exam } = series;
  return {
    ...studyAttributes(series),
    Modality: 'CT',
    SeriesInstanceUID: scan.seriesUid,
    SeriesNumber: exam.indexOf(scan) + 1,
    SeriesDate: dicomDate(scan) ?? undefined,
    SeriesDescription: scan.facts.description ?? (scan.timepoint && TIMEPOINT_LABELS[scan.timepoint]),
  };
}

/** Geometry that the source did not give is left out, so that no viewer shows made-up sides or millimetres. */
export function instanceAttributes(series: Series, k: number): Dataset {
  const { seriesUid, grid, facts } = series.scan;
  const isPlaced = !facts.orientationUnknown && !facts.spacingUnknown;
  return {
    ...seriesAttributes(series),
    SOPClassUID: CT_IMAGE_STORAGE,
    SOPInstanceUID: instanceUidOf(seriesUid, k),
    ImageType: [facts.resampled ? 'DERIVED' : 'ORIGINAL', 'SECONDARY', 'AXIAL'],
    // From the head down, as radiologists scroll.
    InstanceNumber: grid.size[2] - k,
    AcquisitionNumber: null,
    Manufacturer: null,
    KVP: null,
    PatientPosition: null,
    PositionReferenceIndicator: null,
    ContrastBolusAgent: facts.contrast ?? undefined,
    ConvolutionKernel: facts.kernel ?? undefined,
    FrameOfReferenceUID: `${seriesUid}.0`,
    ImagePositionPatient: isPlaced ? indexToPatient(grid, [0, 0, k]) : undefined,
    ImageOrientationPatient: facts.orientationUnknown ? undefined : [...grid.axes[0], ...grid.axes[1]],
    // DICOM gives the distance between rows first.
    PixelSpacing: facts.spacingUnknown ? undefined : [grid.spacingMm[1], grid.spacingMm[0]],
    SliceThickness: facts.spacingUnknown ? null : (facts.sliceThicknessMm ?? grid.spacingMm[2]),
    Columns: grid.size[0],
    Rows: grid.size[1],
    SamplesPerPixel: 1,
    PhotometricInterpretation: 'MONOCHROME2',
    BitsAllocated: 16,
    BitsStored: 16,
    HighBit: 15,
    PixelRepresentation: 1,
    PixelPaddingValue: PADDING_HU,
    RescaleIntercept: 0,
    RescaleSlope: 1,
    RescaleType: 'HU',
    WindowCenter: 40,
    WindowWidth: 400,
    LossyImageCompression: facts.lossy ? '01' : undefined,
  };
}

/** What a search answers at each level, for one series. A study is answered by its first series. */
export const RESULTS = {
  study: (series: Series): Dataset[] => {
    if (series.scan !== series.exam[0]) return [];
    return [
      {
        ...studyAttributes(series),
        ModalitiesInStudy: 'CT',
        NumberOfStudyRelatedSeries: series.exam.length,
        NumberOfStudyRelatedInstances: series.exam.reduce((sum, scan) => sum + instanceCount(scan), 0),
      },
    ];
  },
  series: (series: Series): Dataset[] => [
    { ...seriesAttributes(series), NumberOfSeriesRelatedInstances: instanceCount(series.scan) },
  ],
  instance: (series: Series): Dataset[] => slicesOf(series.scan).map((k) => instanceAttributes(series, k)),
};
