import type { Timepoint } from '../imaging/volume';

const EXTENSION = /\.(nii(\.gz)?|np[yz]|mh[ad]|nrrd|nhdr|hdr|zip|dcm)$/i;
const CT_RATE = /^((train|valid)_\d+)_([a-z]+)_\d+$/;
const DATE = /(?<!\d)((?:19|20)\d\d)([-_.]?)(0[1-9]|1[0-2])\2(0[1-9]|[12]\d|3[01])(?!\d)/;
const VISIT =
  /(?<![a-z0-9])(baseline|follow[-_ ]?up[-_ ]?\d*|prior|current|pre|post|ses-[a-z0-9]+|(?:tp|timepoint|visit)[-_ ]?\d+)(?![a-z0-9])/i;
const GENERIC = /^(ct|image|imaging|img|scan|volume|anat)?$/i;

/** A path's folders and file, without extensions. */
export const pathParts = (path: string): string[] =>
  path
    .split(/[\\/]/)
    .map((part) => part.replace(EXTENSION, ''))
    .filter((part) => part !== '' && part !== '.');

/** Every ending of a path, longest first: a table may give more or fewer of its folders. */
export function pathEndings(path: string): string[] {
  const parts = pathParts(path.toLowerCase());
  return parts.map((_, n) => parts.slice(n).join('/'));
}

export interface NamedExam {
  patient: string;
  exam: string;
  date: string | null;
  split: string | null;
}

/** `valid_7_b_2` is reconstruction 2 of exam b. Numbers recur across splits, so the patient keeps the split. */
export function ctRateExam(path: string): NamedExam | null {
  const [, patient, split, letter] = CT_RATE.exec(pathParts(path).at(-1) ?? '') ?? [];
  return patient ? { patient, exam: `${patient}_${letter}`, date: null, split } : null;
}

/** CT-RATE's two releases use the same file names, in different folders. */
export const isFixedRelease = (path: string): boolean => /(^|\/)(train|valid)_fixed\//.test(path);

/** What tells one DICOM exam from another. Badly anonymised files reuse a UID across dates. */
export const dicomExamKey = (studyUid: string, date: string | null): string =>
  `${studyUid} ${date ?? ''}`.trim();

/** How many leading folders all the paths share. They say nothing about who a patient is. */
export function sharedDepth(paths: string[]): number {
  const shared = pathParts(paths[0] ?? '').slice(0, -1);
  for (const path of paths) {
    const folders = pathParts(path).slice(0, -1);
    const differs = shared.findIndex((part, n) => part !== folders[n]);
    if (differs >= 0) shared.length = differs;
  }
  return shared.length;
}

const withoutVisit = (part: string): string =>
  part
    .replace(DATE, '')
    .replace(VISIT, '')
    .replace(/[-_ ](ct|image|0000)$/i, '')
    .replace(/^[-_. ]+|[-_. ]+$/g, '');

const tellingParts = (parts: string[]): string[] =>
  [...new Set(parts.map(withoutVisit))].filter((part) => !GENERIC.test(part));

/** Unlike `baseline/ct.nii`, which any patient may have. */
export const isTelling = (path: string): boolean => tellingParts(pathParts(path)).length > 0;

export function timepointNamed(label: string): Timepoint | null {
  if (/^(baseline|prior|pre)$/i.test(label)) return 'baseline';
  return /^(follow[-_ ]?up|current|post)$/i.test(label) ? 'followup' : null;
}

/**
 * Who and when a file without headers is, by its path. Files are of one patient only if their paths differ in
 * nothing but a date or a word such as "baseline", so that two people are never paired by a guess.
 */
export function examFromPath(path: string, depth: number, unnamed: string): NamedExam {
  const named = ctRateExam(path);
  if (named) return named;
  const parts = pathParts(path);
  const own = tellingParts(parts.slice(depth));
  const patient = own.length > 0 ? own.join('/') : (tellingParts(parts).at(-1) ?? unnamed);
  const visits = parts.flatMap((part) => [DATE.exec(part)?.[0] ?? [], VISIT.exec(part)?.[0] ?? []].flat());
  // A date on a folder that holds everything is that of the export.
  const [, year, , month, day] = DATE.exec(parts.slice(depth).join('/')) ?? [];
  const date = year ? `${year}-${month}-${day}` : null;
  const isDay = date !== null && new Date(date).getUTCDate() === Number(day);
  const ownVisits = visits.filter(
    (visit) => VISIT.test(visit) || parts.slice(depth).join('/').includes(visit),
  );
  return {
    patient,
    exam: [...new Set(ownVisits)].join(' ') || patient,
    date: isDay ? date : null,
    split: null,
  };
}
