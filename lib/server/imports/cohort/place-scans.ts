import type { CohortExam, CohortPatient } from '@/lib/domain/cohort/cohort';
import { dateExam, warn, type ExamOf, type Roster } from '@/lib/domain/cohort/roster';
import {
  ctRateExam,
  dicomExamKey,
  examFromPath,
  isFixedRelease,
  isTelling,
  sharedDepth,
} from '@/lib/domain/cohort/scan-names';
import { cohortScanOf, type FoundScan } from '@/lib/formats/scans/found-scan';
import { dicomPatients, type HeaderPatient } from './dicom-patients';
import { namesOf, type ScanHints } from './scan-hints';

const only = <Value>(values: Value[]): Value | undefined => (values.length === 1 ? values[0] : undefined);

/** Gives each scan its patient and exam, joining those that the study already has. */
export class ScanPlacer {
  private readonly depth: number;
  private readonly headerPatients: Map<FoundScan, HeaderPatient>;
  /** By patient, day and frame of reference: one acquisition, though a hospital may file it under two orders. */
  private readonly acquisitions = new Map<string, CohortExam>();

  /** `unnamed` is the patient of a file whose path says nothing. */
  constructor(
    private readonly roster: Roster,
    private readonly hints: ScanHints,
    scans: FoundScan[],
    private readonly unnamed: string,
  ) {
    const isDicom = ({ source }: FoundScan): boolean => source.format === 'dicom';
    this.depth = sharedDepth(scans.map(({ path }) => path));
    this.headerPatients = dicomPatients(scans.filter(isDicom));
  }

  place(found: FoundScan, notChest: string | null): void {
    const header = this.headerPatients.get(found);
    const { patient, exam } = header ? this.dicomExam(found, header) : this.volumeExam(found);
    const { patientName, studyTime } = found.identity;
    if (patientName && !patient.personNames.includes(patientName)) patient.personNames.push(patientName);
    exam.time ??= studyTime;
    const scan = { ...cohortScanOf(found), notChest, listed: this.hints.listed.has(found.id) };
    const isSuperseded =
      !isFixedRelease(found.path) && this.hints.named(found.path).some(({ path }) => isFixedRelease(path));
    exam.scans.push(isSuperseded ? { ...scan, original: false } : scan);
    for (const name of namesOf(found)) this.roster.name(exam, name);
    this.roster.touched.add(patient);
  }

  private dicomExam(found: FoundScan, { sourceId, doubt }: HeaderPatient): ExamOf {
    const hint = this.hints.of(found);
    const { studyUid, frameOfReferenceUid } = found.identity;
    const date = found.facts.date ?? hint.date ?? null;
    const id = (doubt && hint.patient) || sourceId;
    const awaited = this.awaiting(found);
    // The header's patient wins over a table's, where the study has both.
    const waiting =
      (this.roster.findPatient(id) ?? awaited?.patient) === awaited?.patient ? awaited : undefined;
    const patient = waiting ? this.roster.alsoKnownAs(waiting.patient, id) : this.roster.patient(id);
    if (doubt && !hint.patient) warn(patient, doubt);
    const key = dicomExamKey(studyUid ?? found.path, found.facts.date);
    const acquisition = JSON.stringify([patient.sourceId, date, frameOfReferenceUid ?? key]);
    const isSame = (exam: CohortExam): boolean =>
      exam.key === key || (exam.date === date && studyUid !== null && exam.names.includes(studyUid));
    const exam =
      patient.exams.find(isSame) ??
      (date ? this.acquisitions.get(acquisition) : undefined) ??
      waiting?.exam ??
      only(patient.exams.filter((other) => date && other.date === date && isWaiting(other))) ??
      this.roster.exam(patient, key, '');
    this.acquisitions.set(acquisition, exam);
    if (exam.scans.length === 0) exam.label = found.identity.studyDescription ?? found.path;
    dateExam({ patient, exam }, date);
    return { patient, exam };
  }

  private volumeExam(found: FoundScan): ExamOf {
    const hint = this.hints.of(found);
    const named = examFromPath(found.path, this.depth, this.unnamed);
    const date = hint.date ?? named.date;
    const stored = this.storedExam(found, hint.patient);
    const patient = stored?.patient ?? this.volumePatient(found);
    const isCtRate = named.split !== null;
    // Files of one patient and day are reconstructions of one exam.
    const exam =
      stored?.exam ??
      (isCtRate ? undefined : only(patient.exams.filter((other) => date && other.date === date))) ??
      this.roster.exam(patient, isCtRate ? named.exam : (date ?? named.exam), named.exam);
    if (exam.scans.length === 0) exam.label = named.exam;
    exam.split ??= named.split;
    dateExam({ patient, exam }, date);
    return { patient, exam };
  }

  private volumePatient(found: FoundScan): CohortPatient {
    const [first] = this.hints.chainTo(found);
    const given =
      ctRateExam(found.path)?.patient ?? this.hints.of(found).patient ?? this.hints.of(first).patient;
    return this.roster.patient(given ?? examFromPath(first.path, this.depth, this.unnamed).patient);
  }

  /** The study's exam that has this very path, or that text named before its scan came. */
  private storedExam(found: FoundScan, patientId: string | undefined): ExamOf | undefined {
    if (!isTelling(found.path)) return undefined;
    const stored =
      only(this.roster.examsNamed(found.path).filter(({ exam }) => exam.known)) ?? this.awaiting(found);
    const isOthers =
      patientId && !ctRateExam(found.path) && this.roster.findPatient(patientId) !== stored?.patient;
    return isOthers ? undefined : stored;
  }

  /** The exam whose text came first, and named this scan. */
  private awaiting(found: FoundScan): ExamOf | undefined {
    const namesIt = (name: string): boolean => this.hints.named(name).includes(found);
    const matches = namesOf(found).flatMap((name) => only(this.roster.examsNamed(name)) ?? []);
    return matches.find(
      ({ exam }) =>
        exam.known &&
        !exam.known.scan &&
        !exam.known.excluded &&
        exam.names.filter(isTelling).some(namesIt) &&
        (!exam.date || !found.facts.date || exam.date === found.facts.date),
    );
  }
}

const isWaiting = ({ known, scans }: CohortExam): boolean => scans.length === 0 && !known?.scan;
