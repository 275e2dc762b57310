import path from 'node:path';
import { makePhantom } from '@/lib/testing/phantom';
import { writeDicom } from '@/lib/testing/write-dicom';
import type { Installation } from './installation';

export const EXAMPLE_TABLE = path.join(import.meta.dirname, '../../public/case-table-example.csv');

/** Two folders of small DICOM phantoms. Each `n` gives another patient. */
export function writePhantomPair(folder: string, n: number): string[] {
  return ['20240101', '20240301'].map((date, place) => {
    const exam = path.join(folder, `patient-${n}`, date);
    const phantom = makePhantom({ originMm: [-30, -45, -120 + 2 * n + place] });
    return writeDicom(exam, phantom, { tags: { PatientID: `MRN-${n}`, StudyDate: date } });
  });
}

/** The quickest way to a case, with the example table's text. Makes the study if there is none of this name. */
export function importPhantomPair(installation: Installation, study: string, n = 1) {
  return installation.json(
    'import',
    ...writePhantomPair(installation.folder, n),
    '--study',
    study,
    '--table',
    EXAMPLE_TABLE,
  );
}
