import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import { InputError } from '@/lib/domain/input-error';
import { noText, type ClinicalNote, type ImportedText } from '@/lib/domain/cohort/imported-text';
import { addPart, markOf } from './gather-text';
import type { TextRow } from './text-rows';

export interface PairNames {
  patient: string | null;
  /** The file, zip or folder of each scan. */
  scans: Record<Timepoint, string>;
}

/** `dir/valid_1_a_1.nii.gz` and `valid_1_a_1` name the same scan. */
export const scanName = (path: string): string =>
  path.replace(/^.*[\\/](?=.)/, '').replace(/\.(nii(\.gz)?|np[yz]|mh[ad]|nrrd|zip|dcm)$/i, '');

const same = (a: string, b: string): boolean => scanName(a).toLowerCase() === scanName(b).toLowerCase();

function namesThisPair({ pair, place }: TextRow, { scans }: PairNames): boolean {
  if (!pair) return false;
  if (same(pair.baseline, scans.baseline) && same(pair.followup, scans.followup)) return true;
  if (same(pair.baseline, scans.followup) && same(pair.followup, scans.baseline)) {
    throw new InputError(
      `${place}: it has ${pair.baseline} as the baseline, but that scan was given as the follow-up.`,
    );
  }
  return false;
}

/** The text of one pair, from tables that may hold a whole cohort. */
export function pairText(
  rows: TextRow[],
  names: PairNames,
): { text: ImportedText; clinicalNotes: ClinicalNote[]; patient: string | null; notes: string[] } {
  const patients = [...new Set(rows.flatMap((row) => row.patient ?? []))];
  const patient =
    patients.find((candidate) => candidate.toLowerCase() === names.patient?.toLowerCase()) ??
    rows.find((row) => namesThisPair(row, names))?.patient ??
    (patients.length === 1 ? patients[0] : null);
  if (!patient && patients.length > 1 && rows.some((row) => row.patient && !row.scan)) {
    throw new InputError(
      `${rows[0].place.replace(/, row \d+$/, '')}: the rows are about ${patients.length} patients (${patients.slice(0, 3).join(', ')} …), and none is known to be this one. Give the patient's id.`,
    );
  }

  const text = noText();
  const clinicalNotes: ClinicalNote[] = [];
  let unused = rows.length;
  const pairIsNamed = rows.some((row) => namesThisPair(row, names));
  for (const row of rows) {
    const { scan } = row;
    const scanTimepoint =
      (scan && TIMEPOINTS.find((timepoint) => same(scan, names.scans[timepoint]))) || null;
    const otherPair = row.pair !== null && pairIsNamed && !namesThisPair(row, names);
    const belongs = scan ? scanTimepoint !== null : !otherPair && (row.patient ?? patient) === patient;
    if (!belongs) continue;
    unused--;
    for (const part of row.parts) {
      const timepoint = markOf(part) ?? scanTimepoint ?? 'followup';
      if (scanTimepoint && timepoint !== scanTimepoint) {
        throw new InputError(
          `${row.place}: the row is marked ${timepoint}, but names the ${scanTimepoint} scan.`,
        );
      }
      if (part.kind === 'note') clinicalNotes.push({ date: part.date, text: part.text });
      else addPart(text, part, row.place, timepoint);
    }
  }
  if (rows.length > 0 && unused === rows.length) {
    throw new InputError(
      `${rows[0].place}: it names the scan ${rows[0].scan}, and no row names ${names.scans.baseline} or ${names.scans.followup}.`,
    );
  }

  const notes = unused > 0 ? [`Rows about other patients or scans were not used: ${unused}.`] : [];
  if (patient && names.patient && patient.toLowerCase() !== names.patient.toLowerCase()) {
    notes.push(
      `The table is about "${patient}" and the scans are of "${names.patient}". Check that they are one patient.`,
    );
  }
  return { text, clinicalNotes, patient, notes };
}
