import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import { InputError } from '@/lib/domain/input-error';
import type { CaseText } from '@/lib/domain/study/case-text';
import type { TextPart, TextRow } from './text-rows';

export interface PairNames {
  patient: string | null;
  /** The file, zip or folder of each scan. */
  scans: Record<Timepoint, string>;
}

/** `dir/valid_1_a_1.nii.gz` and `valid_1_a_1` name the same scan. */
export const scanName = (path: string): string =>
  path.replace(/^.*[\\/](?=.)/, '').replace(/\.(nii(\.gz)?|np[yz]|mh[ad]|nrrd|zip|dcm)$/i, '');

const same = (a: string, b: string): boolean => scanName(a).toLowerCase() === scanName(b).toLowerCase();

function add(text: CaseText, part: TextPart, place: string, scanTimepoint: Timepoint | null): void {
  const second = (what: string): InputError =>
    new InputError(`${place}: this is a second, different ${what} for the case.`);
  const differs = (known: object | null, incoming: object): boolean =>
    known !== null && JSON.stringify(known) !== JSON.stringify(incoming);
  if (part.kind === 'events') {
    text.events = [...(text.events ?? []), ...part.events];
  } else if (part.kind === 'differenceReport') {
    if (differs(text.differenceReport, part.report)) throw second('difference report');
    text.differenceReport = part.report;
  } else {
    const timepoint = part.timepoint ?? scanTimepoint ?? 'followup';
    if (scanTimepoint && timepoint !== scanTimepoint) {
      throw new InputError(`${place}: the row is marked ${timepoint}, but names the ${scanTimepoint} scan.`);
    }
    if (part.kind === 'sourceReport') {
      if (differs(text.sourceReports[timepoint], part.report)) throw second(`${timepoint} report`);
      text.sourceReports[timepoint] = part.report;
    } else if (part.kind === 'finebench') {
      text.finebench.push({ ...part.question, timepoint, answer: part.answer });
    } else {
      text.spatialvqa.push({ ...part.question, timepoint, answer: part.answer });
    }
  }
}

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
): { text: CaseText; patient: string | null; notes: string[] } {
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

  const text: CaseText = {
    sourceReports: { baseline: null, followup: null },
    differenceReport: null,
    events: null,
    finebench: [],
    spatialvqa: [],
  };
  const pairIsNamed = rows.some((row) => namesThisPair(row, names));
  let unused = 0;
  for (const row of rows) {
    const { scan } = row;
    const scanTimepoint =
      (scan && TIMEPOINTS.find((timepoint) => same(scan, names.scans[timepoint]))) || null;
    const otherPair = row.pair !== null && pairIsNamed && !namesThisPair(row, names);
    const belongs = scan ? scanTimepoint !== null : !otherPair && (row.patient ?? patient) === patient;
    if (belongs) for (const part of row.parts) add(text, part, row.place, scanTimepoint);
    else unused++;
  }
  if (rows.length > 0 && unused === rows.length) {
    throw new InputError(
      `${rows[0].place}: it names the scan ${rows[0].scan}, and no row names ${names.scans.baseline} or ${names.scans.followup}.`,
    );
  }
  // A row of one case may be repeated for each of its questions.
  text.events &&= [...new Map(text.events.map((event) => [`${event.type} ${event.text}`, event])).values()];

  const notes = unused > 0 ? [`Rows about other patients or scans were not used: ${unused}.`] : [];
  if (patient && names.patient && patient.toLowerCase() !== names.patient.toLowerCase()) {
    notes.push(
      `The table is about "${patient}" and the scans are of "${names.patient}". Check that they are one patient.`,
    );
  }
  return { text, patient, notes };
}
