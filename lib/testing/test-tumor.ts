import type { z } from 'zod';
import { errorFrom } from '@/lib/contracts/api-error';
import {
  importLineSchema,
  TUMOR_TASK,
  tumorApi,
  type selectionSchema,
  type TumorImportOutcome,
} from '@/lib/contracts/tumorvqa';
import { maskPhantom } from './mask-phantom';
import type { Person, TestApp } from './test-app';
import type { TestClient } from './test-client';
import { skipRegistration } from './test-cohort';
import { importMasks } from './test-masks';
import { importFiles } from './test-reads';
import { runTextJob } from './test-text-jobs';
import { wholeAbdomen } from './tumor-phantoms';
import { dicomFiles } from './write-dicom';
import { atlasFiles } from './write-masks';
import { inFolder } from './write-temporary';

/** Without a selection, it makes the stale questions again. */
export const deriveQuestions = (
  pi: TestClient,
  studyId: string,
  selection?: z.input<typeof selectionSchema>,
) => runTextJob(pi, { studyId, task: TUMOR_TASK, endpointId: null, options: { selection } });

/** A study whose one case is `wholeAbdomen` on two dates, with reference masks on its follow-up and questions from them. */
export async function tumorStudy(
  installation: TestApp,
  selection: z.input<typeof selectionSchema> = { perScan: 8 },
): Promise<{ studyId: string; caseId: string; scanId: string; pi: Person }> {
  skipRegistration(installation);
  const studyId = await installation.study();
  const pi = await installation.member(studyId, 'pi');
  const [before, after] = [maskPhantom(wholeAbdomen(false)), maskPhantom(wholeAbdomen())];
  const exam = ({ volume }: typeof before, StudyDate: string) =>
    dicomFiles(volume, { tags: { PatientID: 'MRN-9', StudyDate } });
  const files = {
    ...inFolder('baseline', exam(before, '20240101')),
    ...inFolder('followup', exam(after, '20240401')),
  };
  const caseId = (await importFiles(pi, studyId, files)).result!.cases[0].id;
  const scanId = (await installation.app.prisma.case.findUniqueOrThrow({ where: { id: caseId } }))
    .followupId!;
  await importMasks(pi, studyId, atlasFiles(after.masks), { scanId });
  await deriveQuestions(pi, studyId, selection);
  return { studyId, caseId, scanId, pi };
}

export async function importQuestionFile(
  pi: TestClient,
  studyId: string,
  body: string,
  query: Record<string, string> = {},
): Promise<TumorImportOutcome> {
  const reply = await pi.send(
    tumorApi.import,
    { studyId },
    { body, query, headers: { 'content-type': 'application/octet-stream' } },
  );
  if (!reply.ok) throw await errorFrom(reply);
  const last = importLineSchema.parse(JSON.parse((await reply.text()).trim().split('\n').at(-1)!));
  if ('outcome' in last) return last.outcome;
  throw new Error(JSON.stringify(last));
}
