import { TUMOR_TASK, selectionSchema, type StudySelection } from '@/lib/contracts/tumorvqa';
import { GENERATOR_VERSION } from '@/lib/domain/benchmarks/tumorvqa/generate';
import type { App } from '../app';
import { lockStudy } from '../db/transaction';
import { studyLexicon } from '../lexicon/study-lexicon';
import { derive, loadDerivable } from './questions-task';
import { changeSettings } from './settings';
import { storeDerived } from './store-derived';

/** Few enough to read in a sitting, and spread over the levels. */
export const DEMO_SELECTION: StudySelection = selectionSchema.parse({ perSubtype: 1, perScan: 15 });

/** Derives one case's questions at once, without a job. For the demo, whose cases must be ready when it opens. */
export async function deriveNow(
  app: App,
  studyId: string,
  caseId: string,
  selection = DEMO_SELECTION,
): Promise<void> {
  const made = derive(await loadDerivable(app, caseId, selection, new AbortController().signal));
  const { name, version } = (await studyLexicon(app.prisma, studyId)).data;
  const provenance = {
    task: TUMOR_TASK,
    engine: 'built-in',
    version: GENERATOR_VERSION,
    endpoint: null,
    model: null,
    lexicon: { name, version },
  } as const;
  await app.prisma.$transaction(async (tx) => {
    await lockStudy(tx, studyId);
    await changeSettings(tx, studyId, { selection });
    await storeDerived(tx, { studyId, provenance }, caseId, made);
  });
}
