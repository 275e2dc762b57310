import { instanceUidOf } from '@/lib/contracts/dicomweb';
import type { Dataset } from '@/lib/formats/dicom-out/dataset';
import {
  COMPREHENSIVE_3D_SR,
  measurementReport,
  type TrackedMeasurement,
} from '@/lib/formats/dicom-out/sr/measurement-report';
import { writeDicomFile } from '@/lib/formats/dicom-out/write-file';
import { instanceAttributes, slicesOf, studyAttributes, type Series } from '../dicomweb/attributes';
import type { ShownRead } from '../results/study-reads';
import { sha256 } from '../storage/blob-store';

/** Far from the images' own series, which count from 1. */
const SERIES_NUMBER = 900;

/** The same words give the same UID, so an export that is repeated has the same bytes. */
export const uidFrom = (...words: string[]): string =>
  `2.25.${BigInt(`0x${sha256(JSON.stringify(words)).slice(0, 32)}`)}`;

/** The start of the `reader_id` that the other exports give. */
export const readerCode = ({ reader }: ShownRead): string => reader.id.slice(0, 8);

/** One read's measurements on one scan, filed in that scan's exam as DICOMweb serves it for the case. */
export function reportFile(series: Series, read: ShownRead, measurements: TrackedMeasurement[]): Buffer {
  const { scan } = series;
  const slice = instanceAttributes(series, 0);
  const images = new Map(
    slicesOf(scan).map((k): [number, Dataset] => [
      k,
      {
        ReferencedSOPClassUID: slice.SOPClassUID,
        ReferencedSOPInstanceUID: instanceUidOf(scan.seriesUid, k),
      },
    ]),
  );
  const frameOfReferenceUid = slice.ImagePositionPatient ? String(slice.FrameOfReferenceUID) : null;
  const observer = `${read.reader.kind === 'simulated' ? 'Simulated reader' : 'Reader'}^${readerCode(read)}`;
  const content = measurementReport({ grid: scan.grid, frameOfReferenceUid, images }, observer, measurements);
  const savedAtMs = Math.max(...read.responses.map(({ savedAt }) => savedAt.getTime()));
  const [date, time] = new Date(savedAtMs).toISOString().replace(/[-:]/g, '').split(/[T.]/);
  const CompletionFlag = read.submittedAt ? 'COMPLETE' : 'PARTIAL';
  const ReferencedSeriesSequence = [
    { SeriesInstanceUID: scan.seriesUid, ReferencedSOPSequence: [...images.values()] },
  ];
  return writeDicomFile({
    ...studyAttributes(series),
    ...content,
    SOPClassUID: COMPREHENSIVE_3D_SR,
    SOPInstanceUID: uidFrom(read.id, scan.seriesUid, date + time, CompletionFlag, JSON.stringify(content)),
    Modality: 'SR',
    Manufacturer: 'DeltaRead',
    SeriesInstanceUID: uidFrom(read.id, scan.seriesUid),
    SeriesNumber: SERIES_NUMBER,
    SeriesDescription: `Measurements, ${observer.replace('^', ' ')}`,
    InstanceNumber: 1,
    ContentDate: date,
    ContentTime: time,
    TimezoneOffsetFromUTC: '+0000',
    CompletionFlag,
    VerificationFlag: 'UNVERIFIED',
    ReferencedPerformedProcedureStepSequence: [],
    PerformedProcedureCodeSequence: [],
    CurrentRequestedProcedureEvidenceSequence: [
      { StudyInstanceUID: scan.studyUid, ReferencedSeriesSequence },
    ],
  });
}
