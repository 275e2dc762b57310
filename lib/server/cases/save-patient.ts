import { randomInt } from 'node:crypto';
import type { ExamPair } from '@/lib/domain/cohort/cohort';
import type { ClinicalNote, ImportedText } from '@/lib/domain/cohort/imported-text';
import { addDays } from '@/lib/domain/dates';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import { InputError } from '@/lib/domain/input-error';
import type { Case, PatientKey, SourceReport } from '../db/generated/client';
import { lockStudy, type Transaction } from '../db/transaction';
import { sha256 } from '../storage/blob-store';
import { assignCases } from '../studies/assign';
import { importRefusals } from '../withdrawal/fingerprints';
import { nextCaseNumber, nextPatientNumber } from '../withdrawal/numbers';
import { addCaseText, type TextOutcome } from './add-case-text';
import { flagReads, saveExam, type IncomingExam, type SavedExam } from './save-exam';

/** Days back. */
const DATE_SHIFT = [30, 730] as const;

export interface IncomingPatient {
  /** The patient's id at the source. It goes into the key table and nowhere else. */
  sourceId: string;
  otherIds?: string[];
  /** Earliest first. */
  exams: IncomingExam[];
  cases: (ExamPair & { text: ImportedText })[];
  clinicalNotes: ClinicalNote[];
  synthetic: boolean;
}

export interface SavedCase extends TextOutcome {
  id: string;
  number: number;
  created: boolean;
  /** The number of a case that has the same exams in the other order. */
  reverses: number | null;
}

export interface SavedPatient {
  id: string;
  pseudonym: string;
  exams: SavedExam[];
  cases: SavedCase[];
  notesAdded: number;
}

type KnownCase = Case & { sourceReports: SourceReport[] };

async function findOrAddPatient(
  tx: Transaction,
  studyId: string,
  incoming: IncomingPatient,
): Promise<PatientKey> {
  const { sourceId, otherIds = [] } = incoming;
  const known = await tx.patientKey.findUnique({ where: { studyId_sourceId: { studyId, sourceId } } });
  if (known && otherIds.length > known.otherIds.length)
    return tx.patientKey.update({ where: { patientId: known.patientId }, data: { otherIds } });
  if (known) return known;
  const [refusal] = await importRefusals(tx, studyId, [incoming]);
  if (refusal) throw new InputError(refusal);
  const number = await nextPatientNumber(tx, studyId);
  const patient = await tx.patient.create({
    data: { studyId, number, pseudonym: `P${String(number).padStart(4, '0')}` },
  });
  const dateShiftDays = incoming.synthetic ? 0 : -randomInt(...DATE_SHIFT);
  return tx.patientKey.create({
    data: { patientId: patient.id, studyId, sourceId, otherIds, dateShiftDays },
  });
}

/** An exam's report may have come with an earlier case, as when a follow-up becomes the next baseline. */
function withKnownReports(
  text: ImportedText,
  exams: Record<Timepoint, SavedExam | undefined>,
  known: KnownCase[],
): ImportedText {
  const sourceReports = { ...text.sourceReports };
  for (const timepoint of TIMEPOINTS) {
    const [report] = known.flatMap((other) =>
      other.sourceReports.filter((stored) => other[`${stored.timepoint}ExamId`] === exams[timepoint]?.id),
    );
    if (report) sourceReports[timepoint] ??= { findings: report.findings, impression: report.impression };
  }
  return { ...text, sourceReports };
}

async function saveCases(
  tx: Transaction,
  { studyId, patientId }: PatientKey,
  incoming: IncomingPatient,
  exams: Map<string | null, SavedExam>,
): Promise<SavedCase[]> {
  const known = await tx.case.findMany({ where: { patientId }, include: { sourceReports: true } });
  const withExams = (baseline?: SavedExam, followup?: SavedExam): KnownCase | undefined =>
    known.find(
      (other) =>
        other.baselineExamId === (baseline?.id ?? null) && other.followupExamId === (followup?.id ?? null),
    );
  const saved: SavedCase[] = [];
  for (const pair of incoming.cases) {
    const [baseline, followup] = [exams.get(pair.baseline), exams.get(pair.followup)];
    const links = {
      baselineExamId: baseline?.id,
      followupExamId: followup?.id,
      baselineId: baseline?.scanId,
      followupId: followup?.scanId,
    };
    let found: Case | undefined = withExams(baseline, followup);
    // Text that named only its patient gets its exams once they make a single case.
    const waiting = !found && incoming.cases.length === 1 && withExams();
    if (waiting) {
      found = await tx.case.update({ where: { id: waiting.id }, data: links });
      if (followup?.scanId) followup.readsFlagged += await flagReads(tx, { id: waiting.id });
    }
    const created = !found;
    if (!found) {
      const number = await nextCaseNumber(tx, studyId);
      found = await tx.case.create({
        data: { ...links, studyId, patientId, number, synthetic: incoming.synthetic },
      });
    }
    const text = created ? withKnownReports(pair.text, { baseline, followup }, known) : pair.text;
    const outcome = await addCaseText(tx, found.id, text);
    if (created || outcome.itemsAdded > 0) await assignCases(tx, studyId, { caseId: found.id });
    const reverses = (created && withExams(followup, baseline)?.number) || null;
    saved.push({ id: found.id, number: found.number, created, reverses, ...outcome });
  }
  return saved;
}

/** Adds what the study lacks of a patient. Saving the same again changes nothing. */
export async function savePatient(
  tx: Transaction,
  studyId: string,
  incoming: IncomingPatient,
): Promise<SavedPatient> {
  await lockStudy(tx, studyId);
  const key = await findOrAddPatient(tx, studyId, incoming);
  const { patientId: id } = key;
  const patient = await tx.patient.findUniqueOrThrow({ where: { id }, include: { exams: true } });
  const split = incoming.exams.find((exam) => exam.split)?.split;
  if (split && !patient.split) await tx.patient.update({ where: { id }, data: { split } });

  // An import that leaves out some of the patient's exams, as a lone pair may, cannot tell the whole order.
  const isWhole = patient.exams.every(({ sourceKey }) =>
    incoming.exams.some((exam) => exam.key === sourceKey),
  );
  const exams = new Map<string | null, SavedExam>();
  for (const [n, exam] of incoming.exams.entries()) {
    const before = patient.exams.find(({ sourceKey }) => sourceKey === exam.key)?.position;
    // A split that the PI drew is not contradicted by the one that the source gave.
    const isDrawn = patient.split !== null && patient.exams.every((known) => !known.split);
    exams.set(
      exam.key,
      await saveExam(
        tx,
        key,
        isDrawn ? { ...exam, split: null } : exam,
        isWhole ? n : (before ?? patient.exams.length + n),
      ),
    );
  }
  const notes = incoming.clinicalNotes.map(({ date, text }) => {
    const shifted = addDays(date, key.dateShiftDays);
    return { patientId: id, date: shifted, text, importKey: sha256(`${shifted} ${text}`) };
  });
  const { count: notesAdded } = await tx.clinicalNote.createMany({ data: notes, skipDuplicates: true });
  const cases = await saveCases(tx, key, incoming, exams);
  return { id, pseudonym: patient.pseudonym, exams: [...exams.values()], cases, notesAdded };
}
