import type { CohortPatient, ExamPair, Exclusion, Pairing, PairingOptions, PatientChoices } from './cohort';

interface Candidate {
  key: string;
  date: string | null;
  excluded: Exclusion | null;
  known: { excluded: Exclusion | null } | null;
}

const holds = ({ baseline, followup }: ExamPair, key: string): boolean =>
  key === baseline || key === followup;

function listedCases({ listedPairs, knownCases }: CohortPatient, active: Candidate[]): ExamPair[] {
  const faults = new Map<string, Exclusion>();
  const cases = listedPairs.filter((pair) => {
    const [first, second] = [pair.baseline, pair.followup].map((key) =>
      active.find((exam) => exam.key === key),
    );
    if (!first || !second) return false;
    const reversed = first.date && second.date && first.date > second.date;
    if (first !== second && !reversed) return true;
    for (const { key } of [first, second]) faults.set(key, reversed ? 'reversedDates' : 'sameExam');
    return false;
  });
  for (const exam of active) {
    if (![...cases, ...knownCases].some((pair) => holds(pair, exam.key)))
      exam.excluded = faults.get(exam.key) ?? 'unpaired';
  }
  return cases;
}

/** A later exam joins a patient's cases in the way that they were paired. */
function pairingSoFar(knownCases: ExamPair[]): Pairing {
  const baselines = new Set(knownCases.map(({ baseline }) => baseline));
  if (knownCases.length < 2 || baselines.size > 1) return 'consecutive';
  return baselines.has(null) ? 'none' : 'firstAgainstEach';
}

/** The cases that a patient's exams make, which are in order. Marks the exams that it leaves out. */
export function pairExams(
  patient: CohortPatient,
  exams: Candidate[],
  options: PairingOptions,
  choices: PatientChoices,
): ExamPair[] {
  const { knownCases } = patient;
  const active = exams.filter(({ excluded }) => !excluded);
  if (!options.pairing && patient.listedPairs.length > 0) return listedCases(patient, active);
  const isTakenIn = ({ key }: Candidate): boolean => choices.excluded?.[key] === null;
  const asBefore = active.every((exam) => exam.known && !(exam.known.excluded && isTakenIn(exam)));
  if (!options.pairing && asBefore && knownCases.length > 0) {
    for (const exam of active) exam.excluded = exam.known?.excluded ?? null;
    return knownCases.filter((pair) => !exams.some(({ key, excluded }) => excluded && holds(pair, key)));
  }
  if (exams.length === 0) return patient.hasCaseText ? [{ baseline: null, followup: null }] : [];

  const pairing = options.pairing ?? pairingSoFar(knownCases);
  const alone = active.map(({ key }) => ({ baseline: null, followup: key }));
  if (pairing === 'none') return alone;
  if (active.length === 1) {
    const [only] = active;
    if (options.singles || isTakenIn(only) || knownCases.some((pair) => holds(pair, only.key))) return alone;
    only.excluded = 'onlyExam';
  }
  return active.slice(1).map((exam, n) => ({
    baseline: active[pairing === 'firstAgainstEach' ? 0 : n].key,
    followup: exam.key,
  }));
}
