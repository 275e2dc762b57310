import { subtract, type Vec3 } from '@/lib/domain/imaging/vector';
import type { Volume } from '@/lib/domain/imaging/volume';
import { makePhantom, PHANTOM_GRID } from './phantom';
import { dicomFiles, type DicomTags, type Files } from './write-dicom';

const COARSE = makePhantom({ size: [20, 22, 8], spacingMm: [3.5, 3, 6] });

/** A small phantom whose pixels differ for each `n`. */
export function numberedPhantom(n: number, shiftMm: Vec3 = [0, 0, 0]): Volume {
  const hu = COARSE.hu.slice();
  hu[0] = -999 + n;
  return { grid: { ...COARSE.grid, originMm: subtract(PHANTOM_GRID.originMm, shiftMm) }, hu };
}

/** A series in the folder `export/PATIENT/DATE/SERIES`. */
export const series = (patient: string, date: string, n: number, tags: DicomTags = {}): Files =>
  dicomFiles(numberedPhantom(n), {
    tags: { PatientID: patient, PatientName: 'Sample^Robin', StudyDate: date, ...tags },
    fileName: (k) => `export/${patient}/${date}/${tags.SeriesNumber ?? 2}/${k}.dcm`,
  });

export const csv = (...lines: string[]) => Buffer.from(lines.join('\n'));
