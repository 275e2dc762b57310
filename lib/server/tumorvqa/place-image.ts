import { noText } from '@/lib/domain/cohort/imported-text';
import type { ExamOf, Roster } from '@/lib/domain/cohort/roster';
import { examFromPath } from '@/lib/domain/cohort/scan-names';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import type { FileQuestion } from '@/lib/formats/tumorvqa/read-questions';
import { savePatient } from '../cases/save-patient';
import type { Transaction } from '../db/transaction';
import { importRefusals } from '../withdrawal/fingerprints';

export type Placed = { caseId: string; timepoint: Timepoint; isNew: boolean } | { reason: string };

/** An image's id is the name of its file, of the folder that holds its ct.nii.gz, or of a patient with one exam. */
function examsNamed(roster: Roster, imageId: string): ExamOf[] {
  const named = [imageId, `${imageId}/ct`]
    .map((name) => roster.examsNamed(name))
    .find((found) => found.length > 0);
  const patient = roster.findPatient(imageId);
  return named ?? (patient ? patient.exams.map((exam) => ({ patient, exam })) : []);
}

/** The case and date that a file's image is. One that the study lacks becomes a case that a later scan can join. */
export async function placeImage(
  tx: Transaction,
  { studyId, roster, mayAdd }: { studyId: string; roster: Roster; mayAdd: boolean },
  { imageId, baselineImageId, split }: FileQuestion,
): Promise<Placed> {
  if (!imageId) return { reason: 'no image_id is given' };
  const [known, ...others] = examsNamed(roster, imageId);
  if (others.length > 0) return { reason: `“${imageId}” fits ${others.length + 1} of the study’s exams` };
  const unknown = examFromPath(imageId, 0, imageId);
  const [sourceId, key] = known ? [known.patient.sourceId, known.exam.key] : [unknown.patient, unknown.exam];
  const exam = { select: { sourceKey: true } };
  const cases = await tx.case.findMany({
    where: { patient: { key: { studyId, sourceId } } },
    orderBy: { number: 'asc' },
    include: { baselineExam: exam, followupExam: exam },
  });
  const asFollowup = cases.filter(({ followupExam }) => followupExam?.sourceKey === key);
  if (baselineImageId) {
    const earlier = examsNamed(roster, baselineImageId).filter(({ patient }) => patient === known?.patient);
    const pair = asFollowup.find(({ baselineExam }) =>
      earlier.some((each) => each.exam.key === baselineExam?.sourceKey),
    );
    return pair
      ? { caseId: pair.id, timepoint: 'followup', isNew: false }
      : { reason: `the study has no pair of “${baselineImageId}” and “${imageId}”` };
  }
  const found = asFollowup.at(0) ?? cases.find(({ baselineExam }) => baselineExam?.sourceKey === key);
  if (found)
    return { caseId: found.id, timepoint: asFollowup.length > 0 ? 'followup' : 'baseline', isNew: false };
  if (!mayAdd) return { reason: `the study has no case of “${imageId}”` };
  const [refusal] = await importRefusals(tx, studyId, [{ sourceId }]);
  if (refusal) return { reason: 'its patient has been withdrawn from the study' };
  const saved = await savePatient(tx, studyId, {
    sourceId,
    exams: [{ key, names: [imageId], date: null, split, scan: null }],
    cases: [{ baseline: null, followup: key, text: noText() }],
    clinicalNotes: [],
    synthetic: false,
  });
  return { caseId: saved.cases[0].id, timepoint: 'followup', isNew: true };
}
