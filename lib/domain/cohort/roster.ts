import { InputError } from '../input-error';
import { COHORT_LIMITS, type CohortExam, type CohortPatient } from './cohort';
import { NameIndex } from './name-index';

export interface ExamOf {
  patient: CohortPatient;
  exam: CohortExam;
}

/** Spreadsheets drop leading zeros, and people change case. */
const looseId = (sourceId: string): string => sourceId.toLowerCase().replace(/^0+(?=\d)/, '');

export const newPatient = (sourceId: string): CohortPatient => ({
  sourceId,
  otherIds: [],
  personNames: [],
  exams: [],
  listedPairs: [],
  knownCases: [],
  hasCaseText: false,
  warnings: [],
});

export const newExam = (key: string, label: string): CohortExam => ({
  key,
  label,
  names: [],
  date: null,
  time: null,
  split: null,
  scans: [],
  labels: null,
  known: null,
});

export function warn(patient: CohortPatient, warning: string): void {
  if (!patient.warnings.includes(warning)) patient.warnings.push(warning);
}

/** The study's patients and those of an import, and the ways to find their exams. */
export class Roster {
  /** Those whom the import says something about. */
  readonly touched = new Set<CohortPatient>();
  private readonly byId = new Map<string, CohortPatient>();
  private readonly byLooseId = new Map<string, Set<CohortPatient>>();
  private readonly byName = new NameIndex<CohortExam>();
  private readonly owners = new Map<CohortExam, CohortPatient>();

  constructor(known: CohortPatient[]) {
    for (const patient of known) {
      this.enrol(patient);
      for (const exam of patient.exams) {
        this.owners.set(exam, patient);
        for (const name of exam.names) this.byName.add(name, exam);
      }
    }
  }

  get patients(): CohortPatient[] {
    return [...new Set(this.byId.values())];
  }

  /** By a table's id for them. */
  findPatient(sourceId: string): CohortPatient | null {
    const [only, ...others] = this.byLooseId.get(looseId(sourceId)) ?? [];
    return this.byId.get(sourceId) ?? (only && others.length === 0 ? only : null);
  }

  /** Ids in scans must match exactly, except that the scans may follow text that spelt theirs loosely. */
  patient(sourceId: string): CohortPatient {
    const exact = this.byId.get(sourceId);
    if (exact) return exact;
    const near = this.findPatient(sourceId);
    const hasScans = near?.exams.some(({ scans, known }) => scans.length > 0 || known?.scan);
    return near && !hasScans ? this.alsoKnownAs(near, sourceId) : this.enrol(newPatient(sourceId));
  }

  alsoKnownAs(patient: CohortPatient, sourceId: string): CohortPatient {
    if (!this.byId.has(sourceId)) patient.otherIds.push(sourceId);
    return this.enrol(patient);
  }

  /** A table may have its own id for a patient whose scans it names. */
  alias(sourceId: string, patient: CohortPatient): void {
    const key = looseId(sourceId);
    this.byLooseId.set(key, (this.byLooseId.get(key) ?? new Set<CohortPatient>()).add(patient));
  }

  exam(patient: CohortPatient, key: string, label: string): CohortExam {
    const known = patient.exams.find((exam) => exam.key === key);
    if (known) return known;
    if (patient.exams.length >= COHORT_LIMITS.examsOfPatient) {
      throw new InputError(
        `The patient "${patient.sourceId}" has more than the limit of ${COHORT_LIMITS.examsOfPatient} exams. Several people may share this id.`,
      );
    }
    const exam = newExam(key, label);
    patient.exams.push(exam);
    this.owners.set(exam, patient);
    return exam;
  }

  name(exam: CohortExam, name: string): void {
    if (exam.names.includes(name)) return;
    exam.names.push(name);
    this.byName.add(name, exam);
  }

  examsNamed(name: string): ExamOf[] {
    return this.byName.find(name).flatMap((exam) => {
      const patient = this.owners.get(exam);
      return patient ? [{ patient, exam }] : [];
    });
  }

  private enrol(patient: CohortPatient): CohortPatient {
    for (const id of [patient.sourceId, ...patient.otherIds]) {
      this.byId.set(id, patient);
      this.alias(id, patient);
    }
    return patient;
  }
}

/** The first date stands: a scan's own, or the one that the study has. */
export function dateExam({ patient, exam }: ExamOf, date: string | null): void {
  exam.date ??= date;
  if (date && date !== exam.date) {
    warn(patient, `The exam ${exam.label} is also given the date ${date}. It keeps ${exam.date}.`);
  }
}
