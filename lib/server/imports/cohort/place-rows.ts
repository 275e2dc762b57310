import { samePair, type CohortPatient } from '@/lib/domain/cohort/cohort';
import { dateExam, warn, type ExamOf, type Roster } from '@/lib/domain/cohort/roster';
import {
  ctRateExam,
  examFromPath,
  isTelling,
  pathParts,
  timepointNamed,
} from '@/lib/domain/cohort/scan-names';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import { InputError } from '@/lib/domain/input-error';
import type { PlacedRow } from '@/lib/formats/case-table/cohort-text';
import { markOf } from '@/lib/formats/case-table/gather-text';
import type { CohortTable } from './read-tables';
import { narrowed } from './scan-hints';

type Row = CohortTable['rows'][number];
interface Mention {
  name: string | null;
  date: string | null;
  timepoint: Timepoint | null;
}

/** Gives each row of the tables to its patient, and to the exam or pair that it names. */
export class RowPlacer {
  readonly rows = new Map<CohortPatient, PlacedRow[]>();
  private readonly marks = new Map<CohortPatient, Record<Timepoint, Set<string>>>();

  /** With `textOnly`, text about an absent patient or exam adds them. */
  constructor(
    private readonly roster: Roster,
    private readonly textOnly: boolean,
  ) {}

  /** Returns whether the row was used. */
  place(row: Row): boolean {
    const { pair, dates, scan, parts } = row;
    const create = this.textOnly && parts.length > 0;
    if (pair || (dates.baseline && dates.followup)) return this.placePair(row, create);
    if (scan || dates.exam) {
      const timepoint = row.timepoint ?? (parts.length === 1 ? markOf(parts[0]) : null);
      const found = this.examOf(row, { name: scan, date: dates.exam, timepoint }, create);
      if (!found) return this.missed(row);
      if (row.labels) found.exam.labels = { ...found.exam.labels, ...row.labels };
      if (timepoint) this.mark(found, timepoint);
      return this.keep(found.patient, row, { exam: found.exam.key });
    }
    const patient = this.patientOf(row, create);
    if (!patient) return false;
    for (const exam of patient.exams) this.giveSplit({ patient, exam }, row.split);
    patient.hasCaseText ||= parts.some(({ kind }) => kind !== 'note');
    return this.keep(patient, row, {});
  }

  /** One exam marked as the baseline and one as the follow-up are a listed pair. */
  finish(): void {
    for (const [patient, marked] of this.marks) {
      const [[baseline, ...earlier], [followup, ...later]] = TIMEPOINTS.map((timepoint) => [
        ...marked[timepoint],
      ]);
      const isPair = baseline && followup && earlier.length + later.length === 0 && patient.exams.length <= 2;
      if (isPair && patient.listedPairs.length === 0) patient.listedPairs.push({ baseline, followup });
    }
  }

  private placePair(row: Row, create: boolean): boolean {
    const mention = (timepoint: Timepoint): Mention => ({
      name: row.pair?.[timepoint] ?? null,
      date: row.dates[timepoint],
      timepoint,
    });
    const first = this.examOf(row, mention('baseline'), create);
    const second = first && this.examOf(row, mention('followup'), create, first.patient);
    if (!first || !second) return this.missed(row, first?.patient);
    if (first.patient !== second.patient) {
      throw new InputError(
        `${row.place}: it pairs scans of two patients, "${first.patient.sourceId}" and "${second.patient.sourceId}".`,
      );
    }
    const pair = { baseline: first.exam.key, followup: second.exam.key };
    const { listedPairs } = first.patient;
    if (!listedPairs.some((listed) => samePair(listed, pair))) listedPairs.push(pair);
    return this.keep(first.patient, row, { pair });
  }

  private patientOf({ patient, place }: Row, create: boolean): CohortPatient | null {
    if (patient) return this.roster.findPatient(patient) ?? (create ? this.roster.patient(patient) : null);
    if (this.roster.touched.size === 1 && !this.textOnly) return [...this.roster.touched][0];
    throw new InputError(
      `${place}: it names neither a patient nor a scan. Say which column holds one of them.`,
    );
  }

  private examOf(row: Row, mention: Mention, create: boolean, ofPair?: CohortPatient): ExamOf | null {
    const found = this.findExam(row, mention) ?? (create ? this.addExam(row, mention, ofPair) : null);
    if (!found) return null;
    if (mention.name && found.exam.scans.length === 0) this.roster.name(found.exam, mention.name);
    if (row.patient && !this.roster.findPatient(row.patient)) this.roster.alias(row.patient, found.patient);
    dateExam(found, mention.date);
    this.giveSplit(found, row.split ?? ctRateExam(mention.name ?? '')?.split ?? null);
    return found;
  }

  private findExam(row: Row, { name, date, timepoint }: Mention): ExamOf | null {
    const ctRate = name ? ctRateExam(name) : null;
    const id = ctRate?.patient ?? row.patient;
    const patient = id ? this.roster.findPatient(id) : null;
    const named = narrowed(
      narrowed(name ? this.roster.examsNamed(name) : [], (match) => match.patient === patient),
      ({ exam }) => exam.date === date,
    );
    const others = named.filter((match) => match.patient !== patient);
    // Names such as "baseline.nii.gz" recur, and may be another patient's.
    const isOthers =
      id !== null && others.length > 0 && (patient !== null || named.length > 1 || !isTelling(name ?? ''));
    if (named.length === 1 && !isOthers) return named[0];
    if (named.length === 1 && patient && isTelling(name ?? '')) {
      throw new InputError(
        `${row.place}: it is about the patient "${id}", but ${name} is a scan of "${named[0].patient.sourceId}".`,
      );
    }
    if (named.length > 1 && !isOthers)
      throw new InputError(
        `${row.place}: "${name}" names ${named.length} exams. Give more of its path, or its date.`,
      );
    if (!patient) return null;
    const matches = patient.exams.filter((exam) =>
      ctRate ? exam.key === ctRate.exam : date && exam.date === date,
    );
    const undated = patient.exams.filter(
      (exam) => !name && !exam.date && timepoint && timepointNamed(exam.label) === timepoint,
    );
    const [exam, second] = matches.length > 0 ? matches : undated;
    return exam && !second ? { patient, exam } : null;
  }

  private addExam(row: Row, { name, date }: Mention, ofPair?: CohortPatient): ExamOf | null {
    const ctRate = name ? ctRateExam(name) : null;
    const file = pathParts(name ?? '').join('/');
    const id =
      ctRate?.patient ?? row.patient ?? ofPair?.sourceId ?? (name && examFromPath(name, 0, file).patient);
    const patient = id ? (this.roster.findPatient(id) ?? this.roster.patient(id)) : this.patientOf(row, true);
    const key = ctRate?.exam ?? date ?? file;
    return patient && { patient, exam: this.roster.exam(patient, key, ctRate?.exam ?? (file || key)) };
  }

  private giveSplit({ patient, exam }: ExamOf, split: string | null): void {
    exam.split ??= split;
    const splits = new Set([split, ...patient.exams.map((other) => other.split)].filter(Boolean));
    if (splits.size > 1)
      warn(patient, `The patient is in more than one split: ${[...splits].sort().join(', ')}.`);
  }

  private mark({ patient, exam }: ExamOf, timepoint: Timepoint): void {
    const marked = this.marks.get(patient) ?? { baseline: new Set(), followup: new Set() };
    this.marks.set(patient, marked);
    marked[timepoint].add(exam.key);
  }

  private missed(row: Row, known?: CohortPatient): false {
    const patient =
      known ?? (row.patient ? this.roster.findPatient(row.patient) : this.patientIfUnnamed(row));
    if (patient && row.parts.length > 0)
      warn(patient, `${row.place} fits none of the patient's exams, and was not used.`);
    return false;
  }

  private patientIfUnnamed(row: Row): CohortPatient | null {
    return row.scan || row.pair ? null : this.patientOf(row, false);
  }

  private keep(patient: CohortPatient, { place, parts }: Row, about: Pick<PlacedRow, 'exam' | 'pair'>): true {
    this.roster.touched.add(patient);
    const rows = this.rows.get(patient) ?? [];
    this.rows.set(patient, rows);
    if (parts.length > 0) rows.push({ place, parts, ...about });
    return true;
  }
}
