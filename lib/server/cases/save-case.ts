import type { ClinicalNote, ImportedText } from '@/lib/domain/cohort/imported-text';
import { ctRateExam, dicomExamKey } from '@/lib/domain/cohort/scan-names';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import { lockStudy, type Transaction } from '../db/transaction';
import type { IncomingExam, StoredScan } from './save-exam';
import { savePatient, type SavedCase, type SavedPatient } from './save-patient';

export type { StoredScan };

/** Ends the key of an exam's second series, which a pair may bring as an exam of its own. */
export const OTHER_SERIES = ' series ';

export interface NewCase {
  /** The patient's id at the source. It goes into the key table and nowhere else. */
  patientSourceId: string;
  scans: Record<Timepoint, StoredScan>;
  text: ImportedText;
  clinicalNotes?: ClinicalNote[];
  synthetic: boolean;
}

async function examKeyOf(
  tx: Transaction,
  studyId: string,
  sourceId: string,
  scan: StoredScan,
): Promise<string> {
  const ofPatient = { patient: { key: { studyId, sourceId } } };
  const { manifestHash, source, facts } = scan;
  const holder = await tx.exam.findFirst({ where: { ...ofPatient, scans: { some: { manifestHash } } } });
  if (holder || !source) return holder?.sourceKey ?? manifestHash;
  // A file's name does not prove that it corrects an earlier file of that name.
  if (!source.studyUid) return manifestHash;
  const sourceKey = dicomExamKey(source.studyUid, facts.date);
  const shown = await tx.scan.findFirst({
    where: { exam: { ...ofPatient, sourceKey } },
    orderBy: { version: 'desc' },
    include: { key: true },
  });
  // One series may hold several acquisitions, so a lone pair corrects a scan only if they share images.
  const corrects = !shown || shown.key?.sopUids.some((uid) => source.sopUids.includes(uid));
  return corrects ? sourceKey : sourceKey + OTHER_SERIES + manifestHash;
}

/** Saves a lone pair. Saving it again adds only the text that its case lacks. */
export async function saveCase(
  tx: Transaction,
  studyId: string,
  { patientSourceId, scans, text, clinicalNotes = [], synthetic }: NewCase,
): Promise<SavedCase & { patient: SavedPatient }> {
  await lockStudy(tx, studyId);
  // A known scan identifies its patient even where the files name none.
  const manifestHash = { in: TIMEPOINTS.map((timepoint) => scans[timepoint].manifestHash) };
  const known = await tx.patientKey.findFirst({
    where: { studyId, patient: { scans: { some: { manifestHash } } } },
  });
  const sourceId = known?.sourceId ?? patientSourceId;
  const exams: IncomingExam[] = [];
  for (const timepoint of TIMEPOINTS) {
    const scan = scans[timepoint];
    const { path = '', studyUid, seriesUid } = scan.source ?? {};
    const names = [studyUid, seriesUid, ctRateExam(path) && path].filter((name) => typeof name === 'string');
    exams.push({ key: await examKeyOf(tx, studyId, sourceId, scan), names, date: scan.facts.date, scan });
  }
  const cases = [{ baseline: exams[0].key, followup: exams[1].key, text }];
  const patient = await savePatient(tx, studyId, { sourceId, exams, cases, clinicalNotes, synthetic });
  return { ...patient.cases[0], patient };
}
