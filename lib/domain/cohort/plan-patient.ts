import {
  CHOSEN_EXCLUSIONS,
  samePair,
  type CohortExam,
  type CohortPatient,
  type CohortScan,
  type ExamPair,
  type ExamRecord,
  type Exclusion,
  type PairingOptions,
  type PatientChoices,
} from './cohort';
import { pairExams } from './pair-exams';
import { isFixedRelease, pathParts } from './scan-names';
import { suggestSeries } from './suggest-series';

export interface PlannedExam extends CohortExam {
  scan: CohortScan | null;
  excluded: Exclusion | null;
}

export interface PatientPlan {
  /** Earliest first. */
  exams: PlannedExam[];
  cases: ExamPair[];
  /** Dates, a table or the study's cases settle the order, so that it cannot be changed. */
  orderFixed: boolean;
  /** Nothing says which exam came first, and a reversal would turn NEW into RESOLVED. */
  needsOrder: boolean;
}

const allDiffer = (values: unknown[]): boolean => new Set(values).size === values.length;
const byText = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true });
const momentOf = ({ date, time }: CohortExam): string => `${date} ${time ?? ''}`;

/** Times within a day settle nothing: an anonymiser may have given every exam one date. */
const isDated = (exams: CohortExam[]): boolean =>
  exams.every(({ date }) => date) && allDiffer(exams.map(({ date }) => date));

/** Only a first guess, which the PI must confirm. */
const guessName = ({ label }: CohortExam): string =>
  label.replace(/baseline|prior|before|(?<![a-z])pre(?![a-z])/i, '0');

/** Its scan is in a case, which an import never takes apart. */
export const isInStudy = ({ known }: CohortExam): boolean => Boolean(known?.scan) && !known?.excluded;

function exclusionOf(exam: CohortExam, choices: PatientChoices): Exclusion | null {
  if (isInStudy(exam)) return null;
  const chosen = choices.excluded?.[exam.key];
  if (chosen !== undefined) return chosen;
  const { known, scans } = exam;
  if (known?.excluded && CHOSEN_EXCLUSIONS.includes(known.excluded)) return known.excluded;
  return scans.length > 0 && scans.every((scan) => scan.notChest) ? 'notChest' : null;
}

function inOrder(
  exams: PlannedExam[],
  listed: ExamPair[],
  { order }: PatientChoices,
): { exams: PlannedExam[]; by: 'source' | 'choice' | 'guess' } {
  const active = exams.filter((exam) => !exam.excluded);
  const sorted = (name: (exam: PlannedExam) => string): PlannedExam[] =>
    exams.toSorted((a, b) => byText(name(a), name(b)));
  const asIn = (keys: (string | null)[]): PlannedExam[] =>
    sorted(({ key }) => String(keys.includes(key) ? keys.indexOf(key) : keys.length));
  if (isDated(active)) return { exams: sorted(momentOf), by: 'source' };
  if (listed.length > 0)
    return { exams: asIn(listed.flatMap((pair) => [pair.baseline, pair.followup])), by: 'source' };
  if (active.every(({ known }) => known && !known.excluded))
    return { exams: sorted(({ known }) => String(known?.position)), by: 'source' };
  if (order && active.every(({ key }) => order.includes(key))) return { exams: asIn(order), by: 'choice' };
  const allDated = active.every(({ date }) => date);
  const guess = (exam: PlannedExam): string =>
    allDated
      ? `${momentOf(exam)} ${guessName(exam)}`
      : exam.known
        ? ` ${exam.known.position}`
        : guessName(exam);
  return { exams: sorted(guess), by: 'guess' };
}

/** The scans that are the stored one again, or a correction of it. */
function copiesOf(stored: NonNullable<ExamRecord['scan']>, scans: CohortScan[]): CohortScan[] {
  if (stored.seriesUid) {
    const ofSeries = scans.filter(({ seriesUid }) => seriesUid === stored.seriesUid);
    return ofSeries.length === 1 ? ofSeries : ofSeries.filter(({ id }) => id === stored.foundId);
  }
  const named = scans.filter(
    ({ path }) =>
      pathParts(path).at(-1) === pathParts(stored.path).at(-1) &&
      (isFixedRelease(path) || !isFixedRelease(stored.path)),
  );
  const exact = named.filter(({ path, original }) => original && path === stored.path);
  return exact.length > 0 ? exact : named;
}

/** Another series never takes the place of a stored one unasked. */
function candidatesOf(exam: PlannedExam, choices: PatientChoices): CohortScan[] {
  const { key, scans, known } = exam;
  if (isInStudy(exam) && choices.excluded?.[key]) return [];
  const chosen = scans.filter(({ id }) => id === choices.scans?.[key]);
  if (chosen.length > 0) return chosen;
  if (known?.scan) return copiesOf(known.scan, scans);
  return scans.some((scan) => scan.listed) ? scans.filter((scan) => scan.listed) : scans;
}

function suggestScans(exams: PlannedExam[], choices: PatientChoices): void {
  const scanned = exams.filter((exam) => candidatesOf(exam, choices).length > 0);
  // An exam that is left out has no say in which series the others use.
  for (const group of [scanned, scanned.filter(({ excluded }) => !excluded)]) {
    const picks = suggestSeries(group.map((exam) => candidatesOf(exam, choices)));
    picks.forEach((scan, n) => (group[n].scan = scan));
  }
}

/** Orders a patient's exams, takes one scan from each, and pairs them. Two scans of one exam are never a pair. */
export function planPatient(
  patient: CohortPatient,
  options: PairingOptions,
  choices: PatientChoices,
): PatientPlan {
  const planned = patient.exams.map((exam) => ({
    ...exam,
    scan: null,
    excluded: exclusionOf(exam, choices),
  }));
  const { exams, by } = inOrder(planned, options.pairing ? [] : patient.listedPairs, choices);
  const cases = pairExams(patient, exams, options, choices);
  suggestScans(exams, choices);
  const isNewPair = (pair: ExamPair): boolean =>
    pair.baseline !== null && !patient.knownCases.some((known) => samePair(known, pair));
  return { exams, cases, orderFixed: by === 'source', needsOrder: by === 'guess' && cases.some(isNewPair) };
}
